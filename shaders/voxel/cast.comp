#version 450
#extension GL_GOOGLE_include_directive : require
// Casts primary rays, or the rays of a buffer, and writes an image of their hits.
layout(local_size_x = 8, local_size_y = 32) in;
#define VOXEL_GROUP_THREADS 256u
#include "traversal.glsl"

layout(constant_id = 0) const uint kFromOnePoint = 0u; // All rays share an origin, so its setup is uniform.
layout(constant_id = 1) const uint kAnyHit = 0u;
layout(constant_id = 2) const uint kFromCamera = 0u;

layout(push_constant) uniform Push {
    VoxelCast job;
};
layout(std430) restrict readonly buffer Rays {
    VoxelRay rays[];
};
layout(rgba32f) writeonly uniform image2D hits;

void main() {
    // The dispatch's z axis indexes vertical strips of the image.
    uvec2 pixel = gl_GlobalInvocationID.xy + uvec2(gl_WorkGroupID.z * kCastStripWidth, job.firstRow);
    if (any(greaterThanEqual(pixel, job.end)))
        return;
    VoxelRay ray;
    if (kFromCamera != 0u)
        ray = rayThrough(job.camera, vec2(pixel) + 0.5);
    else
        ray = rays[pixel.y * job.end.x + pixel.x];
    if (kFromOnePoint != 0u)
        ray.origin = job.camera.origin.xyz;
    else if (kFromCamera != 0u)
        ray.origin += job.startDistance * ray.direction;
    vec4 texel = kAnyHit != 0u ? vec4(anyVoxel(ray) ? 0 : -1, 0, 0, 0) : packHit(closestVoxel(ray));
    if (kFromCamera != 0u && kFromOnePoint == 0u && texel.x >= 0.0)
        texel.x += job.startDistance;
    imageStore(hits, ivec2(pixel), texel);
}
