#version 450
layout(r32f) writeonly uniform image2D storageImage;

void main() {
    imageStore(storageImage, ivec2(0), vec4(1));
}
