// A GLB file is little-endian words and bytes: "glTF", version, length, then chunks of length, type and data.
#include <myriad/scene/gltf/glb.h>

#include <myriad/scene/byte_reader.h>

namespace myriad::gltf {

Chunks splitChunks(std::string_view file) {
    using namespace std::string_view_literals;
    if (!file.starts_with("glTF"))
        return {.json = file};

    ByteReader header(file.substr(4));
    if (const uint32_t version = header.next(); version != 2)
        throw Error("GLB version {} is not supported, only 2", version);
    ByteReader rest(ByteReader(file).take(header.next()));
    rest.take(12);

    Chunks chunks;
    while (!rest.empty()) {
        const uint32_t length = rest.next();
        const std::string_view type = rest.take(4);
        const std::string_view data = rest.take(length);
        if (type == "JSON")
            chunks.json = data;
        else if (type == "BIN\0"sv)
            chunks.binary = data;
    }
    return chunks;
}

} // namespace myriad::gltf
