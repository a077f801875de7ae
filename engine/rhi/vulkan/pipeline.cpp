#include <myriad/rhi/vulkan/pipeline.h>

#include <algorithm>

namespace myriad::rhi::vulkan {
namespace {

VkDescriptorType toVulkan(BindingKind kind) {
    switch (kind) {
    case BindingKind::UniformBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case BindingKind::StorageBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case BindingKind::Sampled: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case BindingKind::Image: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    }
    return {};
}

VkShaderStageFlagBits toVulkan(Stage stage) {
    switch (stage) {
    case Stage::Compute: return VK_SHADER_STAGE_COMPUTE_BIT;
    case Stage::Vertex: return VK_SHADER_STAGE_VERTEX_BIT;
    case Stage::Fragment: return VK_SHADER_STAGE_FRAGMENT_BIT;
    }
    return {};
}

VkFormat toVulkan(AttributeType type) {
    switch (type) {
    case AttributeType::Float2: return VK_FORMAT_R32G32_SFLOAT;
    case AttributeType::Float3: return VK_FORMAT_R32G32B32_SFLOAT;
    case AttributeType::Float4: return VK_FORMAT_R32G32B32A32_SFLOAT;
    case AttributeType::Snorm16x4: return VK_FORMAT_R16G16B16A16_SNORM;
    case AttributeType::Unorm16x4: return VK_FORMAT_R16G16B16A16_UNORM;
    case AttributeType::Unorm8x4: return VK_FORMAT_R8G8B8A8_UNORM;
    }
    return {};
}

VkPrimitiveTopology toVulkan(Topology topology) {
    switch (topology) {
    case Topology::Triangles: return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    case Topology::Lines: return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    case Topology::Points: return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    }
    return {};
}

VkCullModeFlags toVulkan(Cull cull) {
    switch (cull) {
    case Cull::None: return VK_CULL_MODE_NONE;
    case Cull::Back: return VK_CULL_MODE_BACK_BIT;
    case Cull::Front: return VK_CULL_MODE_FRONT_BIT;
    }
    return {};
}

VkPipelineColorBlendAttachmentState toVulkan(Blend blend) {
    constexpr VkColorComponentFlags kRgba = 0xF;
    const bool over = blend == Blend::Over;
    return {.blendEnable = blend != Blend::Off,
            .srcColorBlendFactor = over ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ZERO,
            .dstColorBlendFactor = over ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_SRC_COLOR,
            .srcAlphaBlendFactor = over ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ZERO,
            .dstAlphaBlendFactor = over ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
            .colorWriteMask = kRgba};
}

uint32_t getCount(const auto& items) {
    return static_cast<uint32_t>(items.size());
}

} // namespace

Variant makeVariant(const Pass& pass, const Assembly& assembly) {
    Variant variant{.samples = (pass.depth ? pass.depth : pass.colors[0])->desc().samples, .assembly = assembly};
    for (uint32_t& i = variant.colorCount; i < pass.colors.size() && pass.colors[i]; ++i)
        variant.colors[i] = toVulkan(pass.colors[i]->desc().format);
    if (pass.depth)
        variant.depth = toVulkan(pass.depth->desc().format);
    return variant;
}

VulkanPipeline::VulkanPipeline(const Context& context, const PipelineDesc& description)
    : PipelineObject(description), context_(context), setLayout_(context), layout_(context), cache_(context) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(program.slots.size());
    for (const Slot& slot : program.slots)
        bindings.push_back({getCount(bindings), toVulkan(slot.kind), 1, stages()});
    const VkDescriptorSetLayoutCreateInfo setInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                                  .bindingCount = getCount(bindings),
                                                  .pBindings = bindings.data()};
    check(context.vk.CreateDescriptorSetLayout(context.device, &setInfo, nullptr, &setLayout_.handle), program.name());

    const VkPushConstantRange push{stages(), 0, program.pushBytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &setLayout_.handle,
                                          .pushConstantRangeCount = push.size > 0 ? 1U : 0U,
                                          .pPushConstantRanges = &push};
    check(context.vk.CreatePipelineLayout(context.device, &info, nullptr, &layout_.handle), program.name());
    const VkPipelineCacheCreateInfo cacheInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    check(context.vk.CreatePipelineCache(context.device, &cacheInfo, nullptr, &cache_.handle), program.name());
    if (program.isCompute())
        prepare({});
}

std::shared_future<VkPipeline>& VulkanPipeline::prepare(const Variant& variant) {
    if (const auto entry = std::ranges::find(compiled_, variant, &Compiled::variant); entry != compiled_.end())
        return entry->ready;
    Compiled& added = compiled_.emplace_back(context_, variant);
    return added.ready = std::async(std::launch::async,
                                    [this, &added] { return added.pipeline.handle = compile(added.variant); });
}

void VulkanPipeline::bind(VkCommandBuffer commands, const Variant& variant) {
    context_.vk.CmdBindPipeline(commands, bindPoint(), prepare(variant).get());
}

