#version 450
#extension GL_GOOGLE_include_directive : require
// Traces the queued shadow rays and adds the transmitted radiance to their samples.
layout(local_size_x = 64) in;
#include "../shadows.glsl"
#include "queues.glsl"

void main() {
    if (gl_GlobalInvocationID.x >= shadowsHead.count)
        return;
    uint slot;
    vec3 light = traceShadowRay(loadShadow(gl_GlobalInvocationID.x, slot));
    if (light != vec3(0))
        samples[slot] += vec4(light, 0);
}
