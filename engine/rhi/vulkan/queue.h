#pragma once

#include <myriad/rhi/vulkan/objects.h>

namespace myriad::rhi::vulkan {

/// Double-buffered submissions: one is recorded while the GPU executes the other. Each retains the resources of its
/// commands until they complete. Destroy it only when the GPU is idle.
class Queue {
public:
    struct Staged {
        VkBuffer buffer;
        VkDeviceSize offset;
    };

    explicit Queue(const Context& context);

    /// Returns the command buffer being recorded. Throws Error after a failed submission.
    VkCommandBuffer commands() const {
        check(failure_, "submitting to the GPU");
        return recording_->commands;
    }
    /// Copies `data` to the staging buffer. If that is full, it submits first, which changes commands().
    Staged stage(Bytes data);

    void retire(std::unique_ptr<Resource> resource) { recording_->retired.push_back(std::move(resource)); }
    size_t retiredCount() const { return recording_->retired.size() + inFlight_->retired.size(); }

    void beginLabel(const char* name);
    void endLabel();

    /// Returns the semaphore that the swapchain signals when its next image is available.
    VkSemaphore windowReady() const;
    /// Waits for the submission before this one. With `drawn`, the commands fill an image of the window: they wait for
    /// windowReady(), and signal `drawn`.
    void submit(VkSemaphore drawn = VK_NULL_HANDLE);
    void finish();

private:
    struct Submission {
        explicit Submission(const Context& context);

        Owned<VkCommandPool, &GladVulkanContext::DestroyCommandPool> pool;
        Owned<VkFence, &GladVulkanContext::DestroyFence> done;
        Semaphore windowReady;
        VkCommandBuffer commands = VK_NULL_HANDLE;
        VulkanBuffer staging;
        size_t staged = 0;
        std::vector<std::unique_ptr<Resource>> retired;
    };

    void require(VkResult result);
    void await(Submission& submission);
    void beginRecording();

    const Context& context_;
    const GladVulkanContext& vk_;
    std::unique_ptr<Submission> recording_, inFlight_;
    VkResult failure_ = VK_SUCCESS;
    std::vector<VkDebugUtilsLabelEXT> labels_; ///< The open ones.
};

} // namespace myriad::rhi::vulkan
