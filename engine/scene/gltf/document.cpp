// tinygltf turns the JSON into structs, but never sees a buffer, an image or a URI. Given those, it would copy every
// buffer, read every image whether used or not, take a "+" in a name for a space, and look for a missing file in the
// working directory. Nor does it see skins, which it refuses without inverse bind matrices.
#include <myriad/scene/gltf/document.h>

#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/gltf/glb.h>
#include <myriad/scene/gltf/json.h>
#include <myriad/scene/gltf/uri.h>
#include <myriad/scene/limits.h>

#include <set>
#include <utility>

namespace myriad::gltf {
namespace {

std::string takeUri(Json& object) {
    return object.contains("uri") ? std::move(object["uri"].get_ref<std::string&>()) : std::string();
}

/// Flags the buffers that exist only for readers without meshopt support, and may have no data. The `fallback` tag is
/// optional, so this includes any buffer that only the uncompressed side of compressed views refers to.
std::vector<bool> findMeshoptFallbacks(const Json& buffers, const Json& bufferViews) {
    const Json::json_pointer extension = "/extensions"_json_pointer / kMeshoptExtension;
    std::set<int> replaced;
    std::set<int> required;
    for (const Json& view : bufferViews) {
        const bool isCompressed = view.contains(extension);
        if (isCompressed)
            replaced.insert(view.value("buffer", -1));
        required.insert((isCompressed ? view[extension] : view).value("buffer", -1));
    }
    std::vector<bool> isFallback;
    for (int index = 0; const Json& buffer : buffers) {
        isFallback.push_back(buffer.value(extension / "fallback", false) ||
                             (replaced.contains(index) && !required.contains(index)));
        ++index;
    }
    return isFallback;
}

/// One file can stand behind any number of buffers, and is read for each.
void validateBufferBytes(const Json& buffers, const std::vector<bool>& isFallback, size_t bytes,
                         const SceneDirectory& directory) {
    for (size_t i = 0; i < buffers.size(); ++i) {
        try {
            if (!isFallback[i] && buffers[i].contains("uri"))
                bytes += measureUri(buffers[i]["uri"].get_ref<const std::string&>(), directory);
        } catch (const Error& error) {
            throw Error("buffer {}: {}", i, error.what());
        }
    }
    requireAtMost(kMaxBufferBytes, bytes, "bytes of buffers");
}

tinygltf::Model parseModel(const std::string& text) {
    tinygltf::Model model;
    std::string errors;
    const auto length = static_cast<unsigned>(text.size());
    // It reports success also after dropping a malformed primitive, so any message counts as failure.
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, nullptr, text.data(), length, "") || !errors.empty())
        throw Error("not valid glTF: {}", errors.substr(0, errors.find('\n')));
    return model;
}

} // namespace

Document::Document(std::string_view file, const SceneDirectory& sceneDirectory) : directory(sceneDirectory) {
    const Chunks chunks = splitChunks(file);
    try {
        Json root = parseJson(chunks.json, warnings);
        Json buffers = takeArray(root, "buffers");
        const std::vector<bool> isFallback = findMeshoptFallbacks(buffers, root["bufferViews"]);
        validateBufferBytes(buffers, isFallback, chunks.binary.size(), directory);
        for (Json& buffer : buffers) {
            if (isFallback[buffers_.size()])
                buffers_.emplace_back();
            else
                readBuffer(takeUri(buffer), buffer.at("byteLength"), chunks.binary);
        }
        for (Json& image : takeArray(root, "images"))
            images.push_back({.uri = takeUri(image), .bufferView = image.value("bufferView", -1)});
        for (const Json& skin : takeArray(root, "skins"))
            skins.push_back(
                {.joints = skin.at("joints"), .inverseBindMatrices = skin.value("inverseBindMatrices", -1)});
        animations = takeArray(root, "animations");
        for (const char* key : {"cameras", "extensions", "materials"})
            if (!animations.empty() && root.contains(key))
                properties[key] = root[key];
        model = parseModel(root.dump());
    } catch (const Json::exception& error) {
        const std::string_view message = error.what(); // "[json.exception.parse_error.101] parse error at line..."
        throw Error("bad JSON: {}", message.substr(message.find(' ') + 1));
    }
}

void Document::readBuffer(std::string_view uri, size_t length, std::string_view binaryChunk) {
    try {
        if (uri.empty() && (!buffers_.empty() || binaryChunk.empty()))
            throw Error("it has neither a URI nor a binary chunk");
        const std::string_view bytes = uri.empty() ? binaryChunk : storage_.emplace_back(readUri(uri, directory));
        if (bytes.size() < length)
            throw Error("{} is cut short, at {} of {} bytes", uri.empty() || isDataUri(uri) ? "it" : uri, bytes.size(),
                        length);
        buffers_.push_back(bytes.substr(0, length));
        totalBufferBytes_ += length;
    } catch (const Error& error) {
        throw Error("buffer {}: {}", buffers_.size(), error.what());
    }
}

std::string_view Document::buffer(int index) const {
    return itemAt(buffers_, index, "buffer");
}

std::string_view Document::getViewBytes(int bufferView) const {
    const tinygltf::BufferView& view = itemAt(model.bufferViews, bufferView, "buffer view");
    const std::string_view bytes = buffer(view.buffer);
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset)
        throw Error("buffer view {} reaches past the end of its buffer", bufferView);
    return bytes.substr(view.byteOffset, view.byteLength);
}

void Document::setBytes(tinygltf::BufferView& view, std::string bytes) {
    view.buffer = static_cast<int>(buffers_.size());
    view.byteOffset = 0;
    view.byteLength = bytes.size();
    totalBufferBytes_ += bytes.size();
    buffers_.emplace_back(storage_.emplace_back(std::move(bytes)));
}

} // namespace myriad::gltf
