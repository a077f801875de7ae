#pragma once

#include <myriad/scene/gltf/document.h>
#include <myriad/scene/scene.h>

namespace myriad::gltf {

/// Gives each KHR_materials_pbrSpecularGlossiness material a roughness map, baked from the glossiness in the alpha
/// channel of its specular color map. Call it after addImages. Throws Error past kMaxTexturePixels.
void bakeGlossinessMaps(const Document& document, Scene& scene);

} // namespace myriad::gltf
