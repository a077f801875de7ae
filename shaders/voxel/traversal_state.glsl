// The ray traversal state and the operations that all traversal methods share.
//
// The ray is mirrored so that its direction is positive on all axes, so it always exits a box through the max faces.
// Times (ray parameters) are relative to the start cell, which keeps the float precision for the distance traveled. A
// cell coordinate is stored as the bits of a float whose ULP is 1: adding to that float rounds a position to its cell,
// and the same bits work in integer arithmetic, with no conversion.
#ifndef MYRIAD_VOXEL_WALK_GLSL
#define MYRIAD_VOXEL_WALK_GLSL
#include "types.h"

layout(std140) uniform VoxelGrid {
    VoxelGridInfo voxelGrid;
};

const uint kCellZero = 0x4B400000u; // 1.5 * 2^23, which also represents negative cells.

struct TraversalState {
    uvec3 cell;
    float time;
    float end;
    uint steps;

    float entry; // The ray parameter at the grid entry. All other times are relative to it.
    uvec3 flip;  // cell ^ flip is the voxel.
    vec3 start;  // The first cell.
    vec3 offset; // From the center of the first cell to the origin.
    vec3 direction;
    vec3 inverseDirection;
    vec3 startTimes; // The ray parameters at the min faces of the first cell.
};

float getMinTime(vec3 times) {
    return min(times.x, min(times.y, times.z));
}

float getMaxTime(vec3 times) {
    return max(times.x, max(times.y, times.z));
}

// Returns the bits of the largest absolute component. It compares integers because drivers may assume no NaNs.
uint getMaxMagnitudeBits(vec3 v) {
    uvec3 bits = floatBitsToUint(v) & 0x7FFFFFFFu;
    return max(bits.x, max(bits.y, bits.z));
}

// Returns whether `point` is strictly inside the grid. False for NaN.
bool isWithinGrid(vec3 point) {
    const uint kMinNormal = 0x00800000u;
    return all(lessThan(floatBitsToUint(point) - kMinNormal, floatBitsToUint(voxelGrid.size) - kMinNormal));
}

// Initializes `state`. Returns false if `ray` misses the grid or its direction is zero.
bool beginTraversal(VoxelRay ray, out TraversalState state) {
    const uint kMinMagnitude = 0x27000000u; // 2^-49.
    const uint kMaxMagnitude = 0x58000000u; // 2^49.
    bvec3 mirrored = lessThan(ray.direction, vec3(0));
    state.flip = kCellZero - uvec3(mirrored);
    state.direction = max(abs(ray.direction), exp2(-100.0));
    state.inverseDirection = 1.0 / state.direction;
    state.entry = 0.0;

    vec3 origin = mix(ray.origin, -ray.origin, mirrored);
    vec3 high = mix(voxelGrid.size, vec3(0), mirrored);
    vec3 cell = floor(origin);
    vec3 fraction = origin - cell;
    bool intersects = getMaxMagnitudeBits(ray.direction) - kMinMagnitude < kMaxMagnitude - kMinMagnitude;
    if (!isWithinGrid(ray.origin)) {
        vec3 low = high - voxelGrid.size;
        vec3 entries = (low - origin) * state.inverseDirection;
        state.entry = max(getMaxTime(entries), 0.0);
        intersects = intersects && getMaxMagnitudeBits(ray.origin) < kMaxMagnitude && state.entry <= ray.reach &&
                     state.entry < getMinTime((high - origin) * state.inverseDirection);
        vec3 moved = fraction + state.entry * state.direction;
        vec3 first = clamp(cell + floor(moved), low, high - 1.0);
        fraction = mix(clamp(moved - (first - cell), 0.0, 1.0), vec3(0), equal(entries, vec3(state.entry)));
        cell = first;
    }

    state.start = cell + uintBitsToFloat(kCellZero);
    state.cell = floatBitsToUint(state.start);
    state.offset = fraction - 0.5;
    state.startTimes = -fraction * state.inverseDirection;
    state.time = 0.0;
    state.steps = 0u;
    // End a few ULPs early, so that no cell outside the grid is ever read.
    state.end =
        min(getMinTime(((high - cell) * 0.999999 - fraction) * state.inverseDirection), ray.reach - state.entry);
    return intersects;
}

// Returns `mask` on each mirrored axis, and 0 on the others.
uvec3 maskMirroredAxes(TraversalState state, uvec3 mask) {
    return state.flip & mask;
}

uvec3 getCurrentVoxel(TraversalState state) {
    return state.cell ^ state.flip;
}

uint getOctantIndex(TraversalState state) {
    uvec3 bits = maskMirroredAxes(state, uvec3(1, 2, 4));
    return bits.x | bits.y | bits.z;
}

// Returns the ray parameters at the min faces of `cell`. `precise` prevents reassociation into more instructions.
vec3 computePlaneTimes(TraversalState state, uvec3 cell) {
    precise vec3 times = fma(uintBitsToFloat(cell) - state.start, state.inverseDirection, state.startTimes);
    return times;
}

// Advances to `time`. The cell never decreases, so rounding cannot move it back across a plane.
void advanceTo(inout TraversalState state, float time) {
    precise vec3 cell = fma(vec3(time), state.direction, state.offset) + state.start;
    state.cell = max(state.cell, floatBitsToUint(cell));
    state.time = time;
}

// Skips an empty box around the current cell, with the exclusive upper corner `exit`. Returns false if the ray ends
// first. The exit coordinate is assigned, not computed, which guarantees progress without an epsilon that could skip a
// voxel.
bool skipBox(inout TraversalState state, uvec3 exit) {
    vec3 times = computePlaneTimes(state, exit);
    float time = getMinTime(times);
    advanceTo(state, time);
    state.cell = uvec3(times.x == time ? exit.x : state.cell.x, times.y == time ? exit.y : state.cell.y,
                       times.z == time ? exit.z : state.cell.z);
    ++state.steps;
    return time < state.end;
}

// Skips the aligned cube around the current cell. `side` must be a power of two.
bool skipCube(inout TraversalState state, uint side) {
    return skipBox(state, (state.cell | side - 1u) + 1u);
}

// Moves to the entry cell, at `time`, of the box from `first` up to, but excluding, `exit`.
void enterBox(inout TraversalState state, uvec3 first, uvec3 exit, float time) {
    state.cell = first;
    advanceTo(state, time);
    state.cell = min(state.cell, exit - 1u);
}

// Returns the grid's size in cells of 2^shift voxels per side.
uvec3 getCellCounts(uint shift) {
    return (voxelGrid.lastVoxel >> shift) + 1u;
}

// Returns the linear index of the cell of 2^shift voxels per side that contains `voxel`; x varies fastest.
uint getDenseCellIndex(uvec3 voxel, uint shift) {
    uvec3 cell = voxel >> shift;
    uvec3 counts = getCellCounts(shift);
    return (cell.z * counts.y + cell.y) * counts.x + cell.x;
}

#endif
