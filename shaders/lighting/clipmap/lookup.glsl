// Finds the lights at a position. Bind Clipmap::bindings(), of which this uses four storage buffers, and then:
//
//     LightList list = findPixelLights(ivec2(gl_FragCoord.xy), position);
//     for (uint i = 0u; i < list.count; ++i) {
//         Incidence light = incidenceFrom(list, referenceAt(list, i), position);
//         if (isEntryVisible(list, i))
//             radiance += brdf(light.toLight) * max(dot(normal, light.toLight), 0.0) * light.illuminance;
//     }
//     FoldedLight fold = kNoFoldedLight;
//     addFold(fold, list, normal, 1.0);
//     radiance += albedo / kPi * illuminanceFrom(fold);
//
// shade.glsl does the same, faster, for glTF's BRDF.
#ifndef MYRIAD_CLIPMAP_LOOKUP_GLSL
#define MYRIAD_CLIPMAP_LOOKUP_GLSL
#include "../budget/fold.glsl"
#include "../list/light_list.glsl"
#include "find_cell.glsl"

// The shadow pass writes these for each pixel of Marks::depth.
uniform usampler2D pixelLists;
uniform usampler2D pixelShadows;

LightList unpackList(FoundCell cell) {
    return LightList(cell.listWord >> kCountBits, cell.listWord & kMaxListLength, loadGlobalHeader().hasAggregates, 0u,
                     0u, cell.grid, cell.coordinate);
}

void applyShadowMask(inout LightList list, uint mask) {
    list.occluded = mask & getLowBits(clipmap.shadowRays);
    list.occludedDirectional = bitfieldReverse(mask ^ list.occluded);
}

// Returns the lights at any marked `position`, which is relative to the pool's origin. An unmarked position has an
// empty list. Shadows have the resolution of cells: a partial light is visible if half of the cell's samples see it.
LightList findLights(vec3 position) {
    LightList list = unpackList(findCell(position));
    if (clipmap.shadowRays > 0u && list.count > 0u) {
        CellSummary summary = unpackSummary(references[list.firstGroup - kSummaryOffset].w);
        list.occluded = getLowBits(summary.partialCount) ^ getLowBits(summary.visibleCount);
    }
    return list;
}

// Returns the lights of the surface that Marks::depth has at `pixel`, with that pixel's own shadows. `position` is the
// position of that surface.
LightList findPixelLights(ivec2 pixel, vec3 position) {
    if (clipmap.shadowRays == 0u)
        return unpackList(findCell(position));
    uint level = selectClipmapLevel(distance(position, clipmap.view.eye));
    LightList list =
        unpackList(FoundCell(texelFetch(pixelLists, pixel, 0).x, level, getCellCoordinate(level, position)));
    applyShadowMask(list, texelFetch(pixelShadows, pixel, 0).x);
    return list;
}

// The accumulated far-field term, which approximates the lights that lists omit.
struct FoldedLight {
    vec3 illuminance;
};

const FoldedLight kNoFoldedLight = FoldedLight(vec3(0));

// Adds to `light` the far-field illuminance of the cell of `list` on a surface with `normal`, multiplied by `weight`.
void addFold(inout FoldedLight light, LightList list, vec3 normal, float weight) {
    vec4 grid = clipmap.grids[list.grid];
    light.illuminance +=
        weight * evaluateFoldIrradiance(list.firstGroup, (list.coordinate - grid.xyz) / grid.w, normal);
}

// Returns the illuminance that addFold has accumulated in `light`.
vec3 illuminanceFrom(FoldedLight light) {
    return light.illuminance;
}

#endif
