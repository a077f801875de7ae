// The environment light. A panorama is sampled by selecting a cell, then uniformly over the cell's solid angle.
#ifndef MYRIAD_TRACE_ENVIRONMENT_GLSL
#define MYRIAD_TRACE_ENVIRONMENT_GLSL
#include "../lighting/panorama.glsl"
#include "alias_table.glsl"
#include "frame.glsl"

uniform sampler2D panorama;
uniform usampler2D panoramaCells; // An alias table whose payloads are PDFs.

struct EnvironmentSample {
    vec3 direction;
    vec3 radiance;
    float pdf; // Per steradian. 0 for a uniform environment, for which BSDF sampling is optimal.
};

EnvironmentSample evaluatePanoramaCell(vec3 direction, vec2 uv, uint cell) {
    return EnvironmentSample(direction, pathFrame.environment * textureLod(panorama, uv, 0.0).rgb,
                             loadFloats(panoramaCells, cell).z);
}

EnvironmentSample evaluateEnvironment(vec3 direction) {
    if (kHasPanorama == 0u)
        return EnvironmentSample(direction, pathFrame.environment, 0.0);
    vec2 uv = directionToPanoramaUv(direction);
    uvec2 cell = min(uvec2(max(uv, 0.0) * vec2(pathFrame.panoramaCells)), pathFrame.panoramaCells - 1u);
    return evaluatePanoramaCell(direction, uv, cell.y * pathFrame.panoramaCells.x + cell.x);
}

EnvironmentSample samplePanorama(uvec2 cellBits, vec2 random) {
    uvec2 cells = pathFrame.panoramaCells;
    uint cell = sampleAliasTable(panoramaCells, cells.x * cells.y, cellBits);
    vec2 heights = cos((float(cell / cells.x) + vec2(0, 1)) * kPi / float(cells.y));
    vec2 uv = vec2((float(cell % cells.x) + random.x) / float(cells.x),
                   acos(clamp(mix(heights.x, heights.y, random.y), -1.0, 1.0)) / kPi);
    return evaluatePanoramaCell(panoramaUvToDirection(uv), uv, cell);
}

#endif
