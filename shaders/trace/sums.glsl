// The running sums of a band's pixels.
#ifndef MYRIAD_SUMS_GLSL
#define MYRIAD_SUMS_GLSL
#include "../lighting/luminance.glsl"
#include "frame.glsl"

layout(std430) restrict buffer PixelSums {
    Sums pixelSums[];
};

Sums addSums(Sums a, Sums b) {
    return Sums(a.radiance + b.radiance, a.luminanceSquared + b.luminanceSquared, a.albedo + b.albedo, a.hits + b.hits,
                a.normal + b.normal,
                (abs(a.distance) + abs(b.distance)) * (min(a.distance, b.distance) < 0.0 ? -1.0 : 1.0));
}

// Discards a `radiance` that is NaN or above 1e30, because it would permanently corrupt the pixel's sum.
void addRadiance(inout Sums sums, vec3 radiance) {
    if (any(greaterThan(floatBitsToUint(radiance) & 0x7FFFFFFFu, floatBitsToUint(vec3(1e30)))))
        return;
    float luminance = min(computeLuminance(radiance), 1e15);
    sums.radiance += radiance;
    sums.luminanceSquared += luminance * luminance;
}

void addGuides(inout Sums sums, Sums firstHit) {
    firstHit.radiance = vec3(0);
    sums = addSums(sums, firstHit);
}

void addToPixel(uint pixel, Sums sums) {
    pixelSums[pixel] = batch.previousSamples == 0u ? sums : addSums(pixelSums[pixel], sums);
}

#endif
