#pragma once

#include <myriad/scene/scene.h>

#include <span>

// Checks of the arguments of GpuScene's edits. Each throws Error with the cause.
namespace myriad {

/// Replaces the last row of `transform`, which a scene file can fill with anything.
inline dmat4 makeAffine(const dmat4& transform) {
    return {glm::dmat4x3(transform)};
}

void validateImage(const ByteImage& image);
void validateMaterial(const Material& material, size_t imageCount);
void validateMesh(const Mesh& mesh, size_t materialCount);
void validateTransform(const dmat4& transform);
void validateDirectionalLights(std::span<const DirectionalLight> lights);
/// Checks the images, materials and meshes of `scene`.
void validateScene(const Scene& scene);

} // namespace myriad
