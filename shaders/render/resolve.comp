#version 450
// Averages each pixel's samples.
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push {
    int sampleCount;
};
uniform sampler2DMS samples;
layout(rgba32f) writeonly uniform image2D resolved;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(samples))))
        return;
    vec4 sum = vec4(0);
    for (int i = 0; i < sampleCount; ++i)
        sum += texelFetch(samples, pixel, i);
    imageStore(resolved, pixel, sum / float(sampleCount));
}
