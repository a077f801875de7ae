#version 450
#extension GL_GOOGLE_include_directive : require
// Converts the sums of a band of rows to the output images, after the band's last sample batch.
layout(local_size_x = 64) in;
#include "../lighting/normal_map.glsl"
#include "sums.glsl"

layout(rgba32f) restrict writeonly uniform image2D meanRadiance;
layout(rgba16f) restrict writeonly uniform image2D meanAlbedo;
layout(rgba32f) restrict writeonly uniform image2D meanNormal;
layout(r32f) restrict writeonly uniform image2D variance;

void main() {
    ivec2 pixel = ivec2(getBandPixel(gl_GlobalInvocationID.x));
    if (any(greaterThanEqual(vec2(pixel), 2.0 * pathFrame.camera.imageCenter)))
        return;
    Sums sums = pixelSums[gl_GlobalInvocationID.x];
    float count = float(batch.previousSamples + batch.samples);
    float coverage = sums.hits == count ? 1.0 : sums.hits / count; // A GPU's division need not be exact.
    float luminance = min(computeLuminance(sums.radiance) / count, 1e15);
    float sampleVariance = max(sums.luminanceSquared / count - luminance * luminance, 0.0);
    imageStore(meanRadiance, pixel, vec4(sums.radiance / count, coverage));
    imageStore(meanAlbedo, pixel, vec4(sums.albedo / count, sums.distance < 0.0));
    imageStore(meanNormal, pixel, vec4(normalizeOr(sums.normal, vec3(0)), abs(sums.distance) / max(sums.hits, 1.0)));
    imageStore(variance, pixel, vec4(count > 1.0 ? sampleVariance / (count - 1.0) : luminance * luminance));
}
