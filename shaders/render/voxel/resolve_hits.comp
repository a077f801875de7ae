#version 450
#extension GL_GOOGLE_include_directive : require
// Converts primary ray hits to a G-buffer, or to one of the voxel-only debug views.
#include "../../lighting/view.glsl"
#include "../../voxel/hit.glsl"
#include "../../voxel/materials.glsl"
#include "../frame.glsl"
#include "../gbuffer.glsl"
layout(local_size_x = 16, local_size_y = 8) in;

layout(constant_id = 0) const uint kShow = kShowColor;
layout(constant_id = 1) const uint kHasExtras = 0u;

uniform sampler2D hits;
layout(r32f) writeonly uniform image2D depthImage;
layout(rgba32ui) writeonly uniform uimage2D surfaceImage;
layout(rgba32ui) writeonly uniform uimage2D extrasImage;
layout(rgba32f) writeonly uniform image2D shaded;

// Converts a hit `distance` to depth. Perspective rays have unit length along the view axis, and orthographic rays
// start on the near plane.
float convertToDepth(float distance) {
    mat4 clipFromOffset = frame.view.clipFromOffset;
    float metres = max(distance, 1e-3) / frame.raySpace.unitsPerMetre;
    float depthPerMetre = -(clipFromOffset * vec4(frame.view.backward, 0)).z;
    return frame.view.perspective != 0.0 ? clipFromOffset[3].z / metres + depthPerMetre : 1.0 + metres * depthPerMetre;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(hits, 0))))
        return;
    VoxelHit hit = unpackHit(texelFetch(hits, pixel, 0));
    float depth = convertToDepth(hit.distance);
    bool missed = hit.distance < 0.0 || depth <= 0.0;
    imageStore(depthImage, pixel, vec4(missed ? 0.0 : depth));
    if (kShow == kShowSteps || kShow == kShowVoxel)
        imageStore(shaded, pixel, vec4(kShow == kShowSteps ? uvec3(hit.steps) : hit.voxel, !missed));
    if (missed)
        return;

    vec4 material = getMaterial(hit.voxel);
    SurfaceTexel texel = SurfaceTexel(getFaceNormal(hit.face), getFaceNormal(hit.face),
                                      plainMaterial(material.rgb, 0.0, 1.0), 1.0, material.rgb * material.a, false);
    imageStore(surfaceImage, pixel, packSurface(texel));
    if (kHasExtras != 0u)
        imageStore(extrasImage, pixel, packExtras(texel));
}
