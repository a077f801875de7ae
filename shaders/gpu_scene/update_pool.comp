#version 450
#extension GL_GOOGLE_include_directive : require
// Writes entries of a DataPool: a copy of its smaller predecessor, or scattered elements. For kScatter, the source
// buffer holds all elements, and then the address of each.
#include "pool_store.glsl"
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    uint mode;
    uint entryCount;
    uint entriesPerElement;
};
layout(std430) restrict readonly buffer SourceBuffer {
    uvec4 sourceEntries[];
};
uniform usampler2D sourceTexture;

void main() {
    uint index = gl_GlobalInvocationID.y << kDataTextureWidthBits | gl_GlobalInvocationID.x;
    if (index >= entryCount)
        return;
    uvec4 entry = mode == kCopyTexture ? loadEntry(sourceTexture, index) : sourceEntries[index];
    uint element = index / entriesPerElement;
    uint address = index;
    if (mode == kScatter) {
        uvec4 addresses = sourceEntries[entryCount + element / 4u];
        address = addresses[element % 4u] + index % entriesPerElement;
    }
    storeEntry(address, entry);
}
