#version 450
// Lays a texture over all of clip space.
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 uv;

void main() {
    uv = position.xy * 0.5 + 0.5;
    gl_Position = vec4(position, 1);
}
