// Turns the RHI's commands into Vulkan's.
#include <myriad/rhi/vulkan/pipeline.h>
#include <myriad/rhi/vulkan/queue.h>
#include <myriad/rhi/vulkan/swapchain.h>

#include <cstring>

namespace myriad::rhi::vulkan {
namespace {

constexpr VkAccessFlags kAnyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

/// The destination stages and accesses of a barrier.
struct BarrierScope {
    VkPipelineStageFlags stages = 0;
    VkAccessFlags access = 0;
};

BarrierScope getBarrierScope(Consumer consumer) {
    switch (consumer) {
    case kTransfer: return {VK_PIPELINE_STAGE_TRANSFER_BIT, kAnyAccess};
    case kIndirect: return {VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
    case kCompute:
        return {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    case kComputeUniforms: return {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_UNIFORM_READ_BIT};
    case kDraw: return {VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, kAnyAccess};
    case kConsumerCount: break;
    }
    return {};
}

class VulkanBackend final : public Backend {
public:
    VulkanBackend(std::shared_ptr<Instance> instance, VkPhysicalDevice physical)
        : context_(std::move(instance), physical), vk_(context_.vk), timestamps_(context_),
          readback_(context_, {"readback staging", kMaxTransferBytes}, VulkanBuffer::MemoryLocation::Readback),
          queue_(context_) {
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = kTimestamps};
        check(vk_.CreateQueryPool(context_.device, &info, nullptr, &timestamps_.handle), "GPU timers");
        vk_.ResetQueryPool(context_.device, timestamps_.handle, 0, kTimestamps);
        if (platform::Surface* window = context_.instance->desc.window)
            swapchain_.emplace(context_, *window);
        if (context_.adopted)
            VulkanBackend::takeOver();
    }
    VulkanBackend(const VulkanBackend&) = delete;
    VulkanBackend& operator=(const VulkanBackend&) = delete;
    ~VulkanBackend() override { vk_.QueueWaitIdle(context_.queue); }

    std::unique_ptr<Object<BufferDesc>> create(const BufferDesc& desc) override {
        requireAllocation(desc.name);
        return std::make_unique<VulkanBuffer>(context_, desc, VulkanBuffer::MemoryLocation::Gpu);
    }
    std::unique_ptr<Object<TextureDesc>> create(const TextureDesc& desc) override {
        requireAllocation(desc.name);
        auto texture = std::make_unique<VulkanTexture>(context_, desc);
        transition(texture->image.handle, texture->getSubresourceRange(), VK_IMAGE_LAYOUT_UNDEFINED,
                   texture->getDefaultLayout());
        return texture;
    }
    std::unique_ptr<Object<SamplerDesc>> create(const SamplerDesc& desc) override {
        return std::make_unique<VulkanSampler>(context_, desc);
    }
    std::unique_ptr<Object<PipelineDesc>> create(const PipelineDesc& desc) override {
        return std::make_unique<VulkanPipeline>(context_, desc);
    }
    void prepare(PipelineObject& pipeline, const Pass& pass, const Assembly& assembly) override {
        static_cast<VulkanPipeline&>(pipeline).prepare(makeVariant(pass, assembly));
    }
    void retire(std::unique_ptr<Resource> resource) override { queue_.retire(std::move(resource)); }

    void write(Object<BufferDesc>& buffer, size_t offset, Bytes data) override {
        const Queue::Staged staged = queue_.stage(data);
        const VkBufferCopy copy{staged.offset, offset, data.size()};
        vk_.CmdCopyBuffer(commands(), staged.buffer, getBufferHandle(buffer), 1, &copy);
    }

    void write(Object<TextureDesc>& object, const Region& region, Bytes texels) override {
        const ivec3 corner(region.corner);
        const VulkanTexture& texture = asVulkanTexture(object);
        const Queue::Staged staged = queue_.stage(texels);
        const VkBufferImageCopy copy{.bufferOffset = staged.offset,
                                     .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, region.level, 0, 1},
                                     .imageOffset = {corner.x, corner.y, corner.z},
                                     .imageExtent = {region.size.x, region.size.y, region.size.z}};
        const VkImageSubresourceRange level{VK_IMAGE_ASPECT_COLOR_BIT, region.level, 1, 0, 1};
        transition(texture.image.handle, level, texture.getDefaultLayout(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vk_.CmdCopyBufferToImage(commands(), staged.buffer, texture.image.handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                 1, &copy);
        transition(texture.image.handle, level, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, texture.getDefaultLayout());
    }

    void read(Object<BufferDesc>& buffer, size_t offset, std::span<std::byte> into) override {
        const VkBufferCopy copy{offset, 0, into.size()};
        vk_.CmdCopyBuffer(commands(), getBufferHandle(buffer), getBufferHandle(readback_), 1, &copy);
        barrierBefore(VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT);
        finish();
        std::memcpy(into.data(), readback_.mapped, into.size());
    }

    void barrier(Consumers consumers) override {
        BarrierScope all;
        for (size_t consumer = 0; consumer < kConsumerCount; ++consumer) {
            const BarrierScope work =
                consumers[consumer] ? getBarrierScope(static_cast<Consumer>(consumer)) : BarrierScope();
            all.stages |= work.stages;
            all.access |= work.access;
        }
        barrierBefore(all.stages, all.access);
    }

    void bind(PipelineObject& pipeline, std::span<const Binding> bindings, SlotSet kept, Bytes push) override {
        pipeline_ = static_cast<VulkanPipeline*>(&pipeline);
        pipeline_->bindResources(commands(), bindings, kept, push);
        if (pipeline.program.isCompute())
            pipeline_->bind(commands(), {});
    }
    void dispatch(uvec3 groups) override { vk_.CmdDispatch(commands(), groups.x, groups.y, groups.z); }
    void dispatchIndirect(Object<BufferDesc>& groups, size_t offset) override {
        vk_.CmdDispatchIndirect(commands(), getBufferHandle(groups), offset);
    }

    void beginPass(const Pass& pass, const TextureDesc& target) override {
        const uvec2 size = target.size;
        const bool allRows = pass.endRow - pass.firstRow == size.y;
        variant_ = makeVariant(pass, {});
        std::array<VkRenderingAttachmentInfoKHR, profile::kColorTargets> colors{};
        const vec4 clear = pass.clearColor.value_or(vec4(0));
        for (uint32_t i = 0; i < variant_.colorCount; ++i) {
            colors[i] = attach(*pass.colors[i], pass.clearColor.has_value(), allRows);
            colors[i].clearValue.color = {{clear.r, clear.g, clear.b, clear.a}};
        }
        VkRenderingAttachmentInfoKHR depth{};
        if (pass.depth)
            depth = attach(*pass.depth, pass.clearDepth, allRows);
        const VkRenderingInfoKHR info{
            .sType = VK_STRUCTURE_TYPE_RENDERING_INFO_KHR,
            .renderArea = {{0, static_cast<int>(pass.firstRow)}, {size.x, pass.endRow - pass.firstRow}},
            .layerCount = 1,
            .colorAttachmentCount = variant_.colorCount,
            .pColorAttachments = colors.data(),
            .pDepthAttachment = pass.depth ? &depth : nullptr};
        vk_.CmdBeginRenderingKHR(commands(), &info);
        const VkViewport viewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1};
        vk_.CmdSetViewport(commands(), 0, 1, &viewport);
        vk_.CmdSetScissor(commands(), 0, 1, &info.renderArea);
    }

    void endPass() override {
        vk_.CmdEndRenderingKHR(commands());
        for (const VulkanTexture* target : targets_)
            transition(target->image.handle, target->getSubresourceRange(), target->getAttachmentLayout(),
                       target->getDefaultLayout());
        targets_.clear();
        drawing_ = nullptr;
        indices_ = nullptr;
    }

    void draw(const Geometry& geometry) override {
        if (drawing_ != pipeline_ || variant_.assembly != geometry.assembly) {
            variant_.assembly = geometry.assembly;
            pipeline_->bind(commands(), variant_);
            drawing_ = pipeline_;
        }
        const auto count = static_cast<uint32_t>(pipeline_->desc.strides.size());
        std::array<VkBuffer, profile::kVertexStreams> streams{};
        std::array<VkDeviceSize, profile::kVertexStreams> offsets{};
        for (uint32_t i = 0; i < count; ++i) {
            streams[i] = getBufferHandle(*geometry.streams[i]->object());
            offsets[i] = geometry.offsets[i];
        }
        if (count > 0)
            vk_.CmdBindVertexBuffers(commands(), 0, count, streams.data(), offsets.data());
        if (!geometry.indices)
            return vk_.CmdDraw(commands(), geometry.count, geometry.instances, geometry.first, 0);
        if (std::exchange(indices_, geometry.indices->object()) != geometry.indices->object())
            vk_.CmdBindIndexBuffer(commands(), getBufferHandle(*geometry.indices->object()), 0, VK_INDEX_TYPE_UINT32);
        if (geometry.arguments)
            return vk_.CmdDrawIndexedIndirect(commands(), getBufferHandle(*geometry.arguments->object()),
                                              geometry.argumentsOffset, geometry.drawCount, sizeof(DrawArguments));
        vk_.CmdDrawIndexed(commands(), geometry.count, geometry.instances, geometry.first, 0, 0);
    }

    void beginLabel(const char* name) override { queue_.beginLabel(name); }
    void endLabel() override { queue_.endLabel(); }

    bool hasTimestamps() const override { return context_.timestampBits > 0; }
    void writeTimestamp(uint32_t index) override {
        vk_.CmdWriteTimestamp(commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.handle, index);
    }
    double elapsed(uint32_t from, uint32_t to) override {
        const uint64_t validBits = ~uint64_t{0} >> (64 - context_.timestampBits);
        const uint64_t ticks = (takeTimestamp(to) - takeTimestamp(from)) & validBits;
        return static_cast<double>(ticks) * context_.limits.timestampPeriod * 1e-6;
    }

    void submit() override { queue_.submit(); }
    void finish() override { queue_.finish(); }

    void present(Object<TextureDesc>& object, bool vsync) override {
        const std::optional<Swapchain::Target> target = swapchain_->acquire(queue_.windowReady(), vsync);
        if (!target)
            return submit();
        const VulkanTexture& source = asVulkanTexture(object);
        const VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        const ivec2 from(source.desc.size);
        const ivec2 to(target->size.width, target->size.height);
        const VkImageBlit blit{layer, {{}, {from.x, from.y, 1}}, layer, {{}, {to.x, to.y, 1}}};
        const VkImageSubresourceRange all = source.getSubresourceRange();
        transition(source.image.handle, all, source.getDefaultLayout(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        transition(target->image, all, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vk_.CmdBlitImage(commands(), source.image.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target->image,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_LINEAR);
        transition(target->image, all, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        transition(source.image.handle, all, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, source.getDefaultLayout());
        queue_.submit(target->drawn);
        swapchain_->present();
    }

    MessageLog& messages() override { return context_.instance->messages; }

    std::unique_ptr<Object<BufferDesc>> wrap(const BufferDesc& desc, NativeHandle buffer) override {
        return std::make_unique<VulkanBuffer>(context_, desc, buffer);
    }
    std::unique_ptr<Object<TextureDesc>> wrap(const TextureDesc& desc, const NativeTexture& texture) override {
        return std::make_unique<VulkanTexture>(context_, desc, texture);
    }
    Host native() override {
        return VulkanHost{context_.instance->handle, context_.physical,
                          context_.device,           context_.queue,
                          context_.queueFamily,      context_.features.samplerAnisotropy != VK_FALSE};
    }
    NativeHandle native(Object<BufferDesc>& buffer) override { return getBufferHandle(buffer); }
    NativeTexture native(Object<TextureDesc>& object) override {
        const VulkanTexture& texture = asVulkanTexture(object);
        return {texture.image.handle, texture.view.handle, texture.getDefaultLayout()};
    }
    NativeHandle native(Object<SamplerDesc>& sampler, Object<TextureDesc>&) override {
        return static_cast<VulkanSampler&>(sampler).sampler.handle;
    }

    // A barrier orders all that its queue is given before and after it, in any command buffer. So no semaphore is
    // needed.
    void takeOver() override { barrierBefore(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT); }
    void handBack() override { barrierBefore(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT); }

private:
    VkCommandBuffer commands() const { return queue_.commands(); }

    /// Each resource has an allocation of its own, and passing the device's limit on those is undefined.
    void requireAllocation(const std::string& name) const {
        constexpr size_t kOwn = 3; // The staging buffers.
        if (kOwn + liveResources + queue_.retiredCount() >= context_.limits.maxMemoryAllocationCount)
            throw Error("{}: this device allows only {} buffers and textures", name,
                        context_.limits.maxMemoryAllocationCount);
    }

    void barrierBefore(VkPipelineStageFlags stages, VkAccessFlags access = kAnyAccess) {
        const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = access};
        vk_.CmdPipelineBarrier(commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stages, 0, 1, &barrier, 0, nullptr, 0,
                               nullptr);
    }

    void transition(VkImage image, VkImageSubresourceRange levels, VkImageLayout from, VkImageLayout to) {
        const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                           .dstAccessMask = kAnyAccess,
                                           .oldLayout = from,
                                           .newLayout = to,
                                           .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .image = image,
                                           .subresourceRange = levels};
        vk_.CmdPipelineBarrier(commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                               nullptr, 0, nullptr, 1, &barrier);
    }

    /// A target that is cleared whole comes from the undefined layout, which lets the driver drop what it held.
    VkRenderingAttachmentInfoKHR attach(const Texture& target, bool clear, bool allRows) {
        const VulkanTexture& texture = asVulkanTexture(*target.object());
        transition(texture.image.handle, texture.getSubresourceRange(),
                   clear && allRows ? VK_IMAGE_LAYOUT_UNDEFINED : texture.getDefaultLayout(),
                   texture.getAttachmentLayout());
        targets_.push_back(&texture);
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO_KHR,
                .imageView = texture.view.handle,
                .imageLayout = texture.getAttachmentLayout(),
                .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    }

    /// Reads a timestamp, and frees its query for the next write.
    uint64_t takeTimestamp(uint32_t index) const {
        uint64_t ticks = 0;
        check(vk_.GetQueryPoolResults(context_.device, timestamps_.handle, index, 1, sizeof(ticks), &ticks,
                                      sizeof(ticks), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
              "GPU timers");
        vk_.ResetQueryPool(context_.device, timestamps_.handle, index, 1);
        return ticks;
    }

    Context context_;
    const GladVulkanContext& vk_;
    Owned<VkQueryPool, &GladVulkanContext::DestroyQueryPool> timestamps_;
    VulkanBuffer readback_;
    Queue queue_;
    std::vector<const VulkanTexture*> targets_; ///< The attachments of the current pass.
    Variant variant_;
    VulkanPipeline* pipeline_ = nullptr; ///< The pipeline whose resources are bound.
    VulkanPipeline* drawing_ = nullptr;  ///< The pipeline of the last draw in this pass.
    const Resource* indices_ = nullptr;  ///< Bound in this pass.
    std::optional<Swapchain> swapchain_;
};

} // namespace

std::unique_ptr<Backend> makeBackend(std::shared_ptr<Instance> instance, VkPhysicalDevice physical) {
    return std::make_unique<VulkanBackend>(std::move(instance), physical);
}

} // namespace myriad::rhi::vulkan
