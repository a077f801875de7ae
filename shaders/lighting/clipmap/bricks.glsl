// Reads the brick table.
#ifndef MYRIAD_CLIPMAP_BRICKS_GLSL
#define MYRIAD_CLIPMAP_BRICKS_GLSL
#include "grid.glsl"

layout(std430) restrict readonly buffer Bricks {
    Brick bricks[];
};

// Returns the slot that holds `key`, or kNoSlot. `isProbeExhausted` is set if every probed slot holds another key.
uint findBrick(uint key, bool isFallback, out bool isProbeExhausted) {
    isProbeExhausted = false;
    for (Probe probe = beginProbe(key, isFallback); probe.remaining > 0u; advanceProbe(probe)) {
        uint storedKey = bricks[getProbeSlot(probe)].key;
        if (storedKey == key || storedKey == 0u)
            return storedKey == key ? getProbeSlot(probe) : kNoSlot;
    }
    isProbeExhausted = true;
    return kNoSlot;
}

#endif
