#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 shift; // From 0 to 1, of the whole width.

void main() {
    gl_Position = vec4(position.x + 2.0 * shift.x, position.yz, 1);
    gl_PointSize = 1.0;
}
