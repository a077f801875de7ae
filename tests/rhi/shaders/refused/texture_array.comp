#version 450
uniform sampler2D layers[2];
buffer Result {
    float result;
};

void main() {
    result = texelFetch(layers[1], ivec2(0), 0).r;
}
