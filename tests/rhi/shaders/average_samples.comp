#version 450
layout(local_size_x = 1) in;

uniform sampler2DMS source;
layout(std430) writeonly buffer Result {
    vec4 average;
};

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; ++i)
        sum += texelFetch(source, ivec2(0), i);
    average = sum / 4.0;
}
