#pragma once

#include <myriad/rhi/resources.h>

#include <array>
#include <bit>
#include <functional>
#include <variant>

// The types that a Device exchanges with its host, the engine that embeds it. None owns the objects that it references,
// and none needs a graphics header. See docs/library.md for the rules.
namespace myriad::rhi {

/// A Vulkan handle, or the name of a GL object.
class NativeHandle {
public:
    NativeHandle() = default;
    NativeHandle(uint32_t name) : bits_(name) {}
    template <class T>
    NativeHandle(T* handle) : bits_(std::bit_cast<uint64_t>(handle)) {}

    /// Returns the handle as `T`, for example as<VkBuffer>() or as<GLuint>().
    template <class T>
    T as() const {
        if constexpr (std::is_pointer_v<T>)
            return std::bit_cast<T>(bits_);
        else
            return static_cast<T>(bits_);
    }

private:
    uint64_t bits_ = 0;
};

/// An existing GL or GLES context to adopt. It must be current at every use of the Device.
struct GlHost {
    using Function = void (*)();
    /// The loader, such as eglGetProcAddress or glfwGetProcAddress.
    std::function<Function(const char*)> getProcAddress;
};

/// An existing Vulkan device to adopt. It must be version 1.2 or later, created with kExtensions and with the features
/// dynamicRendering, hostQueryReset and fragmentStoresAndAtomics.
struct VulkanHost {
    static constexpr std::array kExtensions{"VK_KHR_dynamic_rendering", "VK_KHR_push_descriptor"};

    NativeHandle instance, physicalDevice, device;
    NativeHandle queue; ///< A graphics and compute queue. The host and Myriad must not submit to it concurrently.
    uint32_t queueFamily = 0;
    bool samplerAnisotropy = false; ///< Whether the samplerAnisotropy feature is enabled.
};

using Host = std::variant<GlHost, VulkanHost>;

struct NativeTexture {
    NativeHandle texture; ///< A VkImage, or a GL texture name.
    NativeHandle view;    ///< Vulkan only: the VkImageView. For a depth format, it has only the depth aspect.
    /// Vulkan only: the VkImageLayout of the image at every handover. It must be readable by shaders.
    uint32_t layout = 0;
    uint32_t target = 0; ///< GL only, such as GL_TEXTURE_3D. Device::wrap derives it from the TextureDesc.
};

/// The binding location of one shader resource.
struct ShaderSlot {
    std::string name;
    BindingKind kind = BindingKind::UniformBuffer;
    uint32_t set = 0;
    uint32_t binding = 0;  ///< On GL: the binding point, or the texture or image unit.
    size_t blockBytes = 0; ///< The size of a uniform block, in bytes.
};

/// Returns the resources that `shader` uses, with their binding numbers in its SPIR-V and GLSL. It parses the shader,
/// so cache the result.
std::vector<ShaderSlot> slotsOf(const Shader& shader);

/// The objects that the host binds at `slot`: a buffer from offset 0, or a texture and its sampler.
struct NativeBinding {
    const ShaderSlot* slot = nullptr;
    NativeHandle buffer;
    size_t bytes = 0;
    NativeTexture texture;
    NativeHandle sampler;
};

} // namespace myriad::rhi
