#version 450
#extension GL_GOOGLE_include_directive : require
// Adds a batch's samples to their pixels' sums, in a deterministic order.
layout(local_size_x = 64) in;
#include "../sums.glsl"
#include "queues.glsl"

void main() {
    Sums sums = kZeroSums;
    for (uint slot = gl_GlobalInvocationID.x; slot < batch.pixels * batch.samples; slot += batch.pixels) {
        vec4 albedo = samples[getPlaneIndex(1u, slot)];
        vec4 normal = samples[getPlaneIndex(2u, slot)];
        addGuides(sums, Sums(vec3(0), 0.0, albedo.rgb, albedo.a, normal.xyz, normal.w));
        addRadiance(sums, samples[slot].rgb);
    }
    addToPixel(gl_GlobalInvocationID.x, sums);
}
