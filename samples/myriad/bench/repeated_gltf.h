#pragma once

#include <myriad/core/temporary_path.h>

#include <cstdint>

namespace myriad::app {

/// A temporary glTF file that lists every buffer, image, material, mesh and node of another several times. The copies
/// name the same files but share no object, so a loader reads and decodes each of them.
class RepeatedGltf {
public:
    /// `original` is a .gltf or .glb that loads.
    RepeatedGltf(const std::filesystem::path& original, uint32_t copies);

    std::filesystem::path path() const { return directory_.getPath() / "repeated.gltf"; }

private:
    TemporaryPath directory_;
};

} // namespace myriad::app
