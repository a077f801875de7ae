#version 450
layout(r32f) uniform image2D a, b, c, d, e;

void main() {
    ivec2 at = ivec2(0);
    imageStore(a, at, imageLoad(b, at) + imageLoad(c, at) + imageLoad(d, at) + imageLoad(e, at));
}
