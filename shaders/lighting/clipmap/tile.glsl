// For a compute shader that includes it before shade_cell.glsl: the pixels of a workgroup share a few lists, so they
// cooperatively load those lights' spheres into shared memory, each once. A list that does not fit is read from the
// buffer.
#ifndef MYRIAD_CLIPMAP_TILE_GLSL
#define MYRIAD_CLIPMAP_TILE_GLSL
#include "lookup.glsl"

layout(constant_id = 11) const uint kTileLights = 0u; // Whether loadTile is called.

// Unused shared memory would still reduce the number of workgroups that run at once.
const uint kTileSlotBits = 6u;
const uint kTileSlots = 1u << kTileSlotBits * kTileLights;
const uint kTileSpheres = 1u + 383u * kTileLights;

shared uint tileLists[kTileSlots]; // The first group of each list.
shared uint tileReaders[kTileSlots];
shared uint tileStarts[kTileSlots];
shared uint tileUsed;
shared vec4 tileSpheres[kTileSpheres];

uint loadedList = 0u; // The first group of this thread's list, if it is in shared memory.
uint loadedStart = 0u;

// Every thread of the workgroup must call it.
void loadTile(bool hasSurface, vec3 position, uint threadCount) {
    for (uint slot = gl_LocalInvocationIndex; slot < kTileSlots; slot += threadCount) {
        tileLists[slot] = 0u;
        tileReaders[slot] = 0u;
        tileUsed = 0u;
    }
    LightList list = findLights(position);
    uint slot = fibonacciHash(list.firstGroup, kTileSlotBits);
    uint padded = alignedLength(list.count);
    barrier();

    bool reads = hasSurface && list.count > 0u;
    uint reader = 0u;
    if (reads) {
        uint storedList = atomicCompSwap(tileLists[slot], 0u, list.firstGroup);
        reads = storedList == 0u || storedList == list.firstGroup;
        if (storedList == 0u)
            tileStarts[slot] = atomicAdd(tileUsed, padded);
        if (reads)
            reader = atomicAdd(tileReaders[slot], 1u);
    }
    barrier();

    if (reads && tileStarts[slot] + padded <= kTileSpheres) {
        loadedList = list.firstGroup;
        loadedStart = tileStarts[slot];
        for (uint i = reader; i < padded; i += tileReaders[slot])
            tileSpheres[loadedStart + i] = loadSphere(referenceAt(list, i), list.hasAggregates);
    }
    barrier();
}

#endif
