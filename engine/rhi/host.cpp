// Reflects a host's shader, and returns the native handles that it needs.
#include <myriad/rhi/device_state.h>

#include <spirv_cross.hpp>

#include <algorithm>

namespace myriad::rhi {

std::vector<ShaderSlot> slotsOf(const Shader& shader) {
    const spirv_cross::Compiler reflection(shader.spirv.data(), shader.spirv.size());
    const auto resources = reflection.get_shader_resources(reflection.get_active_interface_variables());
    std::vector<ShaderSlot> slots;
    for (const auto& [kind, list] : {std::pair{BindingKind::UniformBuffer, &resources.uniform_buffers},
                                     {BindingKind::StorageBuffer, &resources.storage_buffers},
                                     {BindingKind::Sampled, &resources.sampled_images},
                                     {BindingKind::Image, &resources.storage_images}}) {
        for (const spirv_cross::Resource& resource : *list) {
            slots.push_back({resource.name, kind, reflection.get_decoration(resource.id, spv::DecorationDescriptorSet),
                             reflection.get_decoration(resource.id, spv::DecorationBinding)});
            if (kind == BindingKind::UniformBuffer)
                slots.back().blockBytes =
                    reflection.get_declared_struct_size(reflection.get_type(resource.base_type_id));
        }
    }
    return slots;
}

Host Device::native() const {
    return state_->backend->native();
}

NativeHandle Device::native(const Buffer& buffer) const {
    return state_->backend->native(*buffer.object());
}

NativeTexture Device::native(const Texture& texture) const {
    return state_->backend->native(*texture.object());
}

std::vector<NativeBinding> Device::native(std::span<const ShaderSlot> slots, const Bindings& bindings) const {
    Backend& backend = *state_->backend;
    std::vector<NativeBinding> natives;
    for (const ShaderSlot& slot : slots) {
        const auto match = std::ranges::find(bindings.all(), slot.name, &Binding::name);
        if (match == bindings.all().end())
            continue;
        MYRIAD_ASSERT(match->buffer || match->texture, "{} has not been made yet", slot.name);
        if (match->buffer) {
            const size_t size = match->buffer->desc.size;
            const size_t block = divideRoundingUp(slot.blockBytes, sizeof(vec4)) * sizeof(vec4); // As GL counts it.
            natives.push_back({&slot, backend.native(*match->buffer), block > 0 ? std::min(block, size) : size});
        } else {
            Object<SamplerDesc>& sampler = match->sampler ? *match->sampler : *state_->fetchSampler.object();
            natives.push_back({.slot = &slot,
                               .texture = backend.native(*match->texture),
                               .sampler = backend.native(sampler, *match->texture)});
        }
    }
    return natives;
}

void Device::handBack() {
    MYRIAD_ASSERT(!state_->inPass && !state_->timers.inScope(), "handBack comes after every pass and scope has ended");
    if (std::exchange(state_->isReleasedToHost, true))
        return;
    state_->backend->handBack();
    state_->backend->submit();
    state_->timers.submitted();
}

} // namespace myriad::rhi
