#version 450
#extension GL_GOOGLE_include_directive : require
// Looks up positions in a clipmap as a user's shader would, and stores the results.
#include "lighting/clipmap/lookup.glsl"
layout(local_size_x = 64) in;

struct ProbeOutput {
    vec3 cellCorner;
    float cellEdge;
    vec3 illuminance; // On a surface that faces up.
    uint count;
    uint references[kMaxListLength + 1u];
};

layout(std430) readonly buffer Positions {
    vec4 positions[];
};
layout(std430) writeonly buffer Results {
    ProbeOutput results[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(positions.length()))
        return;
    LightList list = findLights(positions[index].xyz);
    FoldedLight fold = kNoFoldedLight;
    addFold(fold, list, vec3(0, 1, 0), 1.0);
    vec3 illuminance = illuminanceFrom(fold);
    for (uint i = 0u; i < list.count; ++i) {
        Incidence light = incidenceFrom(list, referenceAt(list, i), positions[index].xyz);
        illuminance += max(light.toLight.y, 0.0) * light.illuminance;
        results[index].references[i] = getLightIndex(referenceAt(list, i));
    }
    vec4 grid = clipmap.grids[list.grid];
    results[index].cellCorner = (floor(list.coordinate) - grid.xyz) / grid.w;
    results[index].cellEdge = 1.0 / grid.w;
    results[index].illuminance = illuminance;
    results[index].count = list.count;
}
