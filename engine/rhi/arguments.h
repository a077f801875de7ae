#pragma once

#include <myriad/core/error.h>
#include <myriad/rhi/profile.h>
#include <myriad/rhi/resources.h>

#include <array>
#include <optional>
#include <ranges>

// The argument types of commands. None of them owns the resources that it references.
namespace myriad::rhi {

/// A view of the bytes of a trivially copyable value, or of a contiguous range of such values.
struct Bytes : std::span<const std::byte> {
    Bytes() = default;
    template <std::ranges::contiguous_range Range>
    Bytes(const Range& range) : std::span<const std::byte>(std::as_bytes(std::span(range))) {}
    template <class T>
    requires(std::is_trivially_copyable_v<T> && !std::ranges::range<T> && !std::is_pointer_v<T>) Bytes(const T& value)
        : Bytes(std::span(&value, 1)) {}
};

/// A resource and its name in the shader: the block name for a buffer, or the variable name for a texture or image.
struct Binding {
    Binding() = default;
    Binding(std::string_view block, const Buffer& storage) : name(block), buffer(storage.object()) {}
    /// Binds `texels` without a sampler, as a storage image or for texelFetch.
    Binding(std::string_view variable, const Texture& texels) : name(variable), texture(texels.object()) {}
    Binding(std::string_view variable, const Texture& texels, const Sampler& filter)
        : name(variable), texture(texels.object()), sampler(filter.object()) {}

    std::string_view name;
    Object<BufferDesc>* buffer = nullptr;
    Object<TextureDesc>* texture = nullptr;
    Object<SamplerDesc>* sampler = nullptr;
};

/// A fixed-capacity set of bindings that does not allocate. A shader uses only those that it declares, so one set can
/// serve several shaders.
class Bindings {
public:
    Bindings() = default;
    Bindings(std::initializer_list<Binding> list) { add(list); }

    friend Bindings operator+(Bindings sum, const Bindings& more) {
        sum.add(more.all());
        return sum;
    }
    std::span<const Binding> all() const { return {items_.data(), count_}; }

    void clear() { count_ = 0; }
    void add(std::span<const Binding> more) {
        MYRIAD_ASSERT(count_ + more.size() <= items_.size(), "a set holds at most {} bindings", items_.size());
        for (const Binding& binding : more)
            items_[count_++] = binding;
    }

private:
    std::array<Binding, 40> items_;
    size_t count_ = 0;
};

struct ByteRange {
    size_t offset = 0;
    size_t size = 0;
};

/// A box of texels within one mip level.
struct Region {
    uvec3 corner{0};
    uvec3 size{1};
    uint32_t level = 0;
};

struct Pass {
    std::array<const Texture*, profile::kColorTargets> colors{};
    const Texture* depth = nullptr;
    std::optional<vec4> clearColor; ///< Clears every color target. If unset, they keep their contents.
    bool clearDepth = false;        ///< Clears depth to 0, the far plane.
    uint32_t firstRow = 0;          ///< Clears and draws affect only the rows [firstRow, endRow).
    uint32_t endRow = ~0U;
};

/// Lines and points are one pixel wide. A vertex shader for points sets gl_PointSize to 1.
enum class Topology { Triangles, Lines, Points };

enum class Cull { None, Back, Front };

struct Assembly {
    Topology topology = Topology::Triangles;
    Cull cull = Cull::None;
    bool clockwise = false; ///< Front faces wind clockwise in the image.

    bool operator==(const Assembly&) const = default;
};

/// The arguments of one indirect draw.
struct DrawArguments {
    uint32_t indexCount = 0;
    uint32_t instanceCount = 0;
    uint32_t firstIndex = 0;
    uint32_t baseVertex = 0;
    uint32_t firstInstance = 0; ///< It is added to gl_InstanceIndex, and must be 0 without DeviceInfo::hasMultiDraw.
    std::array<uint32_t, 3> userData{}; ///< The draw ignores these words. A vertex stream can read them.
};

struct Geometry {
    std::array<const Buffer*, profile::kVertexStreams> streams{};
    const Buffer* indices = nullptr; ///< 32-bit indices. If null, `first` and `count` refer to vertices.
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t instances = 1;
    Assembly assembly;
    /// The byte offset into each stream. Offsets replace the base vertex and base instance, which OpenGL ES lacks.
    std::array<size_t, profile::kVertexStreams> offsets{};
    /// If it is set, `first`, `count` and `instances` are read from the DrawArguments at byte `argumentsOffset` of this
    /// buffer. It requires `indices`.
    const Buffer* arguments = nullptr;
    size_t argumentsOffset = 0;
    /// The number of consecutive DrawArguments to draw. More than one requires DeviceInfo::hasMultiDraw.
    uint32_t drawCount = 1;
};

} // namespace myriad::rhi
