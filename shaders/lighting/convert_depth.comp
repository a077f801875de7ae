#version 450
// Converts a host's depth buffer to reversed float depth: 1 is near, and 0 means no surface.
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push {
    uint reversed;
};
uniform sampler2D source;
layout(r32f) writeonly uniform image2D converted;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(converted))))
        return;
    float depth = texelFetch(source, pixel, 0).x;
    // Conventional depth has steps of 2^-24. Moving two steps towards the eye keeps shadow rays above their surface.
    const float kBias = 1.0 / 8388608.0;
    imageStore(converted, pixel, vec4(reversed != 0u ? depth : (depth < 1.0 ? 1.0 - depth + kBias : 0.0)));
}
