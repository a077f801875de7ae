#version 450
readonly buffer Positions {
    vec4 positions[];
};

void main() {
    gl_Position = positions[gl_VertexIndex];
}
