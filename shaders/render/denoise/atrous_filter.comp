#version 450
#extension GL_GOOGLE_include_directive : require
// One iteration of the a-trous filter: a weighted mean of 3 x 3 pixels `stride` apart. The edge-stopping weights reject
// pixels on another surface, and luminance differences that the variance does not explain.
#include "guide.glsl"
layout(local_size_x = 16, local_size_y = 8) in;

layout(push_constant) uniform Push {
    int stride;
};
uniform sampler2D noisy;
uniform sampler2D guides;
layout(rgba32f) writeonly uniform image2D result;

void main() {
    const float kDeviations = 4.0;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uvec2 size = uvec2(textureSize(noisy, 0));
    if (any(greaterThanEqual(uvec2(pixel), size)))
        return;
    vec4 center = texelFetch(noisy, pixel, 0);
    vec4 guide = texelFetch(guides, pixel, 0);
    vec4 sum = center;
    float weights = 1.0;
    for (int i = 0; i < (guide.w == 0.0 ? 0 : 9); ++i) {
        ivec2 step = ivec2(i % 3, i / 3) - 1;
        ivec2 tap = pixel + step * stride;
        if (i == 4 || any(greaterThanEqual(uvec2(tap), size)))
            continue;
        vec4 neighbor = texelFetch(noisy, tap, 0);
        // The weight is symmetric in the two pixels, so the filter conserves energy.
        float difference = abs(computeLuminance(neighbor.rgb - center.rgb)) /
                           (kDeviations * sqrt((center.a + neighbor.a) / 2.0) + 1e-30);
        float weight = computeEdgeWeight(guide, texelFetch(guides, tap, 0)) * exp(-difference) /
                       float(1 + abs(step.x)) / float(1 + abs(step.y));
        sum += neighbor * vec4(vec3(weight), weight * weight);
        weights += weight;
    }
    imageStore(result, pixel, sum / vec4(vec3(weights), weights * weights));
}
