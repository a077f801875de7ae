#version 450
#extension GL_GOOGLE_include_directive : require
// Applies the CPU's changes to the pool. Each light occurs at most once in `changes`.
#include "light_store.glsl"
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    uint count;
};
layout(std430) readonly buffer Changes {
    LightChange changes[];
};

void main() {
    if (gl_GlobalInvocationID.x >= count)
        return;
    LightChange change = changes[gl_GlobalInvocationID.x];
    if (change.storesLight != 0u) {
        storeLight(change.index, change.light);
        setLightShadows(change.index, change.castsShadows != 0u);
    }
    enableLight(change.index, change.enabled != 0u);
}
