#pragma once

#include <myriad/scene/gltf/document.h>

#include <string_view>

namespace myriad::gltf {

/// An array in one of a Document's buffers, read in place whatever its layout: interleaved, quantized or sparse.
class Accessor {
public:
    /// Throws Error unless the elements are of `type`, a TINYGLTF_TYPE, and all lie inside their buffers.
    Accessor(const Document& document, int index, int type);

    size_t size() const { return size_; }
    bool holdsIndices() const;

    /// Components that the type lacks are 0.
    vec4 vectorAt(size_t i) const;

    /// Only for MAT4, which is always of floats.
    mat4 matrixAt(size_t i) const;

    /// Only where holdsIndices().
    uint32_t indexAt(size_t i) const;

private:
    struct Elements {
        const char* first = nullptr;
        size_t stride = 0;

        const char* operator[](size_t i) const { return first + i * stride; }
    };

    static Elements locate(std::string_view bytes, size_t offset, size_t count, size_t size, size_t stride);
    void locateSparse(const Document& document, const tinygltf::Accessor& source, size_t elementSize);
    const char* bytesAt(size_t i) const;

    size_t size_ = 0;
    int componentType_ = 0;
    int componentCount_ = 0;
    bool normalized_ = false;
    Elements dense_;

    size_t sparseCount_ = 0;
    int sparseIndexType_ = 0;
    Elements sparseIndices_; ///< Increasing. They name the elements that sparseValues_ replace.
    Elements sparseValues_;
};

} // namespace myriad::gltf
