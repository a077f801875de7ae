// Shades a G-buffer in a compute shader, with the functions of pixel.glsl. Each light assignment includes this file
// after its own functions.
#ifndef MYRIAD_SHADE_PASS_GLSL
#define MYRIAD_SHADE_PASS_GLSL
#if defined(SCENE_SHADOWS) || defined(BVH_SHADOWS)
// NVIDIA's OpenGL spills this variant's registers to shared memory, of which small workgroups waste less.
layout(local_size_x = 8, local_size_y = 4) in;
#else
layout(local_size_x = 8, local_size_y = 16) in;
#endif
#define VOXEL_GROUP_THREADS 128u
#include "gbuffer.glsl"
#include "pixel.glsl"
#include "shadows.glsl"

layout(constant_id = 1) const uint kHasExtras = 0u;
layout(constant_id = 3) const uint kHasBounces = 0u;

layout(push_constant) uniform Push {
    ShadePass pass;
};
uniform sampler2D depthBuffer;
uniform usampler2D gBuffer;
uniform usampler2D gBufferExtras;
uniform sampler2D indirectDiffuse; // The cosine-weighted mean of the incident radiance at each pixel.
layout(rgba32f) writeonly uniform image2D shaded;

// The light assignment also defines this function. Every thread of a workgroup calls it before shading.
void prepareTile(bool hasSurface, vec3 position);

ivec2 pixel;
SurfaceTexel texel;

bool isUnlit() {
    return texel.unlit;
}

void addAmbientLight(inout vec3 radiance, Surface surface) {
    radiance += texel.emission;
    if (kHasBounces != 0u)
        radiance += texelFetch(indirectDiffuse, pixel, 0).rgb *
                    (computeDiffuseAlbedo(surface) + computeSpecularAlbedo(surface));
    else
        addEnvironment(radiance, surface, texel.occlusion);
}

void main() {
    pixel = ivec2(gl_GlobalInvocationID.xy + uvec2(0, pass.firstRow));
    bool inImage = pixel.x < textureSize(depthBuffer, 0).x && pixel.y < int(pass.endRow);
    float depth = inImage ? texelFetch(depthBuffer, pixel, 0).x : 0.0;
    vec3 offset = offsetAt(frame.view, vec2(pixel) + 0.5, depth > 0.0 ? depth : 1.0);
    vec3 toEye = getDirectionToEye(frame.view, offset);
    prepareTile(depth > 0.0, frame.view.eye + offset);
    if (!inImage)
        return;
    if (depth <= 0.0) {
        imageStore(shaded, pixel, vec4(applyExposure(pass.backdrop * sampleEnvironment(-toEye, 0.0)), 0));
        return;
    }

    texel = unpackSurface(texelFetch(gBuffer, pixel, 0));
    findFoldedLight(frame.view.eye + offset, texel.normal);
    if (kHasExtras != 0u)
        unpackExtras(texel, texelFetch(gBufferExtras, pixel, 0));
    Surface surface = makeSurface(frame.view.eye + offset, texel.vertexNormal, texel.normal, toEye, texel.material);
    imageStore(shaded, pixel, vec4(computePixelValue(surface, offset), 1));
}

#endif
