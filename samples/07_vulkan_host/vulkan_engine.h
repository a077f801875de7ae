// Stands for your engine: plain Vulkan, with a depth pass and a colour pass. Its depth is not reversed, and its
// viewport has a negative height, so that +Y is up.
#pragma once

#include "../common/plaza.h"
#include "vulkan_gpu.h"

#include <cstring>

class VulkanEngine {
public:
    using Spirv = std::span<const uint32_t>;

    /// That of the depth buffer, after the depth pass.
    static constexpr VkImageLayout kDepthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;

    /// `bindings` are the fragment shader's.
    VulkanEngine(VulkanGpu& gpu, const std::vector<PlainVertex>& triangles, Spirv vertexShader, Spirv fragmentShader,
                 std::span<const VkDescriptorSetLayoutBinding> bindings)
        : depth(gpu.makeTarget(kExtent, kDepthFormat,
                               VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                               VK_IMAGE_ASPECT_DEPTH_BIT)),
          gpu_(gpu), color_(gpu.makeTarget(kExtent, kColorFormat,
                                           VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                           VK_IMAGE_ASPECT_COLOR_BIT)),
          vertices_(gpu.makeBuffer(triangles.size() * sizeof(PlainVertex), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)),
          vertexCount_(static_cast<uint32_t>(triangles.size())) {
        std::memcpy(vertices_.mapped, triangles.data(), triangles.size() * sizeof(PlainVertex));
        VkDescriptorSetLayout set = gpu.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                              .bindingCount = static_cast<uint32_t>(bindings.size()),
                                              .pBindings = bindings.data()});
        const VkPushConstantRange matrix{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(glm::mat4)};
        layout_ = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                            .setLayoutCount = 1,
                            .pSetLayouts = &set,
                            .pushConstantRangeCount = 1,
                            .pPushConstantRanges = &matrix});
        const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertexShader),
                                stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragmentShader)};
        depthPipeline_ = makePipeline(stages.data(), false);
        litPipeline_ = makePipeline(stages.data(), true);
    }

    void drawDepth(const glm::mat4& clipFromWorld) const {
        gpu_.submit([&](VkCommandBuffer commands) {
            constexpr VkImageLayout kDrawn = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
            VkRenderingAttachmentInfo cleared = attachment(depth, kDrawn, VK_ATTACHMENT_LOAD_OP_CLEAR);
            cleared.clearValue.depthStencil.depth = 1;
            transition(commands, depth, VK_IMAGE_LAYOUT_UNDEFINED, kDrawn);
            draw(commands, depthPipeline_, nullptr, cleared, clipFromWorld);
            transition(commands, depth, kDrawn, kDepthLayout);
        });
    }

    void drawLit(const glm::mat4& clipFromWorld, std::span<const VkWriteDescriptorSet> descriptors) const {
        gpu_.submit([&](VkCommandBuffer commands) {
            const VkRenderingAttachmentInfo color = attachment(color_, kColorLayout, VK_ATTACHMENT_LOAD_OP_CLEAR);
            transition(commands, color_, VK_IMAGE_LAYOUT_UNDEFINED, kColorLayout);
            pushDescriptors_(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0,
                             static_cast<uint32_t>(descriptors.size()), descriptors.data());
            draw(commands, litPipeline_, &color, attachment(depth, kDepthLayout, VK_ATTACHMENT_LOAD_OP_LOAD),
                 clipFromWorld);
        });
    }

    myriad::Image readPicture() const {
        myriad::Image picture(kSize);
        const size_t bytes = picture.pixels.size() * sizeof(glm::vec4);
        const VulkanGpu::Buffer readback = gpu_.makeBuffer(bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        gpu_.submit([&](VkCommandBuffer commands) {
            const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                        .imageExtent = {kSize.x, kSize.y, 1}};
            const VkMemoryBarrier toCpu{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                        VK_ACCESS_HOST_READ_BIT};
            transition(commands, color_, kColorLayout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
            vkCmdCopyImageToBuffer(commands, color_.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, readback.buffer, 1,
                                   &all);
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toCpu, 0,
                                 nullptr, 0, nullptr);
        });
        check(vkQueueWaitIdle(gpu_.queue));
        std::memcpy(picture.pixels.data(), readback.mapped, bytes);
        return picture;
    }

    VulkanGpu::Target depth;

