#pragma once

#include <myriad/rhi/vulkan/objects.h>

#include <deque>
#include <future>

namespace myriad::rhi::vulkan {

/// What Vulkan compiles into a pipeline, but the RHI takes from the pass and the draw. A dispatch has the defaults.
struct Variant {
    uint32_t colorCount = 0;
    std::array<VkFormat, profile::kColorTargets> colors{};
    VkFormat depth = VK_FORMAT_UNDEFINED;
    uint32_t samples = 1;
    Assembly assembly;

    bool operator==(const Variant&) const = default;
};

Variant makeVariant(const Pass& pass, const Assembly& assembly);

class VulkanPipeline final : public PipelineObject {
public:
    VulkanPipeline(const Context& context, const PipelineDesc& description);

    /// Starts compiling a variant that is new, on a thread of its own.
    std::shared_future<VkPipeline>& prepare(const Variant& variant);
    void bind(VkCommandBuffer commands, const Variant& variant);
    void bindResources(VkCommandBuffer commands, std::span<const Binding> bindings, SlotSet kept, Bytes push) const;

private:
    struct Compiled {
        explicit Compiled(const Context& context, const Variant& requested) : variant(requested), pipeline(context) {}

        Variant variant;
        Owned<VkPipeline, &GladVulkanContext::DestroyPipeline> pipeline;
        /// Declared last, so that its destructor waits before the other members are destroyed.
        std::shared_future<VkPipeline> ready;
    };

    VkPipelineBindPoint bindPoint() const;
    VkShaderStageFlags stages() const;
    VkPipeline compile(const Variant& variant) const;
    VkPipeline compileCompute(const VkPipelineShaderStageCreateInfo& shader) const;
    VkPipeline compileGraphics(std::span<const VkPipelineShaderStageCreateInfo> shaders, const Variant& variant) const;

    const Context& context_;
    Owned<VkDescriptorSetLayout, &GladVulkanContext::DestroyDescriptorSetLayout> setLayout_;
    Owned<VkPipelineLayout, &GladVulkanContext::DestroyPipelineLayout> layout_;
    /// Variants compile serially, so that all but the first hit the pipeline cache.
    Owned<VkPipelineCache, &GladVulkanContext::DestroyPipelineCache> cache_;
    mutable std::mutex compiling_;
    std::deque<Compiled> compiled_;
};

} // namespace myriad::rhi::vulkan
