#version 450
// Copies a band of a texture's rows into a buffer, as floats.
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    uint firstRow;
};
uniform sampler2D source;
layout(std430) writeonly buffer Band {
    vec4 texels[];
};

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    uint width = uint(textureSize(source, 0).x);
    if (at.x < width)
        texels[at.y * width + at.x] = texelFetch(source, ivec2(at.x, firstRow + at.y), 0);
}
