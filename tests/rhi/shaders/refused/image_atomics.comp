#version 450
layout(r32ui) uniform uimage2D counts;

void main() {
    imageAtomicAdd(counts, ivec2(0), 1u);
}
