// A list of lights, independent of the light assignment that built it.
#ifndef MYRIAD_LIGHT_LIST_GLSL
#define MYRIAD_LIGHT_LIST_GLSL
#include "references.glsl"

const uint kNoLight = 0xFFFFFFFFu;

struct LightList {
    uint firstGroup; // 0 for a position that was not marked.
    uint count;
    bool hasAggregates;       // Whether any list of this frame may hold an aggregate emitter.
    uint occluded;            // A bit for each of the first 32 entries that is in shadow.
    uint occludedDirectional; // A bit for each directional light that is in shadow.
    uint grid;
    vec3 coordinate; // In cells.
};

// Returns a mask of the lowest `count` bits, for a `count` in [0, 32].
uint getLowBits(uint count) {
    return count < 32u ? (1u << count) - 1u : ~0u;
}

// Returns entry `i` of `list`. `i` must be less than `list.count`.
uint referenceAt(LightList list, uint i) {
    // Some drivers compile dynamic indexing of a vector into branches.
    uvec4 group = references[list.firstGroup + i / kListAlignment];
    uvec2 pair = (i & 2u) == 0u ? group.xy : group.zw;
    return (i & 1u) == 0u ? pair.x : pair.y;
}

// Returns the index of the light of the list entry `reference`, or kNoLight for an aggregate emitter.
uint getLightIndex(uint reference) {
    return reference < kMaxLights ? reference : kNoLight;
}

// Returns whether entry `i` is not in shadow. Lights that are occluded from the whole cell are not listed.
bool isEntryVisible(LightList list, uint i) {
    return i >= kMaxShadowRays || (list.occluded >> i & 1u) == 0u;
}

// Returns whether the directional light at `index` of Shadows::directionalLights is not in shadow.
bool isDirectionalLightVisible(LightList list, uint index) {
    return (list.occludedDirectional >> index & 1u) == 0u;
}

// Returns the direction and the unshadowed illuminance of the list entry `reference` at `position`.
Incidence incidenceFrom(LightList list, uint reference, vec3 position) {
    return computeIncidence(loadEmitter(reference, list.hasAggregates), position);
}

#endif
