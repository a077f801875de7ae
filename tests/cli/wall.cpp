#include "wall.h"

#include <myriad/core/file.h>

#include <array>

namespace myriad::test {

WallTest::WallTest() {
    const std::array corners{vec3(-1, -1, 0), vec3(3, -1, 0), vec3(-1, 3, 0), vec3(3, 3, 0)};
    writeFile(directory / "wall.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
    nlohmann::json gltf = nlohmann::json::parse(R"({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [-1, -1, 0], "max": [3, 3, 0]}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": "wall.bin", "byteLength": 48}]
    })");
    gltf["materials"][0]["pbrMetallicRoughness"] = {{"baseColorFactor", {kAlbedo.r, kAlbedo.g, kAlbedo.b, 1}},
                                                    {"metallicFactor", 0}};
    writeFile(directory / "wall.gltf", gltf.dump());
}

} // namespace myriad::test
