#pragma once

#include <myriad/scene/scene.h>
#include <myriad/scene/staged_progress.h>

#include <functional>
#include <string>

namespace myriad {

/// A loader's images, by its own numbers for them. `measure` and `load` run in parallel, and throw Error.
struct ImageLoader {
    std::function<uvec2(uint32_t)> measure;
    std::function<ByteImage(uint32_t)> load;
    std::function<std::string(uint32_t)> name; ///< For a warning.
};

/// Fills the images of a scene whose maps still hold a loader's numbers. The maps of an image that fails are left out
/// with a warning. Throws Error past kMaxTexturePixels, before any is decoded.
void loadMapImages(Scene& scene, StagedProgress& progress, const ImageLoader& loader);

} // namespace myriad
