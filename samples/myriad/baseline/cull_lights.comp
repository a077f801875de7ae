#version 450
#extension GL_GOOGLE_include_directive : require
// Step 2: culls the lights against the frustum, and writes each remaining light's Morton code as its sort key.
#include "lighting/light_pool.glsl"
#include "state.glsl"
layout(local_size_x = kCullThreads) in;

layout(std430) restrict writeonly buffer Keys {
    uint keys[];
};
layout(std430) restrict writeonly buffer Values {
    uint values[];
};

shared uint groupCount;
shared uint groupStart;

bool isVisible(vec4 sphere) {
    vec4 offset = vec4(sphere.xyz - frustum.view.eye, 1);
    float minDistance = min(min(dot(frustum.planes[0], offset), dot(frustum.planes[1], offset)),
                            min(dot(frustum.planes[2], offset), dot(frustum.planes[3], offset)));
    return sphere.w > 0.0 && minDistance >= -sphere.w - getPositionTolerance(getMaxComponent(abs(offset.xyz)));
}

uint computeMortonCode(vec3 position) {
    uvec3 bits = uvec3(clamp((position - frustum.sceneCorner) * (256.0 / frustum.sceneSide), 0.0, 255.0));
    bits = (bits | bits << 8) & 0x00F00Fu;
    bits = (bits | bits << 4) & 0x0C30C3u;
    bits = (bits | bits << 2) & 0x249249u;
    return (bits.x << 2 | bits.z << 1 | bits.y) >> frustum.mortonShift;
}

void main() {
    if (gl_LocalInvocationIndex == 0u)
        groupCount = 0u;
    vec4 spheres[kCullsPerThread];
    uint lights[kCullsPerThread];
    for (uint i = 0u; i < kCullsPerThread; ++i)
        spheres[i] =
            activeSphere((gl_WorkGroupID.x * kCullsPerThread + i) * kCullThreads + gl_LocalInvocationIndex, lights[i]);
    uint visible = 0u;
    for (uint i = 0u; i < kCullsPerThread; ++i)
        visible |= uint(isVisible(spheres[i])) << i;
    barrier();

    uint index = atomicAdd(groupCount, uint(bitCount(visible)));
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        groupStart = atomicAdd(counters.visibleLights, groupCount);
    barrier();

    index += groupStart;
    for (uint i = 0u; i < kCullsPerThread; ++i) {
        if ((visible >> i & 1u) != 0u) {
            keys[index] = computeMortonCode(spheres[i].xyz);
            values[index++] = lights[i];
        }
    }
}
