#version 450
// Adds one word to another for each fragment.
layout(std430) readonly buffer Source {
    uint weight;
};
layout(std430) buffer Result {
    uint tally;
};
layout(location = 0) out vec4 color;

void main() {
    atomicAdd(tally, weight);
    color = vec4(weight);
}
