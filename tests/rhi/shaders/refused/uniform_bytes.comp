#version 450
uniform Table {
    vec4 values[1025];
};
buffer Result {
    float result;
};

void main() {
    result = values[1024].x;
}
