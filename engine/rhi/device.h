#pragma once

#include <myriad/core/image.h>
#include <myriad/platform/surface.h>
#include <myriad/rhi/arguments.h>
#include <myriad/rhi/host.h>

#include <functional>

/// One interface to Vulkan, OpenGL and OpenGL ES. Its conventions hold on all three:
///
/// - Clip space is Vulkan's: +Y points down the image, and depth runs from 0 to 1. Z is reversed, so 1 is near.
/// - Images are stored top row first, and gl_FragCoord and texture coordinates start at the top left.
/// - The APIs take a `flat` output from different corners of a triangle, so it must be the same at all three.
/// - Commands take effect in the order that they are recorded, and callers write no barriers. Only the draws of one
///   pass do not see each other's writes to storage buffers.
/// - Nothing past profile.h is accepted. Limits and device failures throw Error; misuse asserts.
/// - A Device and all that it makes belong to the thread that opened it.
namespace myriad::rhi {

enum class Api { Vulkan, Gl, Gles };
inline constexpr std::array kApis{Api::Vulkan, Api::Gl, Api::Gles};

/// Returns the name of `api`: "vulkan", "gl" or "gles".
std::string_view nameOf(Api api);

/// The device kinds, in decreasing order of preference.
enum class DeviceKind { Discrete, Integrated, Software };

struct DeviceInfo {
    Api api = Api::Vulkan;
    uint32_t index = 0; ///< The index among the devices of `api`.
    std::string name;
    std::string version;
    DeviceKind kind = DeviceKind::Integrated;
    std::string problem;    ///< Why the device is unusable, or empty if it is usable.
    std::string passedOver; ///< For a selected device, the fallback reason: why a preferred device or API was unusable.
    /// True if the driver resets the GPU after a timeout of about 0.5 s. Split a heavy frame into several submissions.
    bool needsShortSubmissions = false;
    uint32_t maxTextureSide = 0; ///< The maximum width and height of a 2D texture, in texels.
    /// True if a Geometry can have several indirect draws, each with a first instance. Only Vulkan offers it.
    bool hasMultiDraw = false;
};

/// Returns the devices of all APIs. An API without devices gives one entry with an empty `name` and the reason in
/// `problem`.
std::vector<DeviceInfo> listDevices();

/// Selects a device. If `api` or `index` is unset, hardware is preferred to software, then APIs in the order of kApis.
struct DeviceDesc {
    std::optional<Api> api;
    std::optional<uint32_t> index;
    bool validate = false; ///< Enables Vulkan's validation layer with synchronization checks, or GL's debug output.
    /// Emulates the minimum supported device: the profile's API version, no optional extensions, and short submissions.
    bool minimal = false;
    platform::Surface* window = nullptr; ///< The target of Device::present. It must outlive the Device.
    /// Adopts the device or context of a host engine, which must outlive the Device. The host is then responsible for
    /// validation and the window.
    std::optional<Host> host;
};

struct Timing {
    std::string_view name;
    uint32_t depth = 0; ///< The number of enclosing scopes.
    double milliseconds = 0;
};

struct DeviceState;

/// Records GPU commands. They start executing no later than the next Device::submit.
class Commands {
public:
    /// The deleter of Scope, which ends the scope.
    struct EndScope {
        void operator()(DeviceState* state) const;
    };
    using Scope = std::unique_ptr<DeviceState, EndScope>;

    explicit Commands(DeviceState& state) : state_(state) {}

    /// Uploads `data` to `buffer` at byte `offset`. `data` is copied immediately, so the caller may reuse it. Its size
    /// and `offset` must be multiples of 4.
    void write(const Buffer& buffer, Bytes data, size_t offset = 0);
    /// Uploads the non-overlapping `ranges` of `mirror` to the same offsets in `buffer`, with a single barrier.
    void writeRanges(const Buffer& buffer, Bytes mirror, std::span<const ByteRange> ranges);
    /// Replaces the mip level `level` of `texture` with the tightly packed `texels`.
    void write(const Texture& texture, Bytes texels, uint32_t level = 0);
    /// Replaces `region` of `texture` with `texels`.
    void write(const Texture& texture, Bytes texels, const Region& region);
    void fill(const Buffer& buffer, uint32_t word);

