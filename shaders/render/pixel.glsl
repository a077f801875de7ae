// Per-pixel shading, shared by the forward+ fragment shader and the compute shading pass.
#ifndef MYRIAD_PIXEL_GLSL
#define MYRIAD_PIXEL_GLSL
#include "../compute/hash.glsl"
#include "../lighting/shade_light.glsl"
#include "../lighting/view.glsl"
#include "environment.glsl"

layout(constant_id = 0) const uint kShow = kShowColor;

struct Cluster {
    uint id; // Any value that differs from those of the neighboring clusters.
    uint level;
    uint lights;
    float foldedShare; // The fraction of the reflected radiance that comes from folded lights.
};

// A light assignment defines these functions. The first three are called in order, each as early as possible, which
// minimizes register pressure in the light loop.
void findFoldedLight(vec3 position, vec3 normal);
vec3 shadeFoldedLight(Surface surface);
void addListedLights(inout vec3 radiance, Surface surface);
vec3 shadeShadowedLights(Surface surface); // Shades all punctual lights, including the folded ones.
Cluster describeCluster(Surface surface);

// The shading pass defines these functions.
bool isUnlit();
void addAmbientLight(inout vec3 radiance, Surface surface); // Adds emission, and IBL or indirect diffuse.
bool castsShadows();
float visibility(Surface surface, vec3 toLight, float distance);

// Returns the radiance from the pool's light at index `light`, with a shadow ray if the pass casts them.
vec3 shadeLight(uint light, Surface surface) {
    Incidence incidence = incidenceFrom(light, surface.position);
    vec3 radiance = reflectance(surface, incidence.toLight) * incidence.illuminance;
    if (castsShadows() && radiance != vec3(0) && isShadowCasting(lightEmissions[light]))
        radiance *= visibility(surface, incidence.toLight, distance(lightSpheres[light].xyz, surface.position));
    return radiance;
}

// A bit for each directional light that is known to be occluded. findFoldedLight may set it.
uint occludedDirectionalLights = 0u;

void addDirectionalLights(inout vec3 radiance, Surface surface) {
    for (uint i = 0u; i < frame.directionalCount; ++i) {
        DirectionalLight light = frame.directionalLights[i];
        if (dot(light.toLight, surface.vertexNormal) > 0.0 && (occludedDirectionalLights >> i & 1u) == 0u)
            radiance +=
                reflectance(surface, light.toLight) * light.illuminance *
                (castsShadows() && light.castsShadows != 0u ? visibility(surface, light.toLight, kMaxMetres) : 1.0);
    }
}

vec3 shadeSurface(Surface surface) {
    if (isUnlit())
        return frame.firstBatch != 0u ? surface.material.baseColor : vec3(0);
    vec3 radiance = castsShadows() ? shadeShadowedLights(surface) : shadeFoldedLight(surface);
    if (frame.firstBatch != 0u) {
        addAmbientLight(radiance, surface);
        addDirectionalLights(radiance, surface);
    }
    if (!castsShadows())
        addListedLights(radiance, surface);
    return radiance;
}

vec3 visualizeCluster(Cluster cluster) {
    if (kShow == kShowLightCount || kShow == kShowLevels)
        return vec3(kShow == kShowLevels ? cluster.level : cluster.lights);
    if (kShow == kShowBudget)
        return vec3(cluster.foldedShare);
    return cluster.lights == 0u ? vec3(0.02) : mix(vec3(0.05), vec3(0.9), random3(cluster.id));
}

// Returns the output value for the view mode kShow. `offset` is the surface's position relative to the eye. Call
// findFoldedLight first.
vec3 computePixelValue(Surface surface, vec3 offset) {
    if (kShow == kShowColor)
        return applyExposure(shadeSurface(surface));
    if (kShow == kShowAlbedo)
        return surface.material.baseColor;
    if (kShow == kShowNormal)
        return surface.normal;
    if (kShow == kShowDepth)
        return vec3(frame.cameraToEye - dot(offset, surface.toEye));
    return visualizeCluster(describeCluster(surface));
}

#endif
