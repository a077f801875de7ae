#include <myriad/rhi/device_state.h>

#include <algorithm>

namespace myriad::rhi {
namespace {

/// The portable profile supports neither filtering nor blending of these formats.
bool has32BitChannels(Format format) {
    return format != Format::Rgba8 && format != Format::Rgba8Srgb && format != Format::Rgba16Float &&
           format != Format::Rg16Float;
}

void validateBinding(const Slot& slot, const Binding& binding, const std::string& shader) {
    const bool expectsBuffer = slot.kind == BindingKind::UniformBuffer || slot.kind == BindingKind::StorageBuffer;
    MYRIAD_ASSERT(expectsBuffer ? binding.buffer != nullptr : binding.texture != nullptr, "{}: {} must be a {}", shader,
                  slot.name, expectsBuffer ? "buffer" : "texture");
    if (expectsBuffer) {
        const BufferDesc& buffer = binding.buffer->desc;
        MYRIAD_ASSERT(buffer.size >= slot.bytes, "{}: {} needs {} bytes", shader, slot.name, slot.bytes);
        if (buffer.size > profile::kStorageBufferBytes)
            throw Error("{}: a shader cannot bind {} bytes, as the portable profile allows {}", buffer.name,
                        buffer.size, profile::kStorageBufferBytes);
        return;
    }
    const TextureDesc& texture = binding.texture->desc;
    MYRIAD_ASSERT(slot.kind != BindingKind::Image || texture.source == Source::Compute,
                  "{}: the image {} needs Source::Compute", shader, slot.name);
    const SamplerDesc& sampler = binding.sampler->desc;
    if (has32BitChannels(texture.format) && (sampler.magnify == Filter::Linear || sampler.minify == Filter::Linear))
        throw Error("{}: the portable profile cannot filter 32-bit channels", texture.name);
}

/// Matches bindings to a pipeline's slots by name, and declares their use.
Bindings resolveBindings(DeviceState& state, const Program& program, const Bindings& bindings, Consumer consumer) {
    Bindings resolved;
    const std::span<const Binding> provided = bindings.all();
    for (const Slot& slot : program.slots) {
        const auto match = std::ranges::find_if(provided, [name = std::string_view(slot.name)](const Binding& binding) {
            // Most names differ in length or in their first character, which avoids a call to memcmp.
            return binding.name.size() == name.size() && binding.name[0] == name[0] && binding.name == name;
        });
        MYRIAD_ASSERT(match != provided.end(), "{}: nothing is bound to {}", program.name(), slot.name);
        Binding binding = *match;
        if (!binding.sampler)
            binding.sampler = state.fetchSampler.object();
        validateBinding(slot, binding, program.name());
        Resource& resource = binding.buffer ? static_cast<Resource&>(*binding.buffer) : *binding.texture;
        MYRIAD_ASSERT(resource.backend == state.backend.get(), "{}: {} is of another Device", program.name(),
                      slot.name);
        const bool isComputeUniform = consumer == kCompute && slot.kind == BindingKind::UniformBuffer;
        state.barriers.use(resource, isComputeUniform ? kComputeUniforms : consumer, slot.written);
        resolved.add({&binding, 1});
    }
    return resolved;
}

PipelineObject& getPipelineObject(const Pipeline& pipeline) {
    return static_cast<PipelineObject&>(*pipeline.object());
}

/// Returns the slots whose bindings equal those of the previous draw. Between materials, only the textures change.
SlotSet findUnchangedSlots(DeviceState& state, const PipelineObject& pipeline, std::span<const Binding> bindings) {
    const auto getObjects = [](const Binding& binding) {
        return std::tie(binding.buffer, binding.texture, binding.sampler);
    };
    SlotSet unchanged;
    for (size_t i = 0; i < bindings.size() && state.lastDrawn == &pipeline; ++i)
        unchanged[i] = getObjects(bindings[i]) == getObjects(state.lastBindings.all()[i]);
    state.lastDrawn = &pipeline;
    state.lastBindings.clear();
    state.lastBindings.add(bindings);
    return unchanged;
}

void bind(DeviceState& state, PipelineObject& pipeline, const Bindings& bindings, Bytes push, Consumer consumer) {
    const Program& program = pipeline.program;
    MYRIAD_ASSERT(program.isCompute() == (consumer == kCompute), "{}: the wrong kind of pipeline", program.name());
    MYRIAD_ASSERT(push.size() >= program.pushBytes, "{}: push {} bytes", program.name(), program.pushBytes);
    const Bindings resolved = resolveBindings(state, program, bindings, consumer);
    if (state.inPass || std::exchange(state.overlapsNextDispatch, false))
        state.barriers.skip();
    else
        state.barriers.beforeCommand();
    const SlotSet unchanged = state.inPass ? findUnchangedSlots(state, pipeline, resolved.all()) : SlotSet();
    state.backend->bind(pipeline, resolved.all(), unchanged, push.first(program.pushBytes));
}

void useGeometry(DeviceState& state, const PipelineObject& pipeline, const Geometry& geometry) {
    for (size_t i = 0; i < pipeline.desc.strides.size(); ++i) {
        MYRIAD_ASSERT(geometry.streams[i] && geometry.offsets[i] < geometry.streams[i]->bytes(),
                      "{}: vertex stream {} is missing", pipeline.program.name(), i);
        state.barriers.use(*geometry.streams[i]->object(), kDraw, false);
    }
    if (geometry.arguments) {
        MYRIAD_ASSERT(geometry.indices && (geometry.drawCount == 1 || state.info.hasMultiDraw) &&
                          geometry.argumentsOffset + geometry.drawCount * sizeof(DrawArguments) <=
                              geometry.arguments->bytes(),
                      "{}: a bad indirect draw", geometry.arguments->desc().name);
        state.barriers.use(*geometry.arguments->object(), kIndirect, false);
    }
    if (geometry.indices) {
        MYRIAD_ASSERT((size_t{geometry.first} + geometry.count) * 4 <= geometry.indices->bytes(),
                      "{}: drawing past its end", geometry.indices->desc().name);
        state.barriers.use(*geometry.indices->object(), kDraw, false);
    }
}

void upload(Backend& backend, const Buffer& buffer, Bytes data, size_t offset) {
    MYRIAD_ASSERT(offset + data.size() <= buffer.bytes(), "{}: writing past its end", buffer.desc().name);
    MYRIAD_ASSERT((offset | data.size()) % 4 == 0, "{}: write whole words", buffer.desc().name);
    for (size_t uploadedBytes = 0; uploadedBytes < data.size(); uploadedBytes += Backend::kMaxTransferBytes)
        backend.write(*buffer.object(), offset + uploadedBytes,
                      data.subspan(uploadedBytes, std::min(data.size() - uploadedBytes, Backend::kMaxTransferBytes)));
}

} // namespace

void Commands::write(const Buffer& buffer, Bytes data, size_t offset) {
    upload(state_.beginTransfer(*buffer.object(), true), buffer, data, offset);
}

void Commands::writeRanges(const Buffer& buffer, Bytes mirror, std::span<const ByteRange> ranges) {
    Backend& backend = state_.beginTransfer(*buffer.object(), true);
    for (const auto [offset, size] : ranges) {
        MYRIAD_ASSERT(offset + size <= mirror.size(), "{}: a range is past the mirror's end", buffer.desc().name);
        upload(backend, buffer, mirror.subspan(offset, size), offset);
    }
}

void Commands::write(const Texture& texture, Bytes texels, uint32_t level) {
    write(texture, texels, {.size = texture.desc().levelSize(level), .level = level});
}

void Commands::write(const Texture& texture, Bytes texels, const Region& region) {
    const TextureDesc& desc = texture.desc();
    const uvec3 size = region.size;
    const size_t rowBytes = size.x * bytesPerTexel(desc.format);
    MYRIAD_ASSERT(desc.source != Source::Render && region.level < desc.levels, "{}: cannot upload level {}", desc.name,
                  region.level);
    MYRIAD_ASSERT(texels.size() == rowBytes * size.y * size.z &&
                      glm::all(glm::lessThanEqual(region.corner + size, desc.levelSize(region.level))),
                  "{}: level {} has another size", desc.name, region.level);
    Backend& backend = state_.beginTransfer(*texture.object(), true);
    if (texels.empty())
        return;
    // Each chunk is a range of whole slices, or a range of rows of one slice.
    const auto maxRows = static_cast<uint32_t>(Backend::kMaxTransferBytes / rowBytes);
    const uvec3 maxChunkSize(size.x, maxRows, std::max(maxRows / size.y, 1U));
    for (uvec3 chunkOffset(0); chunkOffset.z < size.z; chunkOffset.z += maxChunkSize.z) {
        for (chunkOffset.y = 0; chunkOffset.y < size.y; chunkOffset.y += maxChunkSize.y) {
            const uvec3 chunkSize = glm::min(maxChunkSize, size - chunkOffset);
            backend.write(*texture.object(), {region.corner + chunkOffset, chunkSize, region.level},
                          texels.subspan((size_t{chunkOffset.z} * size.y + chunkOffset.y) * rowBytes,
                                         rowBytes * chunkSize.y * chunkSize.z));
        }
    }
}

void Commands::fill(const Buffer& buffer, uint32_t word) {
    constexpr size_t kMaxThreads = 1U << 20U;
    const size_t words = buffer.bytes() / 4;
    dispatch(state_.fillBuffer, {{"Words", buffer}}, static_cast<uint32_t>(std::min(words, kMaxThreads)),
             uvec2(word, words));
}

void Commands::dispatch(const Pipeline& pipeline, const Bindings& bindings, uvec3 threads, Bytes push) {
    Backend& backend = state_.acquireBackend();
    const Program& program = getPipelineObject(pipeline).program;
    const uvec3 groups = threads / program.groupSize + uvec3(glm::notEqual(threads % program.groupSize, uvec3(0)));
    if (getMaxComponent(groups) > profile::kGroupsPerAxis)
        throw Error("{}: {} workgroups on an axis is past the portable profile's {}", program.name(),
                    getMaxComponent(groups), profile::kGroupsPerAxis);
    bind(state_, getPipelineObject(pipeline), bindings, push, kCompute);
    backend.dispatch(groups);
}

void Commands::dispatchIndirect(const Pipeline& pipeline, const Bindings& bindings, const Buffer& groups, size_t offset,
                                Bytes push) {
    MYRIAD_ASSERT(offset % 4 == 0 && offset + sizeof(uvec3) <= groups.bytes(), "{}: bad offset", groups.desc().name);
    Backend& backend = state_.acquireBackend();
    state_.barriers.use(*groups.object(), kIndirect, false);
    bind(state_, getPipelineObject(pipeline), bindings, push, kCompute);
    backend.dispatchIndirect(*groups.object(), offset);
}

void Commands::overlapNextDispatch() {
    // Synchronization validation, which a host may use too, tracks whole resources and would report a hazard.
    state_.overlapsNextDispatch = !state_.isValidated;
}

void Commands::beginPass(const Pass& pass) {
    Backend& backend = state_.acquireBackend();
    const TextureDesc* first = nullptr;
    state_.passCanBlend = true;
    const auto addTarget = [&](const Texture* target, bool depth) {
        if (!target)
            return;
        const TextureDesc& desc = target->desc();
        MYRIAD_ASSERT(desc.source == Source::Render && (desc.format == Format::Depth32Float) == depth,
                      "{}: it cannot be this target", desc.name);
        first = first ? first : &desc;
        MYRIAD_ASSERT(desc.size == first->size && desc.samples == first->samples,
                      "{}: a pass's targets have one size and sample count", desc.name);
        MYRIAD_ASSERT(!pass.clearColor || !holdsIntegers(desc.format), "{}: integers are not cleared", desc.name);
        state_.passCanBlend &= depth || !has32BitChannels(desc.format);
        state_.barriers.use(*target->object(), kDraw, true);
    };
    for (const Texture* color : pass.colors)
        addTarget(color, false);
    addTarget(pass.depth, true);
    MYRIAD_ASSERT(std::ranges::is_partitioned(pass.colors, std::identity()), "the colour targets have a gap");
    MYRIAD_ASSERT(first, "a pass needs a target");
    Pass clamped = pass;
    clamped.endRow = std::min(pass.endRow, first->size.y);
    MYRIAD_ASSERT(clamped.firstRow < clamped.endRow, "the pass has no rows");

    state_.barriers.usePass();
    state_.barriers.beforeCommand();
    backend.beginPass(clamped, *first);
    state_.inPass = true;
    state_.lastDrawn = nullptr;
}

void Commands::endPass() {
    MYRIAD_ASSERT(state_.inPass, "endPass without beginPass");
    state_.backend->endPass();
    state_.inPass = false;
}

void Commands::draw(const Pipeline& pipeline, const Bindings& bindings, std::span<const Geometry> geometries,
                    Bytes push) {
    MYRIAD_ASSERT(state_.inPass, "a draw needs a pass");
    for (const Geometry& geometry : geometries)
        useGeometry(state_, getPipelineObject(pipeline), geometry);
    try {
        if (pipeline.desc().blend != Blend::Off && !state_.passCanBlend)
            throw Error("{}: the portable profile cannot blend 32-bit floats",
                        getPipelineObject(pipeline).program.name());
        bind(state_, getPipelineObject(pipeline), bindings, push, kDraw);
        for (const Geometry& geometry : geometries)
            state_.backend->draw(geometry);
    } catch (const Error&) {
        endPass(); // The caller's own endPass is skipped.
        throw;
    }
}

Commands::Scope Commands::scope(const char* name) {
    state_.acquireBackend();
    state_.timers.begin(name);
    return Scope(&state_);
}

void Commands::EndScope::operator()(DeviceState* state) const {
    try {
        state->acquireBackend();
        state->timers.end();
    } catch (const Error&) {
        // This runs in a destructor. A lost device stays lost, so the next submit reports it.
    }
}

} // namespace myriad::rhi
