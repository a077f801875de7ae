#version 450
// Samples a texture once. `at` is a texture coordinate, then a level.
layout(local_size_x = 1) in;

layout(push_constant) uniform Push {
    vec3 at;
};
uniform sampler2D source;
layout(std430) writeonly buffer Result {
    vec4 result;
};

void main() {
    result = textureLod(source, at.xy, at.z);
}
