// Lights the draws of a plain Vulkan engine. Myriad submits to the engine's queue, between its depth and colour passes.
#include "spirv.h"
#include "vulkan_engine.h"

#include <myriad/lighting/clipmap.h>
#include <myriad/lighting/host_depth.h>
#include <myriad/lighting/workload.h>
#include <myriad/voxel/shadow_grid.h>

#include <glm/ext/matrix_clip_space.hpp>

#include <cstdio>
#include <deque>

using namespace myriad;

VkDescriptorType typeOf(const rhi::ShaderSlot& slot) {
    if (slot.kind == rhi::BindingKind::Sampled)
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return slot.kind == rhi::BindingKind::UniformBuffer ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                        : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

std::vector<VkDescriptorSetLayoutBinding> layoutOf(std::span<const rhi::ShaderSlot> slots) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const rhi::ShaderSlot& slot : slots)
        bindings.push_back({slot.binding, typeOf(slot), 1, VK_SHADER_STAGE_FRAGMENT_BIT});
    return bindings;
}

/// Descriptor writes, with what they point to.
struct Descriptors {
    explicit Descriptors(std::span<const rhi::NativeBinding> natives) {
        for (const rhi::NativeBinding& native : natives) {
            buffers.push_back({native.buffer.as<VkBuffer>(), 0, native.bytes});
            images.push_back({native.sampler.as<VkSampler>(), native.texture.view.as<VkImageView>(),
                              static_cast<VkImageLayout>(native.texture.layout)});
            writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                              .dstBinding = native.slot->binding,
                              .descriptorCount = 1,
                              .descriptorType = typeOf(*native.slot),
                              .pImageInfo = &images.back(),
                              .pBufferInfo = &buffers.back()});
        }
    }

    std::deque<VkDescriptorBufferInfo> buffers;
    std::deque<VkDescriptorImageInfo> images;
    std::vector<VkWriteDescriptorSet> writes;
};

int main() try {
    const Scene scene = loadScene(PLAZA);
    const Camera& camera = scene.cameras[0];
    const dmat4 clipFromWorld =
        glm::perspectiveFovRH_ZO<double>(glm::radians(camera.fovDegrees), kSize.x, kSize.y, 0.1, 100) *
        viewFromWorld(camera);

    const std::vector<rhi::ShaderSlot> slots = rhi::slotsOf(spirv::lit_frag);
    VulkanGpu gpu(rhi::VulkanHost::kExtensions);
    const VulkanEngine engine(gpu, trianglesOf(scene), spirv::scene_vert.spirv, spirv::lit_frag.spirv, layoutOf(slots));

    rhi::Device device({.host = rhi::VulkanHost{gpu.instance, gpu.physicalDevice, gpu.device, gpu.queue}});
    LightPool lights(device, {.capacity = 1000});
    Workload scattered(device, lights, scene, {.count = 1000});
    Clipmap clipmap(device, lights, {.scene = scene.bounds()});
    const ShadowGrid shadowGrid(device, scene);
    const ShadowInputs shadows{shadowGrid.getOccluders()};
    HostDepth hostDepth(device, lights, {.flipped = true}); // The engine's viewport has a negative height.
    const rhi::Texture depth = device.wrap(
        {.name = "depth", .format = rhi::Format::Depth32Float, .size = kSize, .source = rhi::Source::Render},
        {engine.depth.image, engine.depth.view, VulkanEngine::kDepthLayout});
    device.handBack(); // Ends Myriad's turn. The engine makes no graphics call within one.

    for (const double seconds : {0.0, 0.5, 1.0}) {
        engine.drawDepth(clipFromWorld);

        scattered.move(seconds);
        const View view = hostDepth.convert(depth, clipFromWorld);
        clipmap.build(view, {.depth = &hostDepth.texture(), .shadows = &shadows});
        device.handBack();

        engine.drawLit(clipFromWorld,
                       Descriptors(device.native(slots, clipmap.bindings() + hostDepth.bindings())).writes);
    }
    savePicture("vulkan_host", engine.readPicture());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
