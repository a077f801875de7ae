#pragma once

#include <myriad/scene/scene.h>

// Double-precision reference implementations, which share no code with the shaders.
namespace myriad::parity {

/// The illuminance that a light gives a surface that faces it, by the formula in docs/lighting.md.
dvec3 computeIlluminance(const Light& light, const dvec3& point);

/// glTF 2.0's BRDF, as its appendix B and KHR_materials_ior, _specular and _transmission write it, less the light
/// that passes through. The directions are unit vectors.
dvec3 evaluateBrdf(const Material& material, const dvec3& normal, const dvec3& toEye, const dvec3& toLight);

/// The radiance that all of a scene's lights send from a point to the eye.
dvec3 computeRadiance(const Scene& scene, const Material& material, const dvec3& point, const dvec3& normal,
                      const dvec3& toEye);

/// Returns the distance in metres by which culling separates `light` from `cube`. It is negative for a listed light.
double computeClearance(const Light& light, const Bounds& cube);

/// Returns the importance of `light` for budget ranking, in a cell `cube` that is marked as a volume and viewed from
/// the origin.
double computeImportance(const Light& light, const Bounds& cube);

} // namespace myriad::parity