    /// Dispatches enough workgroups to cover `threads` invocations. `push` holds the push constants.
    void dispatch(const Pipeline& pipeline, const Bindings& bindings, uvec3 threads, Bytes push = {});
    void dispatch(const Pipeline& pipeline, const Bindings& bindings, uint32_t threads, Bytes push = {}) {
        dispatch(pipeline, bindings, uvec3(threads, 1, 1), push);
    }
    /// Dispatches with the three workgroup counts stored in `groups` at byte `offset`.
    void dispatchIndirect(const Pipeline& pipeline, const Bindings& bindings, const Buffer& groups, size_t offset,
                          Bytes push = {});
    /// Promises that the next dispatch needs no barrier after the previous one: it has the same pipeline and the same
    /// storage, reads nothing that the previous one writes, and writes other elements. The two can then overlap.
    void overlapNextDispatch();

    /// Begin and end a render pass. Between them, only draws may be recorded and no resource may be created.
    void beginPass(const Pass& pass);
    void endPass();
    /// Draws each of `geometries` with the same state, which costs far less than one call per geometry.
    void draw(const Pipeline& pipeline, const Bindings& bindings, std::span<const Geometry> geometries,
              Bytes push = {});
    void draw(const Pipeline& pipeline, const Bindings& bindings, const Geometry& geometry, Bytes push = {}) {
        draw(pipeline, bindings, std::span(&geometry, 1), push);
    }

    /// Labels the commands until the returned Scope is destroyed, for debuggers and Device::takeTimings. `name` must be
    /// a string literal.
    [[nodiscard]] Scope scope(const char* name);

private:
    DeviceState& state_;
};

class Device {
public:
    explicit Device(const DeviceDesc& desc = {});
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const DeviceInfo& info() const;

    Buffer createBuffer(const BufferDesc& desc);
    /// Creates a buffer that is initialized with `contents`.
    Buffer createBuffer(const std::string& name, Bytes contents);
    Texture createTexture(const TextureDesc& desc);
    Sampler createSampler(const SamplerDesc& desc);
    /// Validates the shaders of `desc` against the profile. The driver compiles them asynchronously or at first use, so
    /// create all of a frame's pipelines before using any. Pipelines are cached, so repeated calls are cheap.
    Pipeline createPipeline(const PipelineDesc& desc);
    /// Starts compiling the graphics `pipeline` for `targets` and `assembly`, on backends that would otherwise wait for
    /// the first draw.
    void prepare(const Pipeline& pipeline, const Pass& targets, const Assembly& assembly);

    Commands& commands() { return commands_; }
    /// Submits the recorded commands and waits for the previous submission, so that at most two are in flight.
    void submit();
    /// Submits, and waits until the GPU has completed all commands.
    void finish();
    /// Submits, and presents the Rgba8 render target `image`, stretched to the window's size.
    void present(const Texture& image, bool vsync = true);

    /// Reads `buffer` from byte `offset` into `into`. All `read` overloads wait for the recorded commands.
    void read(const Buffer& buffer, std::span<std::byte> into, size_t offset = 0);
    template <class T>
    std::vector<T> read(const Buffer& buffer, size_t count, size_t offset = 0) {
        std::vector<T> values(count);
        read(buffer, std::as_writable_bytes(std::span(values)), offset);
        return values;
    }
    /// Returns mip level 0 of `texture` as a shader would fetch it. `texture` must be 2D and have a non-integer format.
    Image read(const Texture& texture);

    /// Enables timing of the scopes nested less than `levels` deep. The default is 0, since each timer has a small GPU
    /// cost.
    void timeScopes(uint32_t levels);
    /// Returns the timed scopes that the GPU has completed since the last call, in the order in which they ended.
    std::vector<Timing> takeTimings();

    /// Returns the validation messages reported since the last call.
    std::vector<std::string> takeMessages();

    /// Returns the total size of all buffers and textures, in bytes.
    size_t memoryBytes() const;

    /// Wrap a host's `buffer` or `texture`, described by `desc`, without taking ownership. Describe any depth format as
    /// Depth32Float; only a true Depth32Float texture can be a render target.
    Buffer wrap(const BufferDesc& desc, NativeHandle buffer);
    Texture wrap(const TextureDesc& desc, const NativeTexture& texture);

    /// Return the native handles of the device, `buffer` or `texture`, for the host's API calls.
    Host native() const;
    NativeHandle native(const Buffer& buffer) const;
    NativeTexture native(const Texture& texture) const;
    /// Returns a native binding for each of `slots` that `bindings` names. The host binds the other slots itself.
    std::vector<NativeBinding> native(std::span<const ShaderSlot> slots, const Bindings& bindings) const;

    /// Submits, and releases the GPU to the host: its subsequent commands see Myriad's writes, and its GL state is
    /// restored. The next call that creates, records, submits or reads acquires the GPU again, and sees what the host
    /// has submitted by then.
    void handBack();

private:
    std::unique_ptr<DeviceState> state_;
    Commands commands_;
};

} // namespace myriad::rhi