void VulkanPipeline::bindResources(VkCommandBuffer commands, std::span<const Binding> bindings, SlotSet kept,
                                   Bytes push) const {
    const GladVulkanContext& vk = context_.vk;
    constexpr size_t kMaxSlots = profile::kBindings;
    static_assert(kMaxSlots <= 32, "Vulkan guarantees 32 push descriptors");
    std::array<VkDescriptorBufferInfo, kMaxSlots> buffers;
    std::array<VkDescriptorImageInfo, kMaxSlots> images;
    std::array<VkWriteDescriptorSet, kMaxSlots> writes;
    uint32_t count = 0;
    for (uint32_t i = 0; i < bindings.size(); ++i) {
        if (kept[i])
            continue;
        const Slot& slot = program.slots[i];
        writes[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstBinding = i,
                           .descriptorCount = 1,
                           .descriptorType = toVulkan(slot.kind),
                           .pImageInfo = &images[i],
                           .pBufferInfo = &buffers[i]};
        if (bindings[i].buffer) {
            const bool uniform = slot.kind == BindingKind::UniformBuffer;
            buffers[i] = {getBufferHandle(*bindings[i].buffer), 0, uniform ? slot.bytes : VK_WHOLE_SIZE};
        } else {
            const VulkanTexture& texture = asVulkanTexture(*bindings[i].texture);
            images[i] = {static_cast<VulkanSampler*>(bindings[i].sampler)->sampler.handle, texture.view.handle,
                         texture.getDefaultLayout()};
        }
    }
    if (count > 0)
        vk.CmdPushDescriptorSetKHR(commands, bindPoint(), layout_.handle, 0, count, writes.data());
    if (!push.empty())
        vk.CmdPushConstants(commands, layout_.handle, stages(), 0, getCount(push), push.data());
}

VkPipelineBindPoint VulkanPipeline::bindPoint() const {
    return program.isCompute() ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
}

VkShaderStageFlags VulkanPipeline::stages() const {
    VkShaderStageFlags flags = 0;
    for (const Program::Module& module : program.modules)
        flags |= toVulkan(module.stage);
    return flags;
}

VkPipeline VulkanPipeline::compile(const Variant& variant) const {
    const GladVulkanContext& vk = context_.vk;
    const std::scoped_lock lock(compiling_);
    std::deque<Owned<VkShaderModule, &GladVulkanContext::DestroyShaderModule>> modules;
    std::vector<VkPipelineShaderStageCreateInfo> shaders;
    for (const Program::Module& module : program.modules) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = module.spirv.size() * sizeof(uint32_t),
                                            .pCode = module.spirv.data()};
        check(vk.CreateShaderModule(context_.device, &info, nullptr, &modules.emplace_back(context_).handle),
              module.name);
        shaders.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                           .stage = toVulkan(module.stage),
                           .module = modules.back().handle,
                           .pName = "main"});
    }
    VkPipeline pipeline = program.isCompute() ? compileCompute(shaders.front()) : compileGraphics(shaders, variant);
    context_.setName(VK_OBJECT_TYPE_PIPELINE, pipeline, program.name());
    return pipeline;
}

VkPipeline VulkanPipeline::compileCompute(const VkPipelineShaderStageCreateInfo& shader) const {
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = shader, .layout = layout_.handle};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(context_.vk.CreateComputePipelines(context_.device, cache_.handle, 1, &info, nullptr, &pipeline),
          program.name());
    return pipeline;
}

VkPipeline VulkanPipeline::compileGraphics(std::span<const VkPipelineShaderStageCreateInfo> shaders,
                                           const Variant& variant) const {
    std::vector<VkVertexInputBindingDescription> streams;
    streams.reserve(desc.strides.size());
    for (const uint32_t stride : desc.strides)
        streams.push_back(
            {getCount(streams), stride,
             desc.instanceStream == streams.size() ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
    std::vector<VkVertexInputAttributeDescription> attributes;
    attributes.reserve(desc.attributes.size());
    for (const Attribute& attribute : desc.attributes)
        attributes.push_back({getCount(attributes), attribute.stream, toVulkan(attribute.type), attribute.offset});
    const VkPipelineVertexInputStateCreateInfo vertices{.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                        .vertexBindingDescriptionCount = getCount(streams),
                                                        .pVertexBindingDescriptions = streams.data(),
                                                        .vertexAttributeDescriptionCount = getCount(attributes),
                                                        .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = toVulkan(variant.assembly.topology)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = toVulkan(variant.assembly.cull),
        .frontFace = variant.assembly.clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(variant.samples)};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc.depthTest != DepthTest::Off,
        .depthWriteEnable = desc.depthTest == DepthTest::Nearer,
        .depthCompareOp = desc.depthTest == DepthTest::Equal ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_GREATER_OR_EQUAL};
    const std::vector colors(variant.colorCount, toVulkan(desc.blend));
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = variant.colorCount,
                                                    .pAttachments = colors.data()};
    const std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = getCount(dynamicStates),
                                                   .pDynamicStates = dynamicStates.data()};
    const VkPipelineRenderingCreateInfoKHR rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
                                                     .colorAttachmentCount = variant.colorCount,
                                                     .pColorAttachmentFormats = variant.colors.data(),
                                                     .depthAttachmentFormat = variant.depth};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = getCount(shaders),
                                            .pStages = shaders.data(),
                                            .pVertexInputState = &vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_.handle};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(context_.vk.CreateGraphicsPipelines(context_.device, cache_.handle, 1, &info, nullptr, &pipeline),
          program.name());
    return pipeline;
}

} // namespace myriad::rhi::vulkan
