#version 450
#extension GL_GOOGLE_include_directive : require
// The shadow pass: traces each pixel's partial lights and the directional lights, and stores its list word and its
// shadow mask for findPixelLights.
#include "ray_queue.glsl"
// A row of the workgroup is one tile. llvmpipe pads a row of under 8 threads with lanes that can loop forever.
layout(local_size_x = kTileThreads, local_size_y = kQueueTiles) in;
#define VOXEL_GROUP_THREADS kQueueThreads
#include "../clipmap/find_cell.glsl"
#include "../samples/depth_surface.glsl"
#include "../samples/pixel_rays.glsl"
#include "occlusion.glsl"

layout(push_constant) uniform Push {
    uint firstRow;
    uint endRow;
};
layout(r32ui) writeonly uniform uimage2D pixelLists;
layout(r32ui) writeonly uniform uimage2D pixelShadows;

// For each pixel.
shared vec4 origins[kQueueThreads];
shared float positions[3][kQueueThreads];
shared uint listWords[kQueueThreads];
shared uint occludedMasks[kQueueThreads];

LightList unpackList(uint listWord) {
    return LightList(listWord >> kCountBits, listWord & kMaxListLength, true, 0u, 0u, 0u, vec3(0));
}

// Fills this thread's entries of the arrays above, and returns the lights that it needs rays to.
uint preparePixel(ivec2 pixel, float depth) {
    uint thread = gl_LocalInvocationIndex;
    vec3 position = surfaceInfo.view.eye + reconstructOffset(pixel, depth);
    uint listWord = findCell(position).listWord;
    uint pending = findPendingLights(unpackList(listWord), position);
    listWords[thread] = listWord;
    occludedMasks[thread] = pending;
    if (pending == 0u)
        return 0u;
    SurfaceSample point = SurfaceSample(position, reconstructNormal(pixel, depth, kPlanarCosine));
    for (int axis = 0; axis < 3; ++axis)
        positions[axis][thread] = position[axis];
    origins[thread] = offsetRayOrigin(surfaceInfo.raySpace, surfaceInfo.view, surfaceInfo.pixelMetres, point);
    return findFacingLights(unpackList(listWord), point, pending);
}

void traceRay(QueuedRay ray) {
    vec4 origin = origins[ray.thread];
    vec3 position = vec3(positions[0][ray.thread], positions[1][ray.thread], positions[2][ray.thread]);
    vec4 toLight = getLightDirection(unpackList(listWords[ray.thread]), ray.light, position);
    if (traceShadowRay(surfaceInfo.raySpace, surfaceInfo.view, surfaceInfo.pixelMetres, origin, toLight.xyz,
                       toLight.w) == kNoOccluder)
        atomicXor(occludedMasks[ray.thread], 1u << ray.light);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uvec2 tile = uvec2(gl_WorkGroupID.x, gl_LocalInvocationID.y * gl_NumWorkGroups.y + gl_WorkGroupID.y);
    uvec2 inTile = uvec2(gl_LocalInvocationID.x % kRayTileSide, gl_LocalInvocationID.x / kRayTileSide);
    ivec2 pixel = ivec2(tile * kRayTileSide + inTile + uvec2(0, firstRow));
    bool isInImage = pixel.x < imageSize(pixelLists).x && pixel.y < int(endRow);
    listWords[thread] = occludedMasks[thread] = 0u;
    clearQueue();
    float depth = loadDepth(pixel);
    uint rays = isInImage && depth > 0.0 ? preparePixel(pixel, depth) : 0u;
    barrier();

    uint rayCount = enqueueRays(rays);
    for (uint i = thread; i < rayCount; i += kQueueThreads)
        traceRay(getQueuedRay(i));
    barrier();
    if (isInImage) {
        imageStore(pixelLists, pixel, uvec4(listWords[thread]));
        imageStore(pixelShadows, pixel, uvec4(occludedMasks[thread]));
    }
}
