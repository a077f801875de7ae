// The punctual lights of pixel.glsl, from the clipmap. Their shadows are traced before shading.
#define SHADOW_MASK
#include "../lighting/clipmap/shade_cell.glsl"
#include "pixel.glsl"

// The includer defines this. It returns the list of the surface that is being shaded, with its shadow mask.
LightList findShadedLights(vec3 position);

LightList shadedLights;
SplitFold fold;

void findFoldedLight(vec3 position, vec3 normal) {
    shadedLights = findShadedLights(position);
    occludedDirectionalLights = shadedLights.occludedDirectional;
    fold = foldAt(shadedLights, position, normal);
}

vec3 shadeFoldedLight(Surface surface) {
    return shadeFolded(fold, surface);
}

void addListedLights(inout vec3 radiance, Surface surface) {
    addListedLights(radiance, shadedLights, surface);
}

vec3 shadeShadowedLights(Surface surface) {
    return vec3(0);
}

Cluster describeCluster(Surface surface) {
    LightList list = findLights(surface.position);
    // World-space cell coordinates, not window-relative ones, keep the debug color stable under camera motion.
    uvec3 cell = uvec3(ivec3(list.coordinate) - ivec3(floor(clipmap.grids[list.grid].xyz)));
    vec3 radiance = shadeFolded(fold, surface);
    addListedLights(radiance, list, surface);
    return Cluster(hash(cell.x + hash(cell.y + hash(cell.z + hash(list.grid)))), list.grid, list.count,
                   dot(shadeFolded(fold, surface), vec3(1)) / (dot(radiance, vec3(1)) + 1e-30));
}
