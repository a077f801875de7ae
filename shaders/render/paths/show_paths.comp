#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the film's input image from the output of the path tracer or the denoiser.
#include "path_outputs.glsl"

layout(constant_id = 0) const uint kShow = kShowColor;
layout(constant_id = 1) const uint kDenoised = 0u;

uniform sampler2D denoised;
layout(rgba32f) writeonly uniform image2D colorTarget;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(meanRadiance, 0))))
        return;
    vec4 value = texelFetch(meanRadiance, pixel, 0);
    if (kDenoised != 0u)
        value.rgb = texelFetch(denoised, pixel, 0).rgb * loadDemodulationAlbedo(pixel);
    if (kShow == kShowAlbedo)
        value.rgb = texelFetch(meanAlbedo, pixel, 0).rgb;
    else if (kShow == kShowNormal)
        value.rgb = texelFetch(meanNormal, pixel, 0).xyz;
    else if (kShow == kShowDepth)
        value.rgb = texelFetch(meanNormal, pixel, 0).www;
    imageStore(colorTarget, pixel, vec4(value.rgb * frame.exposure, value.a));
}
