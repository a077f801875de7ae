#version 450
#extension GL_GOOGLE_include_directive : require
// Traces one diffuse path per pixel and accumulates it into the reprojected history of previous frames.
layout(local_size_x = 8, local_size_y = 16) in;
#define VOXEL_GROUP_THREADS 128u
#include "../../lighting/view.glsl"
#include "../denoise/guide.glsl"
#include "../gbuffer.glsl"
#include "diffuse_path.glsl"

layout(push_constant) uniform Push {
    BouncePass pass;
};
uniform sampler2D depthBuffer;
uniform usampler2D gBuffer;
uniform sampler2D previousLight;
uniform sampler2D previousCounts;
uniform sampler2D previousGuides;
layout(rgba32f) writeonly uniform image2D light; // In the input format of Denoiser::run.
layout(r32f) writeonly uniform image2D counts;
layout(rgba32f) writeonly uniform image2D guides;

struct History {
    vec4 light;
    float count;
};

// Returns the bilinearly filtered history at the reprojected position of `guide`. Taps on another face are rejected.
History reprojectHistory(vec4 guide, vec3 normal) {
    vec4 clip = pass.previousClipFromOffset * vec4(guide.xyz, 1);
    ivec2 size = textureSize(previousLight, 0);
    // Snapping to 1/16 pixel makes a static camera read exactly one texel, so its history does not blur.
    vec2 previousPixel = floor((clip.xy / clip.w + 1.0) * vec2(size) * 8.0 + 0.5) / 16.0 - 0.5;
    History sum = History(vec4(0), 0.0);
    float weights = 0.0;
    for (int i = 0; i < (clip.w > 0.0 && pass.maxHistorySamples > 0.0 ? 4 : 0); ++i) {
        vec2 corner = floor(previousPixel) + vec2(i % 2, i / 2);
        ivec2 pixel = ivec2(clamp(corner, vec2(0), vec2(size - 1)));
        vec4 previousGuide = texelFetch(previousGuides, pixel, 0);
        float planeDistance =
            abs(dot(previousGuide.xyz - pass.eyeShift - guide.xyz, normal)) * frame.raySpace.unitsPerMetre;
        if (vec2(pixel) == corner && previousGuide.w == guide.w && planeDistance < 1.5) {
            float weight = (1.0 - abs(corner.x - previousPixel.x)) * (1.0 - abs(corner.y - previousPixel.y));
            sum.light += weight * abs(texelFetch(previousLight, pixel, 0));
            sum.count += weight * texelFetch(previousCounts, pixel, 0).x;
            weights += weight;
        }
    }
    return weights > 0.01 ? History(sum.light / weights, min(sum.count / weights, pass.maxHistorySamples))
                          : History(vec4(0), 0.0);
}

// Returns a point of Roberts's R2 low-discrepancy sequence, with a toroidal shift per pixel.
vec2 sampleR2(uint pixelSeed) {
    uvec2 bits = uvec2(pixelSeed, hash(pixelSeed)) + pass.sampleNumber * uvec2(0xC13FA9A9u, 0x91E10DA5u);
    return vec2(bits >> 8) / 16777216.0;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy + uvec2(0, pass.firstRow));
    if (pixel.x >= textureSize(depthBuffer, 0).x || pixel.y >= int(pass.endRow))
        return;
    float depth = texelFetch(depthBuffer, pixel, 0).x;
    if (depth <= 0.0) {
        imageStore(light, pixel, vec4(0));
        imageStore(guides, pixel, vec4(0));
        return;
    }
    vec3 offset = offsetAt(frame.view, vec2(pixel) + 0.5, depth);
    vec3 normal = floor(unpackSurface(texelFetch(gBuffer, pixel, 0)).normal + 0.5);
    vec3 point = offsetFromFace(convertToVoxelSpace(frame.view.eye + offset), normal);
    uint pixelSeed = hash(uint(pixel.y << 16 | pixel.x));
    uint seed = hash(pixelSeed + pass.sampleNumber);
    vec3 radiance =
        min(traceDiffusePath(point, sampleCosineDirection(normal, sampleR2(pixelSeed)), pass.bounces, seed), 1e15);

    // Welford's update of the mean and of the variance of the mean.
    vec4 guide = packGuide(offset, normal);
    History history = reprojectHistory(guide, normal);
    float blendWeight = 1.0 / (history.count + 1.0);
    float meanDelta = blendWeight * computeLuminance(radiance - history.light.rgb);
    float variance = (1.0 - blendWeight) * ((1.0 - blendWeight) * history.light.a + meanDelta * meanDelta);
    imageStore(light, pixel,
               vec4(mix(history.light.rgb, radiance, blendWeight), packVariance(variance, history.count > 3.5)));
    imageStore(counts, pixel, vec4(history.count + 1.0));
    imageStore(guides, pixel, guide);
}
