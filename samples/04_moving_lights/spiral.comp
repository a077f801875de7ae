#version 450
#extension GL_GOOGLE_include_directive : require
// Lays a rainbow of lights along three arms of a spiral, which turns with time.
#include "lighting/light_store.glsl"
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    uint first;
    uint count;
    float range;
    float seconds;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= count)
        return;
    float along = float(i) / float(count);
    float angle = 2.0 * kPi * (float(i % 3u) / 3.0 + along) + seconds;

    Light light;
    light.position = vec3(cos(angle), 0, sin(angle)) * (2.0 + 5.0 * along) + vec3(0, 0.8, 0);
    light.intensity = 0.1 + 0.1 * cos(2.0 * kPi * along + vec3(0, 2, 4));
    light.range = range;
    light.direction = vec3(0, -1, 0);
    light.innerDegrees = light.outerDegrees = 180.0; // A point light.
    storeLight(first + i, light);
}
