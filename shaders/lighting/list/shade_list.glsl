// Computes the radiance that a surface reflects to the eye from the lights of a list.
#ifndef MYRIAD_SHADE_LIST_GLSL
#define MYRIAD_SHADE_LIST_GLSL
#include "../brdf.glsl"
#include "light_list.glsl"

// Returns a bit for each of up to 32 entries of `list`, from index `first`, that may illuminate `surface`.
uint cullEntries(LightList list, uint first, Surface surface) {
    uint count = min(list.count - first, 32u);
    uint bits = 0u;
    uint groups = (count + kListAlignment - 1u) / kListAlignment;
#ifdef MYRIAD_CLIPMAP_TILE_GLSL // A kernel that included clipmap/tile.glsl may have the spheres in shared memory.
    if (kTileLights != 0u && list.firstGroup == loadedList) {
        for (uint i = groups * kListAlignment; i-- > 0u;)
            bits = bits << 1 | computeMayIlluminateBit(tileSpheres[loadedStart + first + i], surface.position,
                                                       surface.vertexNormal);
        groups = 0u;
    }
#endif
    uint firstGroup = list.firstGroup + first / kListAlignment;
    for (uint groupIndex = firstGroup + groups; groupIndex > firstGroup;) {
        uvec4 group = references[--groupIndex];
        for (uint j = 0u; j < kListAlignment; ++j)
            bits = bits << 1 | computeMayIlluminateBit(loadSphere(group.wzyx[j], list.hasAggregates), surface.position,
                                                       surface.vertexNormal);
    }
    return bits & 0xFFFFFFFFu >> (32u - count);
}

// Clears the highest set bit of `bits`, which must not be 0, and returns its index.
uint popHighestBit(inout uint bits) {
    uint entry = uint(findMSB(bits));
    bits ^= 1u << entry;
    return entry;
}

vec3 shadeEmitter(Emitter emitter, bool hasAggregates, Surface surface) {
    Incidence light = computeIncidence(emitter, surface.position);
    if (hasAggregates)
        surface = addRoughness(surface, computeLobeWidening(emitter, surface.position));
    return reflectance(surface, light.toLight) * light.illuminance;
}

// Adds the reflected light of `list` to `radiance`. Neighbouring pixels are lit by different entries, so in a single
// loop the whole SIMD group would evaluate the BRDF for any entry that one of them needs. After culling, each pixel
// iterates over its own mask.
void addList(inout vec3 radiance, LightList list, Surface surface) {
    uint occluded = list.occluded;
    for (uint first = 0u; first < list.count; first += 32u, occluded = 0u) {
        for (uint bits = cullEntries(list, first, surface) & ~occluded; bits != 0u;) {
            Emitter emitter = loadEmitter(referenceAt(list, first + popHighestBit(bits)), list.hasAggregates);
            radiance += shadeEmitter(emitter, list.hasAggregates, surface);
        }
    }
}

// Equivalent to addList for a list of at most one group, which is cheaper to shade than to cull first.
void addShortList(inout vec3 radiance, LightList list, Surface surface) {
    uvec4 group = references[list.firstGroup];
    for (uint i = 0u; i < list.count; ++i, group = group.yzwx) {
        Emitter emitter = loadEmitter(group.x, false);
        if (isEntryVisible(list, i) && dot(emitter.sphere.xyz - surface.position, surface.vertexNormal) > 0.0)
            radiance += shadeEmitter(emitter, false, surface);
    }
}

#endif
