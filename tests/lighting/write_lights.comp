#version 450
#extension GL_GOOGLE_include_directive : require
// A user's shader: stores a row of lights, disables the third, and activates the even ones.
#include "lighting/light_store.glsl"
layout(local_size_x = 8) in;

layout(push_constant) uniform Push {
    uint first;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    storeLight(first + i, Light(vec3(float(i) - 3.5, 0.5, -1), 2.0, vec3(1, 2, 3), 180.0, vec3(0, -1, 0), 180.0));
    enableLight(first + i, i != 2u);
    if (i % 2u == 0u)
        activateLight(first + i);
}
