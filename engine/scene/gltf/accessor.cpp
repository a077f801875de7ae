#include <myriad/scene/gltf/accessor.h>

#include <array>
#include <cstring>
#include <limits>
#include <string>

namespace myriad::gltf {
namespace {

/// Every element of an accessor that has no buffer view.
constexpr std::array<char, sizeof(mat4)> kZeros{};

/// No bytes stand behind the count of such an accessor, so it may exceed the size of the buffers by only this much.
constexpr size_t kMaxUnbackedElements = 1U << 20U;

size_t getComponentSize(int componentType) {
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return 4;
    default: throw Error("{} is not a component type", componentType);
    }
}

std::string getTypeName(int type) {
    switch (type) {
    case TINYGLTF_TYPE_SCALAR: return "SCALAR";
    case TINYGLTF_TYPE_MAT4: return "MAT4";
    default: return fmt::format("VEC{}", tinygltf::GetNumComponentsInType(type));
    }
}

bool isUnsigned(int componentType) {
    return componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

template <class T>
T loadUnaligned(const char* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

uint32_t loadIndex(const char* bytes, int componentType) {
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return loadUnaligned<uint8_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return loadUnaligned<uint16_t>(bytes);
    default: return loadUnaligned<uint32_t>(bytes);
    }
}

template <class Component>
vec4 loadVector(const char* bytes, int componentCount, bool normalized) {
    vec4 vector(0);
    for (int i = 0; i < componentCount; ++i)
        vector[i] = static_cast<float>(loadUnaligned<Component>(bytes + i * sizeof(Component)));
    // A signed type has one more value below zero than above, and both of the lowest stand for -1.
    return normalized ? glm::max(vector / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F) : vector;
}

} // namespace

Accessor::Accessor(const Document& document, int index, int type) {
    const tinygltf::Accessor& source = itemAt(document.model.accessors, index, "accessor");
    size_ = source.count;
    componentType_ = source.componentType;
    componentCount_ = tinygltf::GetNumComponentsInType(type);
    normalized_ = source.normalized;
    try {
        if (source.type != type)
            throw Error("its type must be {}", getTypeName(type));
        if (type == TINYGLTF_TYPE_MAT4 && componentType_ != TINYGLTF_COMPONENT_TYPE_FLOAT)
            throw Error("its matrices must be of floats");
        const size_t elementSize = getComponentSize(componentType_) * componentCount_;
        if (source.bufferView >= 0) {
            const std::string_view bytes = document.getViewBytes(source.bufferView);
            const size_t stride = document.model.bufferViews[source.bufferView].byteStride;
            dense_ = locate(bytes, source.byteOffset, size_, elementSize, stride == 0 ? elementSize : stride);
        } else if (size_ <= document.totalBufferBytes() + kMaxUnbackedElements) {
            dense_ = {.first = kZeros.data(), .stride = 0};
        } else {
            throw Error("it has {} elements and no buffer view", size_);
        }
        if (source.sparse.isSparse)
            locateSparse(document, source, elementSize);
    } catch (const Error& error) {
        throw Error("accessor {}: {}", index, error.what());
    }
}

Accessor::Elements Accessor::locate(std::string_view bytes, size_t offset, size_t count, size_t size, size_t stride) {
    if (stride < size)
        throw Error("a stride of {} is too small for elements of {} bytes", stride, size);
    // A count has 31 bits and a stride 8, so the product cannot overflow.
    if (offset > bytes.size() || (count > 0 && (count - 1) * stride + size > bytes.size() - offset))
        throw Error("it reaches past the end of its buffer view");
    return {.first = bytes.data() + offset, .stride = stride};
}

void Accessor::locateSparse(const Document& document, const tinygltf::Accessor& source, size_t elementSize) {
    const auto& sparse = source.sparse;
    sparseCount_ = sparse.count;
    sparseIndexType_ = sparse.indices.componentType;
    if (!isUnsigned(sparseIndexType_))
        throw Error("its sparse indices must be unsigned integers");
    const auto locatePacked = [&](const auto& part, size_t size) {
        return locate(document.getViewBytes(part.bufferView), part.byteOffset, sparseCount_, size, size);
    };
    sparseIndices_ = locatePacked(sparse.indices, getComponentSize(sparseIndexType_));
    sparseValues_ = locatePacked(sparse.values, elementSize);
    size_t lowestAllowed = 0;
    for (size_t i = 0; i < sparseCount_; ++i) {
        const size_t index = loadIndex(sparseIndices_[i], sparseIndexType_);
        if (index < lowestAllowed || index >= size_)
            throw Error("the sparse index {} is out of range or out of order", index);
        lowestAllowed = index + 1;
    }
}

const char* Accessor::bytesAt(size_t i) const {
    for (size_t low = 0, high = sparseCount_; low < high;) {
        const size_t middle = (low + high) / 2;
        const size_t replaced = loadIndex(sparseIndices_[middle], sparseIndexType_);
        if (replaced == i)
            return sparseValues_[middle];
        if (replaced < i)
            low = middle + 1;
        else
            high = middle;
    }
    return dense_[i];
}

bool Accessor::holdsIndices() const {
    return isUnsigned(componentType_);
}

vec4 Accessor::vectorAt(size_t i) const {
    const char* bytes = bytesAt(i);
    switch (componentType_) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return loadVector<int8_t>(bytes, componentCount_, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return loadVector<uint8_t>(bytes, componentCount_, normalized_);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return loadVector<int16_t>(bytes, componentCount_, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return loadVector<uint16_t>(bytes, componentCount_, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return loadVector<uint32_t>(bytes, componentCount_, normalized_);
    default: return loadVector<float>(bytes, componentCount_, false);
    }
}

mat4 Accessor::matrixAt(size_t i) const {
    return loadUnaligned<mat4>(bytesAt(i));
}

uint32_t Accessor::indexAt(size_t i) const {
    return loadIndex(bytesAt(i), componentType_);
}

} // namespace myriad::gltf
