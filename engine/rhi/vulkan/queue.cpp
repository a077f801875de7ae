#include <myriad/rhi/vulkan/queue.h>

#include <cstring>

namespace myriad::rhi::vulkan {

Queue::Submission::Submission(const Context& context)
    : pool(context), done(context), windowReady(context),
      staging(context, {"upload staging", 2 * Backend::kMaxTransferBytes}, VulkanBuffer::MemoryLocation::Upload) {
    const VkCommandPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = context.queueFamily};
    check(context.vk.CreateCommandPool(context.device, &poolInfo, nullptr, &pool.handle), "a command pool");
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool.handle, .commandBufferCount = 1};
    check(context.vk.AllocateCommandBuffers(context.device, &info, &commands), "a command buffer");
    const VkFenceCreateInfo fenceInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                      .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    check(context.vk.CreateFence(context.device, &fenceInfo, nullptr, &done.handle), "a fence");
}

Queue::Queue(const Context& context)
    : context_(context), vk_(context.vk), recording_(std::make_unique<Submission>(context)),
      inFlight_(std::make_unique<Submission>(context)) {
    beginRecording();
}

Queue::Staged Queue::stage(Bytes data) {
    check(failure_, "uploading to the GPU");
    constexpr size_t kAlignment = 16; // The largest texel.
    if (recording_->staged + data.size() > recording_->staging.desc.size)
        submit();
    const size_t offset = recording_->staged;
    std::memcpy(recording_->staging.mapped + offset, data.data(), data.size());
    recording_->staged += divideRoundingUp(data.size(), kAlignment) * kAlignment;
    return {getBufferHandle(recording_->staging), offset};
}

void Queue::beginLabel(const char* name) {
    if (!context_.hasLabels)
        return;
    labels_.push_back({.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name});
    vk_.CmdBeginDebugUtilsLabelEXT(commands(), &labels_.back());
}

void Queue::endLabel() {
    if (!context_.hasLabels)
        return;
    labels_.pop_back();
    vk_.CmdEndDebugUtilsLabelEXT(commands());
}

VkSemaphore Queue::windowReady() const {
    check(failure_, "the window");
    return recording_->windowReady.handle;
}

void Queue::submit(VkSemaphore drawn) {
    // Vulkan lets a label span command buffers, but Mesa 22 crashes on it. So they end here and begin again.
    for (size_t i = 0; i < labels_.size(); ++i)
        vk_.CmdEndDebugUtilsLabelEXT(commands());
    require(vk_.EndCommandBuffer(commands()));
    require(vk_.ResetFences(context_.device, 1, &recording_->done.handle));
    const VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = drawn ? 1U : 0U,
                            .pWaitSemaphores = &recording_->windowReady.handle,
                            .pWaitDstStageMask = &waiting,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &recording_->commands,
                            .signalSemaphoreCount = drawn ? 1U : 0U,
                            .pSignalSemaphores = &drawn};
    require(vk_.QueueSubmit(context_.queue, 1, &info, recording_->done.handle));
    std::swap(recording_, inFlight_);
    beginRecording();
}

void Queue::finish() {
    submit();
    await(*inFlight_);
}

// A failed submission leaves the queue unusable, so every later one fails the same way.
void Queue::require(VkResult result) {
    failure_ = result;
    check(result, "submitting to the GPU");
}

void Queue::await(Submission& submission) {
    require(vk_.WaitForFences(context_.device, 1, &submission.done.handle, VK_TRUE, UINT64_MAX));
    submission.retired.clear();
    submission.staged = 0;
}

void Queue::beginRecording() {
    await(*recording_);
    require(vk_.ResetCommandPool(context_.device, recording_->pool.handle, 0));
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    require(vk_.BeginCommandBuffer(commands(), &info));
    for (const VkDebugUtilsLabelEXT& label : labels_)
        vk_.CmdBeginDebugUtilsLabelEXT(commands(), &label);
}

} // namespace myriad::rhi::vulkan
