#pragma once

#include <myriad/core/math.h>
#include <myriad/rhi/shader.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

// A Device's resources and their descriptors. A resource's `name` appears in error messages and GPU debuggers.
namespace myriad::rhi {

/// A buffer supports every usage: storage, uniform, vertex, index and indirect. Its initial content is undefined.
struct BufferDesc {
    std::string name;
    size_t size = 0; ///< In bytes. It must be a multiple of 4.
};

/// Compute shaders can write every format except Rg32Uint, Rg16Float, sRGB and depth.
enum class Format {
    Rgba8,
    Rgba8Srgb,
    Rgba16Float,
    Rgba32Float,
    R32Float,
    Depth32Float,
    R32Uint,
    Rg32Uint,
    Rgba32Uint,
    Rg16Float
};

constexpr bool holdsIntegers(Format format) {
    return format == Format::R32Uint || format == Format::Rg32Uint || format == Format::Rgba32Uint;
}

constexpr size_t bytesPerTexel(Format format) {
    if (format == Format::Rgba32Float || format == Format::Rgba32Uint)
        return 16;
    return format == Format::Rgba16Float || format == Format::Rg32Uint ? 8 : 4;
}

/// What writes a texture. Shaders can sample every kind, and a Compute texture also accepts uploads.
enum class Source { Upload, Render, Compute };

struct TextureDesc {
    std::string name;
    Format format = Format::Rgba8;
    uvec2 size{1};
    uint32_t depth = 0; ///< 0 for a 2D texture, or the depth of a 3D texture.
    uint32_t levels = 1;
    Source source = Source::Upload;
    uint32_t samples = 1; ///< A render target's MSAA sample count. Every device supports 4. Read it as a sampler2DMS.

    uvec3 levelSize(uint32_t level) const { return glm::max(uvec3(size, depth) >> level, 1U); }
};

enum class Filter { Nearest, Linear };
enum class Wrap { Repeat, Mirror, Clamp };

struct SamplerDesc {
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear; ///< Within a level and between levels.
    Wrap wrapU = Wrap::Clamp;
    Wrap wrapV = Wrap::Clamp;
    uint32_t anisotropy = 1; ///< At most 16; a software device, or one without anisotropic filtering, uses 1.
    bool mipmapped = true;   ///< If false, only level 0 is sampled.

    auto operator<=>(const SamplerDesc&) const = default; // NOLINT(modernize-use-nullptr): a false positive.
};

/// The value for a shader's `layout(constant_id = N) const uint name`.
struct Constant {
    std::string name;
    uint32_t value = 0;

    bool operator==(const Constant&) const = default;
};

enum class AttributeType { Float2, Float3, Float4, Snorm16x4, Unorm16x4, Unorm8x4 };

struct Attribute {
    AttributeType type = AttributeType::Float3;
    uint32_t stream = 0;
    uint32_t offset = 0;

    bool operator==(const Attribute&) const = default;
};

enum class DepthTest {
    Off,
    Nearer,  ///< Passes fragments at least as near as the stored depth, and writes depth.
    InFront, ///< The same test, with depth writes disabled.
    Equal,   ///< For shading after a depth prepass. Depth writes are disabled.
};

/// Targets with 32-bit channels do not support blending.
enum class Blend {
    Off,
    Over,     ///< The output is premultiplied by its alpha. With an alpha of 0 it is added.
    Multiply, ///< Preserves the target's alpha.
};

/// Set `compute`, or `vertex` and the fields below it. Bindings, group sizes and target formats are not declared:
/// they come from the shaders and the pass.
struct PipelineDesc {
    const Shader* compute = nullptr;
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr; ///< Null for a depth-only pipeline.
    std::vector<Constant> constants;
    std::vector<Attribute> attributes;      ///< In the order of their locations.
    std::vector<uint32_t> strides;          ///< Each stream's stride in bytes. With 0, all vertices read one element.
    std::optional<uint32_t> instanceStream; ///< The index of the stream that advances per instance.
    DepthTest depthTest = DepthTest::Off;
    Blend blend = Blend::Off;

    bool operator==(const PipelineDesc&) const = default;
};

/// The descriptor type of a shader's binding.
enum class BindingKind { UniformBuffer, StorageBuffer, Sampled, Image };

class Backend;

/// The base of a backend's objects.
struct Resource {
    virtual ~Resource() = default;

    Backend* backend = nullptr;
    size_t bytes = 0;
    uint64_t lastUse = 0; ///< A logical timestamp of the barrier tracker.
    uint64_t lastWrite = 0;
    bool shared = false; ///< The Device caches it, and Handles with equal descriptors share it.
};

template <class Desc>
struct Object : Resource {
    explicit Object(Desc description) : desc(std::move(description)) {}
    Desc desc;
};

struct Retire {
    void operator()(Resource* resource) const;
};

/// A move-only owner. It may be destroyed at any time before its Device: deletion is deferred until the GPU has
/// finished using the object.
template <class Desc>
class Handle {
public:
    Handle() = default;
    explicit Handle(Object<Desc>* object) : object_(object) {}

    explicit operator bool() const { return object_ != nullptr; }
    const Desc& desc() const { return object_->desc; }
    size_t bytes() const { return object_ ? object_->bytes : 0; }
    /// Returns a timestamp that increases with each recorded command that may write to the object.
    uint64_t lastWrite() const { return object_->lastWrite; }
    Object<Desc>* object() const { return object_.get(); }

private:
    std::unique_ptr<Object<Desc>, Retire> object_;
};

using Buffer = Handle<BufferDesc>;
using Texture = Handle<TextureDesc>;
using Sampler = Handle<SamplerDesc>;
using Pipeline = Handle<PipelineDesc>;

} // namespace myriad::rhi
