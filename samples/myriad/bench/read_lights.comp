#version 450
#extension GL_GOOGLE_include_directive : require
// Only reads every light once: a lower bound for any assignment that reads all light data.
#include "lighting/light_pool.glsl"
layout(local_size_x = 256) in;

layout(std430) writeonly buffer Sink {
    uint sink;
};

void main() {
    uint light = gl_GlobalInvocationID.x;
    if (light >= pool.size)
        return;
    // The compiler cannot know that no light passes this, so it keeps the loads.
    if (floatBitsToUint(lightSpheres[light]) == ~lightEmissions[light])
        sink = light;
}
