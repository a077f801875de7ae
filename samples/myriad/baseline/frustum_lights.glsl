// The punctual lights of render/pixel.glsl, from the baseline's lists, with the code that shades the clipmap's.
#include "lighting/list/shade_list.glsl"
#include "lookup.glsl"
#include "render/pixel.glsl"

uvec2 getCurrentPixel(); // The includer defines it.

LightList findSurfaceLights(Surface surface) {
    return findLights(getCurrentPixel(), surface.position - frustum.view.eye);
}

void findFoldedLight(vec3 position, vec3 normal) {}

vec3 shadeFoldedLight(Surface surface) {
    return vec3(0);
}

void addListedLights(inout vec3 radiance, Surface surface) {
    addList(radiance, findSurfaceLights(surface), surface);
}

// The baseline has no surface samples, so it traces every listed light from every pixel.
vec3 shadeShadowedLights(Surface surface) {
    LightList list = findSurfaceLights(surface);
    vec3 radiance = vec3(0);
    for (uint first = 0u; first < list.count; first += 32u)
        for (uint bits = cullEntries(list, first, surface); bits != 0u;)
            radiance += shadeLight(referenceAt(list, first + popHighestBit(bits)), surface);
    return radiance;
}

Cluster describeCluster(Surface surface) {
    LightList list = findSurfaceLights(surface);
    return Cluster(hash(list.grid), 0u, list.count, 0.0);
}
