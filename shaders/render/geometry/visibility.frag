#version 450
// Writes the instance and the primitive that each pixel shows.
layout(location = 5) flat in uvec2 primitiveId;
layout(location = 0) out uvec2 visibility;

void main() {
    visibility = primitiveId;
}
