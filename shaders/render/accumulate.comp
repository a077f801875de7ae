#version 450
// Adds the color target of one light batch to `previousSum`, the 32-bit float sum of the previous batches.
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push {
    uint batch;
};
uniform sampler2D colorTarget;
uniform sampler2D previousSum;
layout(rgba32f) writeonly uniform image2D sum;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(colorTarget, 0))))
        return;
    vec4 value = texelFetch(colorTarget, pixel, 0);
    if (batch > 0u)
        value.rgb += texelFetch(previousSum, pixel, 0).rgb;
    imageStore(sum, pixel, value);
}
