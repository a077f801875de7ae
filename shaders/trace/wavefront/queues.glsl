// The queues that hold paths between the wavefront kernels. After its header, a queue is a structure of arrays, with
// planes of `batch.capacity` vectors, so that memory accesses are coalesced:
//
//   paths     origin, pdf       direction, slot   throughput, medium   hit
//   shadows   origin, limit     direction, seed   light, slot
//
// A path's slot is its index in Samples, where its radiance is accumulated.
#ifndef MYRIAD_QUEUES_GLSL
#define MYRIAD_QUEUES_GLSL
#include "../frame.glsl"
#include "../path_state.glsl"
#include "../sobol.glsl"

layout(std430) restrict buffer Paths {
    QueueHead pathsHead;
    uvec4 paths[];
};
layout(std430) restrict buffer NextPaths {
    QueueHead nextPathsHead;
    uvec4 nextPaths[];
};
layout(std430) restrict buffer Shadows {
    QueueHead shadowsHead;
    uvec4 shadows[];
};
layout(std430) restrict buffer Samples {
    vec4 samples[]; // Planes of radiance, albedo and normal.
};

const uint kPunctualBit = 1u << 31;

// An empty queue still dispatches one workgroup, because extend_paths.comp must reset the subsequent queues.
QueueHead makeQueueHead(uint count, uint bounce) {
    return QueueHead(uvec3(max(count / kPathGroup, 1u), 1, 1), count, uvec3(0), bounce);
}

uint getPlaneIndex(uint plane, uint index) {
    return plane * batch.capacity + index;
}

uvec4 packVectorAndWord(vec3 vector, uint word) {
    return uvec4(floatBitsToUint(vector), word);
}

SampleId getSlotSampleId(uint slot) {
    return makeSampleId(getBandPixel(slot % batch.pixels), batch.firstSample + slot / batch.pixels);
}

Path loadPath(uint index, out uint slot) {
    vec4 origin = uintBitsToFloat(paths[getPlaneIndex(0u, index)]);
    uvec4 direction = paths[getPlaneIndex(1u, index)];
    uvec4 throughput = paths[getPlaneIndex(2u, index)];
    slot = direction.w;
    return Path(origin.xyz, origin.w, uintBitsToFloat(direction.xyz), uintBitsToFloat(throughput.xyz), throughput.w);
}

void storePath(uint index, Path path, uint slot) {
    nextPaths[getPlaneIndex(0u, index)] = packVectorAndWord(path.origin, floatBitsToUint(path.pdf));
    nextPaths[getPlaneIndex(1u, index)] = packVectorAndWord(path.direction, slot);
    nextPaths[getPlaneIndex(2u, index)] = packVectorAndWord(path.throughput, path.medium);
}

Hit loadHit(uint index) {
    uvec4 words = paths[getPlaneIndex(3u, index)];
    return Hit(uintBitsToFloat(words.xy), words.z, words.w);
}

void storeHit(uint index, Hit hit) {
    paths[getPlaneIndex(3u, index)] = uvec4(floatBitsToUint(hit.weights), hit.triangle, hit.instance);
}

ShadowRay loadShadow(uint index, out uint slot) {
    vec4 origin = uintBitsToFloat(shadows[getPlaneIndex(0u, index)]);
    uvec4 direction = shadows[getPlaneIndex(1u, index)];
    uvec4 light = shadows[getPlaneIndex(2u, index)];
    slot = light.w & ~kPunctualBit;
    return ShadowRay(Ray(origin.xyz, origin.w, uintBitsToFloat(direction.xyz), direction.w), uintBitsToFloat(light.rgb),
                     light.w != slot);
}

void storeShadow(uint index, ShadowRay shadow, uint slot) {
    shadows[getPlaneIndex(0u, index)] = packVectorAndWord(shadow.ray.origin, floatBitsToUint(shadow.ray.limit));
    shadows[getPlaneIndex(1u, index)] = packVectorAndWord(shadow.ray.direction, shadow.ray.seed);
    shadows[getPlaneIndex(2u, index)] = packVectorAndWord(shadow.light, shadow.isPunctual ? slot | kPunctualBit : slot);
}

#endif
