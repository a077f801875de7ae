#version 450
#extension GL_GOOGLE_include_directive : require
// Computes the denoiser's inputs from the path tracer's output images.
#include "../../lighting/view.glsl"
#include "../denoise/guide.glsl"
#include "path_outputs.glsl"

layout(push_constant) uniform Push {
    uint samples;
};
uniform sampler2D variances;
layout(rgba32f) writeonly uniform image2D light;
layout(rgba32f) writeonly uniform image2D guides;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(meanRadiance, 0))))
        return;
    vec3 color = loadDemodulationAlbedo(pixel);
    float variance = texelFetch(variances, pixel, 0).x / (computeLuminance(color) * computeLuminance(color));
    imageStore(light, pixel,
               vec4(texelFetch(meanRadiance, pixel, 0).rgb / color, packVariance(variance, samples > 1u)));

    vec4 surface = texelFetch(meanNormal, pixel, 0);
    vec3 near = offsetAt(frame.view, vec2(pixel) + 0.5, 1.0);
    vec3 offset = near * (1.0 - frame.view.perspective) - getDirectionToEye(frame.view, near) * surface.w;
    // Emission, and the environment at a silhouette, are not reflected light, so they are excluded from filtering.
    bool reflects = texelFetch(meanRadiance, pixel, 0).a == 1.0 && texelFetch(meanAlbedo, pixel, 0).a == 0.0;
    imageStore(guides, pixel, reflects ? packGuide(offset, surface.xyz) : vec4(0));
}
