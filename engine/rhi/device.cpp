#include <myriad/rhi/device.h>

#include "spirv.h"

#include <myriad/rhi/device_state.h>

#include <algorithm>
#include <bit>

namespace myriad::rhi {
namespace {

template <class Desc>
Handle<Desc> createHandle(Backend& backend, std::unique_ptr<Object<Desc>> object, size_t bytes) {
    object->backend = &backend;
    object->bytes = bytes;
    backend.liveBytes += bytes;
    ++backend.liveResources;
    return Handle<Desc>(object.release());
}

template <class Desc>
Handle<Desc> create(DeviceState& state, const Desc& desc, size_t bytes) {
    Backend& backend = state.acquireBackend();
    return createHandle(backend, backend.create(desc), bytes);
}

size_t computeValidatedSize(const BufferDesc& desc) {
    MYRIAD_ASSERT(desc.size > 0 && desc.size % 4 == 0, "{}: {} bytes is no positive multiple of 4", desc.name,
                  desc.size);
    return desc.size;
}

size_t computeValidatedSize(const TextureDesc& desc) {
    const uint32_t side = getMaxComponent(desc.levelSize(0));
    const uint32_t limit = desc.depth > 0 ? profile::kVolumeSide : profile::kTextureSide;
    if (side > limit)
        throw Error("{}: a side of {} texels is past the portable profile's {}", desc.name, side, limit);
    MYRIAD_ASSERT(desc.size.x > 0 && desc.size.y > 0, "{}: a texture cannot be empty", desc.name);
    MYRIAD_ASSERT(desc.levels > 0 && desc.levels <= static_cast<uint32_t>(std::bit_width(side)),
                  "{}: it cannot have {} levels", desc.name, desc.levels);
    MYRIAD_ASSERT(desc.source == Source::Upload || desc.levels == 1, "{}: only uploads have mips", desc.name);
    MYRIAD_ASSERT(desc.source != Source::Render || desc.depth == 0, "{}: a target is 2D", desc.name);
    MYRIAD_ASSERT(desc.format != Format::Depth32Float || desc.source == Source::Render, "{}: depth is rendered",
                  desc.name);
    MYRIAD_ASSERT(desc.format != Format::Rgba8Srgb || desc.source == Source::Upload, "{}: this format is uploaded",
                  desc.name);
    MYRIAD_ASSERT(desc.format != Format::Rg32Uint || desc.source != Source::Compute,
                  "{}: a compute shader cannot write this format", desc.name);
    MYRIAD_ASSERT(std::has_single_bit(desc.samples) &&
                      (desc.samples == 1 || (desc.source == Source::Render && !holdsIntegers(desc.format))),
                  "{}: it cannot have {} samples", desc.name, desc.samples);

    size_t bytes = 0;
    for (uint32_t level = 0; level < desc.levels; ++level) {
        const uvec3 size = desc.levelSize(level);
        bytes += bytesPerTexel(desc.format) * size.x * size.y * size.z * desc.samples;
    }
    return bytes;
}

/// A PipelineDesc compares shaders by address, and a Shader created at run time may reuse the address of a destroyed
/// one.
size_t hashShaders(const PipelineDesc& desc) {
    size_t hash = 0;
    for (const Shader* shader : {desc.compute, desc.vertex, desc.fragment})
        if (shader)
            hash = 31 * hash + std::hash<std::string_view>()(
                                   {reinterpret_cast<const char*>(shader->spirv.data()), shader->spirv.size_bytes()});
    return hash;
}

} // namespace

void Retire::operator()(Resource* resource) const {
    Backend& backend = *resource->backend;
    backend.liveBytes -= resource->bytes;
    --backend.liveResources;
    if (!resource->shared)
        backend.retire(std::unique_ptr<Resource>(resource));
}

Device::Device(const DeviceDesc& desc)
    : state_(std::make_unique<DeviceState>(desc.host ? openHostDevice(desc) : openBestDevice(desc))),
      commands_(*state_) {
    state_->hasWindow = desc.window;
    state_->isValidated = desc.validate || desc.host;
    state_->fetchSampler = createSampler({.magnify = Filter::Nearest, .minify = Filter::Nearest});
    state_->fillBuffer = createPipeline({.compute = &spirv::fill_buffer_comp});
    state_->readTexture = createPipeline({.compute = &spirv::read_texture_comp});
}

Device::~Device() {
    state_->fetchSampler = {};
    state_->fillBuffer = {};
    state_->readTexture = {};
    for (auto& [hash, pipeline] : state_->pipelines)
        state_->backend->retire(std::move(pipeline));
    MYRIAD_ASSERT(state_->backend->liveResources == 0, "{} resources outlive their Device",
                  state_->backend->liveResources);
}

const DeviceInfo& Device::info() const {
    return state_->info;
}

Buffer Device::createBuffer(const BufferDesc& desc) {
    return create(*state_, desc, computeValidatedSize(desc));
}

Buffer Device::createBuffer(const std::string& name, Bytes contents) {
    Buffer buffer = createBuffer({.name = name, .size = std::max<size_t>(contents.size(), 4)});
    commands_.write(buffer, contents);
    return buffer;
}

Texture Device::createTexture(const TextureDesc& desc) {
    const size_t bytes = computeValidatedSize(desc);
    if (getMaxComponent(uvec3(desc.size, 1)) > info().maxTextureSide)
        throw Error("{}: a side of {} texels is past this device's limit of {}", desc.name,
                    getMaxComponent(uvec3(desc.size, 1)), info().maxTextureSide);
    return create(*state_, desc, bytes);
}

Buffer Device::wrap(const BufferDesc& desc, NativeHandle buffer) {
    return createHandle(*state_->backend, state_->backend->wrap(desc, buffer), computeValidatedSize(desc));
}

Texture Device::wrap(const TextureDesc& desc, const NativeTexture& texture) {
    return createHandle(*state_->backend, state_->backend->wrap(desc, texture), computeValidatedSize(desc));
}

Sampler Device::createSampler(const SamplerDesc& desc) {
    MYRIAD_ASSERT(desc.anisotropy >= 1 && desc.anisotropy <= 16, "anisotropy is from 1 to 16");
    // Mesa 22's software filter reads every texel under a pixel's ellipse, which can take minutes for one frame.
    SamplerDesc usable = desc;
    usable.anisotropy = info().kind == DeviceKind::Software ? 1 : desc.anisotropy;
    return create(*state_, usable, 0);
}

Pipeline Device::createPipeline(const PipelineDesc& desc) {
    MYRIAD_ASSERT(desc.strides.size() <= profile::kVertexStreams, "too many vertex streams");
    Backend& backend = state_->acquireBackend();
    const size_t hash = hashShaders(desc);
    const auto [first, end] = state_->pipelines.equal_range(hash);
    auto match = std::find_if(first, end, [&](const auto& entry) { return entry.second->desc == desc; });
    if (match == end) {
        match = state_->pipelines.emplace(hash, backend.create(desc));
        match->second->backend = &backend;
        match->second->shared = true;
    }
    ++backend.liveResources;
    return Pipeline(match->second.get());
}

void Device::prepare(const Pipeline& pipeline, const Pass& targets, const Assembly& assembly) {
    state_->backend->prepare(static_cast<PipelineObject&>(*pipeline.object()), targets, assembly);
}

void Device::submit() {
    state_->acquireBackend().submit();
    state_->timers.submitted();
}

void Device::finish() {
    state_->acquireBackend().finish();
    state_->timers.finished();
}

void Device::present(const Texture& image, bool vsync) {
    const TextureDesc& desc = image.desc();
    MYRIAD_ASSERT(state_->hasWindow, "the device has no window");
    MYRIAD_ASSERT(desc.source == Source::Render && desc.format == Format::Rgba8 && desc.samples == 1,
                  "{}: only a plain Rgba8 target is presented", desc.name);
    state_->beginTransfer(*image.object(), false).present(*image.object(), vsync);
    state_->timers.submitted();
}

void Device::read(const Buffer& buffer, std::span<std::byte> into, size_t offset) {
    MYRIAD_ASSERT(offset + into.size() <= buffer.bytes(), "{}: reading past its end", buffer.desc().name);
    Backend& backend = state_->beginTransfer(*buffer.object(), false);
    for (size_t done = 0; done < into.size(); done += Backend::kMaxTransferBytes)
        backend.read(*buffer.object(), offset + done,
                     into.subspan(done, std::min(into.size() - done, Backend::kMaxTransferBytes)));
    finish();
}

Image Device::read(const Texture& texture) {
    const TextureDesc& desc = texture.desc();
    MYRIAD_ASSERT(desc.depth == 0 && desc.samples == 1 && !holdsIntegers(desc.format),
                  "{}: only 2D floats are read back", desc.name);
    Image image(desc.size);
    const size_t rowBytes = desc.size.x * sizeof(vec4);
    const auto bandRows = static_cast<uint32_t>(std::min<size_t>(desc.size.y, Backend::kMaxTransferBytes / rowBytes));
    const Buffer band = createBuffer({.name = "texture readback", .size = bandRows * rowBytes});
    for (uint32_t first = 0; first < desc.size.y; first += bandRows) {
        const uint32_t rows = std::min(bandRows, desc.size.y - first);
        commands_.dispatch(state_->readTexture, {{"source", texture}, {"Band", band}}, {desc.size.x, rows, 1}, first);
        read(band, std::as_writable_bytes(std::span(&image.at(0, first), size_t{rows} * desc.size.x)));
    }
    return image;
}

void Device::timeScopes(uint32_t levels) {
    state_->timers.setLevels(levels);
}

std::vector<Timing> Device::takeTimings() {
    return state_->timers.take();
}

std::vector<std::string> Device::takeMessages() {
    return state_->backend->messages().take();
}

size_t Device::memoryBytes() const {
    return state_->backend->liveBytes;
}

} // namespace myriad::rhi
