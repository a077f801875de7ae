#pragma once

#include <myriad/rhi/device.h>
#include <myriad/rhi/program.h>

#include <bitset>
#include <mutex>

// The interface that each graphics API implements. Validation, name matching and hazard tracking happen before a call
// reaches it.
namespace myriad::rhi {

/// The kinds of command that a barrier can protect. A kernel's uniform blocks are a separate kind, since most barriers
/// between two kernels need not invalidate the uniform cache.
enum Consumer : uint8_t { kTransfer, kIndirect, kCompute, kComputeUniforms, kDraw, kConsumerCount };
using Consumers = std::bitset<kConsumerCount>;

using SlotSet = std::bitset<profile::kBindings>;

struct PipelineObject : Object<PipelineDesc> {
    explicit PipelineObject(const PipelineDesc& description) : Object(description), program(description) {}
    Program program;
};

/// Validation messages, which drivers may report from threads of their own.
class MessageLog {
public:
    void add(std::string message) {
        const std::scoped_lock lock(mutex_);
        messages_.push_back(std::move(message));
    }
    std::vector<std::string> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(messages_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> messages_;
};

class Backend {
public:
    static constexpr size_t kMaxTransferBytes = size_t{8} << 20U; ///< For one write or read.
    static constexpr uint32_t kTimestamps = 1024;

    virtual ~Backend() = default;

    virtual std::unique_ptr<Object<BufferDesc>> create(const BufferDesc& desc) = 0;
    virtual std::unique_ptr<Object<TextureDesc>> create(const TextureDesc& desc) = 0;
    virtual std::unique_ptr<Object<SamplerDesc>> create(const SamplerDesc& desc) = 0;
    virtual std::unique_ptr<Object<PipelineDesc>> create(const PipelineDesc& desc) = 0;
    virtual void prepare(PipelineObject&, const Pass&, const Assembly&) {}
    /// Destroys `resource` once the commands recorded so far are done.
    virtual void retire(std::unique_ptr<Resource> resource) = 0;

    virtual void write(Object<BufferDesc>& buffer, size_t offset, Bytes data) = 0;
    virtual void write(Object<TextureDesc>& texture, const Region& region, Bytes texels) = 0;
    virtual void read(Object<BufferDesc>& buffer, size_t offset, std::span<std::byte> into) = 0;

    /// Makes subsequent commands of the kinds in `consumers` wait for all previous commands and see their writes.
    virtual void barrier(Consumers consumers) = 0;
    /// `bindings` are in the order of the program's slots, and every texture has a sampler. The slots in `kept` are
    /// unchanged since the previous call, which was for the same pipeline in the same pass.
    virtual void bind(PipelineObject& pipeline, std::span<const Binding> bindings, SlotSet kept, Bytes push) = 0;
    virtual void dispatch(uvec3 groups) = 0;
    virtual void dispatchIndirect(Object<BufferDesc>& groups, size_t offset) = 0;
    /// The pass's rows lie within `target`, which is one of its targets.
    virtual void beginPass(const Pass& pass, const TextureDesc& target) = 0;
    virtual void endPass() = 0;
    virtual void draw(const Geometry& geometry) = 0;

    virtual void beginLabel(const char* name) = 0;
    virtual void endLabel() = 0;
    virtual bool hasTimestamps() const = 0;
    virtual void writeTimestamp(uint32_t index) = 0;
    /// Returns the milliseconds between the completed timestamps `from` and `to`.
    virtual double elapsed(uint32_t from, uint32_t to) = 0;

    /// Submits, and waits for all previous submissions.
    virtual void submit() = 0;
    virtual void finish() = 0;
    /// Presents `image`, and submits.
    virtual void present(Object<TextureDesc>& image, bool vsync) = 0;

    virtual MessageLog& messages() = 0;

    virtual std::unique_ptr<Object<BufferDesc>> wrap(const BufferDesc& desc, NativeHandle buffer) = 0;
    virtual std::unique_ptr<Object<TextureDesc>> wrap(const TextureDesc& desc, const NativeTexture& texture) = 0;
    virtual Host native() = 0;
    virtual NativeHandle native(Object<BufferDesc>& buffer) = 0;
    virtual NativeTexture native(Object<TextureDesc>& texture) = 0;
    virtual NativeHandle native(Object<SamplerDesc>& sampler, Object<TextureDesc>& texture) = 0;
    /// Acquire the GPU from the host, and release it. A new backend has acquired it, and a submit follows each release.
    virtual void takeOver() = 0;
    virtual void handBack() = 0;

    size_t liveResources = 0;
    size_t liveBytes = 0;
};

/// An enumerated device. If it has no problem, `open` can be called once.
struct Adapter {
    DeviceInfo info;
    std::function<std::unique_ptr<Backend>()> open;
};

/// These throw Error where the API itself is missing.
std::vector<Adapter> findVulkanAdapters(const DeviceDesc& desc);
std::vector<Adapter> findGlAdapters(Api api, const DeviceDesc& desc);
Adapter adoptHost(const VulkanHost& host, const DeviceDesc& desc);
Adapter adoptHost(const GlHost& host, const DeviceDesc& desc);

struct OpenedDevice {
    DeviceInfo info;
    std::unique_ptr<Backend> backend;
};

/// Opens the best device that fits `desc` and can be opened. Throws Error, with each device's reason, if there is none.
OpenedDevice openBestDevice(const DeviceDesc& desc);
/// Opens the device of `desc.host`. Throws Error if it has a problem.
OpenedDevice openHostDevice(const DeviceDesc& desc);

} // namespace myriad::rhi
