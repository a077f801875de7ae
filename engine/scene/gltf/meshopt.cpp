#include <myriad/scene/gltf/compression.h>

#include <myriad/scene/gltf/extensions.h>

#include <meshoptimizer.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace myriad::gltf {
namespace {

/// meshoptimizer asserts these rules of the extension.
void requireLayout(bool suits, std::string_view what) {
    if (!suits)
        throw Error("its count or stride does not suit {}", what);
}

decltype(&meshopt_decodeVertexBuffer) selectDecoder(std::string_view mode, size_t count, size_t stride) {
    if (mode == "ATTRIBUTES") {
        requireLayout(stride > 0 && stride % 4 == 0 && stride <= 256, mode);
        return meshopt_decodeVertexBuffer;
    }
    if (mode == "TRIANGLES") {
        requireLayout((stride == 2 || stride == 4) && count % 3 == 0, mode);
        return meshopt_decodeIndexBuffer;
    }
    if (mode == "INDICES") {
        requireLayout(stride == 2 || stride == 4, mode);
        return meshopt_decodeIndexSequence;
    }
    throw Error("\"{}\" is not a meshopt mode", mode);
}

void undoFilter(std::string_view filter, std::string& bytes, size_t count, size_t stride) {
    if (filter == "OCTAHEDRAL") {
        requireLayout(stride == 4 || stride == 8, filter);
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        requireLayout(stride == 8, filter);
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        requireLayout(stride % 4 == 0, filter);
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter != "NONE") {
        throw Error("\"{}\" is not a meshopt filter", filter);
    }
}

std::string decodeView(const Document& document, const Fields& packing, size_t maxBytes) {
    const std::string_view buffer = document.buffer(packing.index("buffer"));
    const size_t offset = packing.index("byteOffset", 0);
    const size_t length = packing.index("byteLength", 0);
    if (offset > buffer.size() || length > buffer.size() - offset)
        throw Error("it reaches past the end of its buffer");
    const size_t count = packing.index("count", 0);
    const size_t stride = packing.index("byteStride", 0);
    const auto decode = selectDecoder(packing.text("mode", ""), count, stride);
    if (count > maxBytes / stride)
        throw Error("its count of {} is more than the file can hold", count);

    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(buffer.data()) + offset, length) !=
        0)
        throw Error("its meshopt data is broken");
    undoFilter(packing.text("filter", "NONE"), bytes, count, stride);
    return bytes;
}

} // namespace

void decodeMeshopt(Document& document) {
    constexpr size_t kMaxCompressionRatio = 64; // The codec spends at least 2 bits on 16 bytes.
    const size_t maxBytes = std::min((kMaxCompressionRatio + 1) * document.totalBufferBytes(), kMaxBufferBytes);
    for (size_t index = 0; index < document.model.bufferViews.size(); ++index) {
        tinygltf::BufferView& view = document.model.bufferViews[index];
        try {
            if (const Fields packing(view.extensions, kMeshoptExtension); packing.exist())
                document.setBytes(view, decodeView(document, packing, maxBytes - document.totalBufferBytes()));
        } catch (const Error& error) {
            throw Error("buffer view {}: {}", index, error.what());
        }
    }
}

} // namespace myriad::gltf
