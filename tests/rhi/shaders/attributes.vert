#version 450
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 floats;
layout(location = 2) in vec4 shorts;
layout(location = 0) flat out vec4 sum;

void main() {
    sum = floats + shorts;
    gl_Position = vec4(position, 0, 1);
}
