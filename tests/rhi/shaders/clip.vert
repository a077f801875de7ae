#version 450
// The vertices are in clip space already.
layout(location = 0) in vec3 position;
invariant gl_Position;

void main() {
    gl_Position = vec4(position, 1);
    gl_PointSize = 1.0;
}
