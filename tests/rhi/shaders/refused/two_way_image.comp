#version 450
layout(rgba8) uniform image2D storageImage;

void main() {
    imageStore(storageImage, ivec2(0), imageLoad(storageImage, ivec2(1)));
}
