// The path tracer's output images.
#ifndef MYRIAD_PATH_PICTURES_GLSL
#define MYRIAD_PATH_PICTURES_GLSL
#include "../frame.glsl"
layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D meanRadiance;
uniform sampler2D meanAlbedo;
uniform sampler2D meanNormal;

// Returns the albedo by which radiance is demodulated, so that the denoiser filters lighting and not textures.
vec3 loadDemodulationAlbedo(ivec2 pixel) {
    const float kMinAlbedo = 0.04; // Even a black surface has dielectric specular reflection.
    return texelFetch(meanAlbedo, pixel, 0).rgb + kMinAlbedo;
}

#endif
