#version 450
#extension GL_GOOGLE_include_directive : require
// Step 2: writes each light's bucket as its sort key. Disabled lights sort after the last bucket.
#include "../light_pool.glsl"
#include "buckets.glsl"
layout(local_size_x = kSamplerThreads) in;

layout(std430) restrict writeonly buffer Keys {
    uint keys[];
};
layout(std430) restrict writeonly buffer Values {
    uint values[];
};

void main() {
    uint activeIndex = gl_GlobalInvocationID.x;
    if (activeIndex >= samplerInfo.activeLimit)
        return;
    uint light;
    vec4 sphere = activeSphere(activeIndex, light);
    uint level = getSamplerLevel(sphere.w);
    keys[activeIndex] =
        sphere.w > 0.0 ? getSamplerBucket(level, getSamplerCell(level, sphere.xyz)) : samplerInfo.buckets;
    values[activeIndex] = light;
}
