#version 450
#extension GL_GOOGLE_include_directive : require
// Converts the color target to 8-bit sRGB.
#include "legend.h"
#include "tone_map.glsl"
layout(local_size_x = 16, local_size_y = 16) in;

layout(push_constant) uniform Push {
    FilmInfo film;
};
uniform sampler2D colorTarget;
layout(rgba8) writeonly uniform image2D display;

vec3 encodeSrgb(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// Returns the cos^4 falloff of a lens. If `film.vignette` is 1, the corners are 45 degrees off the optical axis.
float computeVignette() {
    vec2 center = vec2(textureSize(colorTarget, 0)) / 2.0;
    vec2 offset = vec2(gl_GlobalInvocationID.xy) + 0.5 - center;
    float cosineSquared = 1.0 / (1.0 + film.vignette * dot(offset, offset) / dot(center, center));
    return cosineSquared * cosineSquared;
}

vec3 encodeDisplayColor(vec4 value) {
    switch (film.show) {
    case kShowColor: return encodeSrgb(toneMap(film.toneMap, min(value.rgb * computeVignette(), kMaxHalf)));
    case kShowNormal: return (value.rgb * 0.5 + 0.5) * value.a;
    case kShowDepth: return value.rgb / film.maxDepth;
    case kShowVoxel: return (fract(value.rgb / 32.0) * 0.8 + 0.2) * value.a;
    case kShowSteps:
    case kShowLightCount: return lightCountColor(value.r);
    case kShowLevels: return levelColor(uint(value.r)) * value.a;
    case kShowBudget: return budgetColor(value.r) * value.a;
    default: return encodeSrgb(value.rgb);
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, textureSize(colorTarget, 0))))
        imageStore(display, pixel, vec4(encodeDisplayColor(texelFetch(colorTarget, pixel, 0)), 1));
}