private:
    static constexpr VkExtent2D kExtent{kSize.x, kSize.y};
    static constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
    static constexpr VkFormat kColorFormat = VK_FORMAT_R32G32B32A32_SFLOAT;
    static constexpr VkImageLayout kColorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;

    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, Spirv code) const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = kind,
                .module = gpu_.make(vkCreateShaderModule, vkDestroyShaderModule,
                                    {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size_bytes(),
                                     .pCode = code.data()}),
                .pName = "main"};
    }

    /// One that is not `lit` takes the first stage alone, and writes only depth.
    VkPipeline makePipeline(const VkPipelineShaderStageCreateInfo* stages, bool lit) const {
        const VkVertexInputBindingDescription stream{0, sizeof(PlainVertex)};
        const std::array<VkVertexInputAttributeDescription, 3> attributes{
            {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(PlainVertex, position)},
             {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(PlainVertex, normal)},
             {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(PlainVertex, material)}}};
        const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                         nullptr,
                                                         0,
                                                         1,
                                                         &stream,
                                                         attributes.size(),
                                                         attributes.data()};
        const VkPipelineInputAssemblyStateCreateInfo assembly{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkViewport upsideDown{0, kSize.y, kSize.x, -float{kSize.y}, 0, 1};
        const VkRect2D scissor{{}, kExtent};
        const VkPipelineViewportStateCreateInfo viewport{
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &upsideDown, 1, &scissor};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = VK_CULL_MODE_BACK_BIT,
            .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{.sType =
                                                               VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                           .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineDepthStencilStateCreateInfo test{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = !lit,
            .depthCompareOp = lit ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_LESS};
        const uint32_t colors = lit ? 1 : 0;
        const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xF};
        const VkPipelineColorBlendStateCreateInfo blend{.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                        .attachmentCount = colors,
                                                        .pAttachments = &opaque};
        const VkPipelineRenderingCreateInfo targets{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                    .colorAttachmentCount = colors,
                                                    .pColorAttachmentFormats = &kColorFormat,
                                                    .depthAttachmentFormat = kDepthFormat};
        return gpu_.makePipeline({.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                  .pNext = &targets,
                                  .stageCount = 1 + colors,
                                  .pStages = stages,
                                  .pVertexInputState = &input,
                                  .pInputAssemblyState = &assembly,
                                  .pViewportState = &viewport,
                                  .pRasterizationState = &raster,
                                  .pMultisampleState = &samples,
                                  .pDepthStencilState = &test,
                                  .pColorBlendState = &blend,
                                  .layout = layout_});
    }

    static VkRenderingAttachmentInfo attachment(const VulkanGpu::Target& target, VkImageLayout layout,
                                                VkAttachmentLoadOp load) {
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = target.view,
                .imageLayout = layout,
                .loadOp = load};
    }

    void draw(VkCommandBuffer commands, VkPipeline pipeline, const VkRenderingAttachmentInfo* color,
              const VkRenderingAttachmentInfo& depthTarget, const glm::mat4& clipFromWorld) const {
        const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, kExtent},
                                   .layerCount = 1,
                                   .colorAttachmentCount = color ? 1U : 0U,
                                   .pColorAttachments = color,
                                   .pDepthAttachment = &depthTarget};
        const VkDeviceSize start = 0;
        beginRendering_(commands, &pass);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(clipFromWorld), &clipFromWorld);
        vkCmdBindVertexBuffers(commands, 0, 1, &vertices_.buffer, &start);
        vkCmdDraw(commands, vertexCount_, 1, 0, 0);
        endRendering_(commands);
    }

    template <class Function>
    Function find(const char* name) const {
        return reinterpret_cast<Function>(vkGetDeviceProcAddr(gpu_.device, name));
    }

    VulkanGpu& gpu_;
    VulkanGpu::Target color_;
    VulkanGpu::Buffer vertices_;
    uint32_t vertexCount_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline depthPipeline_ = VK_NULL_HANDLE, litPipeline_ = VK_NULL_HANDLE;
    PFN_vkCmdBeginRendering beginRendering_ = find<PFN_vkCmdBeginRendering>("vkCmdBeginRenderingKHR");
    PFN_vkCmdEndRendering endRendering_ = find<PFN_vkCmdEndRendering>("vkCmdEndRenderingKHR");
    PFN_vkCmdPushDescriptorSetKHR pushDescriptors_ = find<PFN_vkCmdPushDescriptorSetKHR>("vkCmdPushDescriptorSetKHR");
};
