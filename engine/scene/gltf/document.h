#pragma once

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/math.h>
#include <myriad/scene/gltf/json.h>
#include <myriad/scene/scene_directory.h>

#include <tiny_gltf.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::gltf {

/// The attribute under which a Document keeps a primitive's indices. In their own field, tinygltf refuses an accessor
/// that has no buffer view.
inline constexpr const char* kIndicesAttribute = "indices";

/// For all of a file's buffers together, and what is unpacked from them.
inline constexpr size_t kMaxBufferBytes = kMaxFileBytes;

struct ImageSource {
    std::string uri;
    int bufferView = -1;
};

struct SkinSource {
    std::vector<int> joints;
    int inverseBindMatrices = -1;
};

/// A parsed file and its buffers. Indices from one object to another are not checked yet: follow them with itemAt.
class Document {
public:
    /// Both must outlive the Document. Throws Error.
    Document(std::string_view file, const SceneDirectory& sceneDirectory);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    std::string_view buffer(int index) const;

    /// The bytes of a buffer view. Throws Error unless they lie inside its buffer.
    std::string_view getViewBytes(int bufferView) const;

    /// Points a view at a new buffer, which holds what a decoder made.
    void setBytes(tinygltf::BufferView& view, std::string bytes);

    size_t totalBufferBytes() const { return totalBufferBytes_; }

    const SceneDirectory& directory;
    tinygltf::Model model; ///< Without buffers, images, animations and skins.
    std::vector<ImageSource> images;
    std::vector<SkinSource> skins;
    Json animations;
    Json properties; ///< If there are animations, the parts of the file that they can point into.
    std::vector<std::string> warnings;

private:
    void readBuffer(std::string_view uri, size_t length, std::string_view binaryChunk);

    std::vector<std::string_view> buffers_;
    std::deque<std::string> storage_; ///< A deque, so that views into it stay valid as it grows.
    size_t totalBufferBytes_ = 0;
};

/// Follows an index from the file. `kind` names the array in the Error.
template <class Items>
auto& itemAt(Items& items, std::ptrdiff_t index, std::string_view kind) {
    if (index < 0 || index >= std::ssize(items))
        throw Error("there is no {} {}: the file has {}", kind, index, items.size());
    return items[index];
}

/// An array of numbers from the file, or `absent` where it has none.
template <int Length>
glm::vec<Length, double> vectorOr(const std::vector<double>& numbers, glm::vec<Length, double> absent,
                                  std::string_view name) {
    if (numbers.empty())
        return absent;
    if (numbers.size() != Length)
        throw Error("{} has {} numbers instead of {}", name, numbers.size(), Length);
    glm::vec<Length, double> vector(0);
    std::copy_n(numbers.begin(), Length, &vector.x);
    return vector;
}

} // namespace myriad::gltf
