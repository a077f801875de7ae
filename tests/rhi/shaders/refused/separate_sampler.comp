#version 450
uniform texture2D texels;
uniform sampler filtering;
buffer Result {
    float result;
};

void main() {
    result = textureLod(sampler2D(texels, filtering), vec2(0), 0.0).r;
}
