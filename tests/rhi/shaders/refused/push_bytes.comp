#version 450
layout(push_constant) uniform Push {
    float values[33];
};
buffer Result {
    float result;
};

void main() {
    result = values[32];
}
