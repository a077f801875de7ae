// Samples emissive triangles in proportion to their power, and uniformly over their area.
#ifndef MYRIAD_EMITTERS_GLSL
#define MYRIAD_EMITTERS_GLSL
#include "alias_table.glsl"
#include "materials.glsl"

uniform usampler2D emitters; // An alias table of (triangle, instance) pairs.

SurfacePoint sampleEmitters(uvec2 emitterBits, vec2 random) {
    uvec2 emitter = loadEntry(emitters, sampleAliasTable(emitters, scene.emitterCount, emitterBits)).zw;
    return pointOf(Hit(sqrt(random.x) * vec2(random.y, 1.0 - random.y), emitter.x, emitter.y));
}

// Returns the solid-angle PDF of `point` for a ray that hits it at `distance` along `direction`. The triangle's area
// cancels out.
float computeEmitterPdf(SurfacePoint point, vec3 direction, float distance) {
    float areaPdf = getMaxComponent(getFactors(point.material).emissive) * scene.perEmittedPower;
    return areaPdf * distance * distance / max(abs(dot(point.faceNormal, direction)), 1e-9);
}

#endif
