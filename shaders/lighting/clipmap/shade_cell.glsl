// Shades a surface from a list of the clipmap and from the far-field term of that list's cell. See shade.glsl for
// usage.
#ifndef MYRIAD_CLIPMAP_SHADE_CELL_GLSL
#define MYRIAD_CLIPMAP_SHADE_CELL_GLSL
#include "../list/shade_list.glsl"
#include "lookup.glsl"

// Adds to `radiance` the light that `surface` reflects to the eye from the entries of `list`.
void addListedLights(inout vec3 radiance, LightList list, Surface surface) {
    // `hasAggregates` is a constant in each branch, so the usual loop has no code for aggregate emitters.
    if (list.hasAggregates) {
        list.hasAggregates = true;
        addList(radiance, list, surface);
    } else if (clipmap.maxLights <= kListAlignment) {
        addShortList(radiance, list, surface);
    } else {
        list.hasAggregates = false;
        addList(radiance, list, surface);
    }
}

// The far-field term at one surface point: the part of it that does not depend on the material.
struct SplitFold {
    vec3 irradiance;
    uint firstGroup; // The first group of the cell's list.
};

// Evaluates the far-field irradiance of the cell of `list`, at `position` on a surface with `normal`.
SplitFold foldAt(LightList list, vec3 position, vec3 normal) {
    return SplitFold(evaluateFoldIrradiance(list.firstGroup, position, normal), list.firstGroup);
}

// Returns the radiance that `surface` reflects to the eye from the far-field term `fold`.
vec3 shadeFolded(SplitFold fold, Surface surface) {
    if (fold.irradiance == vec3(0))
        return vec3(0);
    return fold.irradiance * evaluateFoldBrdf(fold.firstGroup, surface);
}

#endif
