#version 450
#extension GL_GOOGLE_include_directive : require
// Estimates each pixel's variance as the mean variance of its neighbors or, if the pixel has too few samples, as the
// spatial variance of their luminance.
#include "guide.glsl"
layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D noisy;
uniform sampler2D guides;
layout(rgba32f) writeonly uniform image2D result;

void main() {
    const float kVarianceBoost = 100.0; // With so few samples, there is no detail to preserve.
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = textureSize(noisy, 0) - 1;
    if (any(greaterThan(pixel, last)))
        return;
    vec4 center = texelFetch(noisy, pixel, 0);
    vec4 guide = texelFetch(guides, pixel, 0);
    vec4 sums = vec4(1e-30, 0, 0, 0); // Weighted sums of 1, luminance, luminance squared and variance.
    int side = center.a < 0.0 ? 5 : 3;
    for (int i = 0; i < (guide.w == 0.0 ? 0 : side * side); ++i) {
        ivec2 tap = clamp(pixel + ivec2(i % side, i / side) - side / 2, ivec2(0), last);
        vec4 neighbor = texelFetch(noisy, tap, 0);
        float luminance = computeLuminance(neighbor.rgb);
        sums += computeEdgeWeight(guide, texelFetch(guides, tap, 0)) *
                vec4(1, luminance, luminance * luminance, abs(neighbor.a));
    }
    sums /= sums.x;
    imageStore(result, pixel,
               vec4(center.rgb, center.a < 0.0 ? kVarianceBoost * max(sums.z - sums.y * sums.y, 0.0) : sums.w));
}
