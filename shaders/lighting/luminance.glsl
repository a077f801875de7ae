#ifndef MYRIAD_LUMINANCE_GLSL
#define MYRIAD_LUMINANCE_GLSL

// Returns the luminance of a linear `color` with sRGB primaries.
float computeLuminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

#endif
