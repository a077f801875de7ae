#version 450
#extension GL_GOOGLE_include_directive : require
// Step 2: dilates each brick's marks into the occupancy grid. kDilationThreads threads process one brick, each a row of
// voxels at a time.
#include "bricks.glsl"
#include "cells.glsl"
#include "occupancy.glsl"
#include "state.glsl"
layout(local_size_x = 128) in;

layout(std430) buffer Occupancy {
    uint occupancy[];
};

void fillVoxels(uint cascade, uvec3 first, uvec3 last) {
    uvec3 size = last - first + 1u;
    for (uint row = gl_GlobalInvocationID.x % kDilationThreads; row < size.y * size.z; row += kDilationThreads) {
        for (uint x = first.x; x <= last.x; x = (x | 31u) + 1u) {
            uint run = (2u << min(last.x - (x & ~31u), 31u)) - (1u << x % 32u);
            atomicOr(occupancy[getOccupancyWord(cascade, uvec3(x, first.yz + uvec2(row % size.y, row / size.y)))], run);
        }
    }
}

void dilateBrick(Brick brick) {
    uint grid = unpackKeyGrid(brick.key);
    Box box = getMarkedBox(brick);
    float voxelsPerCell = clipmap.occupancyVoxelsPerMetre / getCellsPerMetre(grid);
    vec3 centre = (vec3(4u * unpackKeyBrick(brick.key)) + box.centre - getCellCoordinate(grid, clipmap.view.eye));

    for (uint cascade = 0u; cascade < kOccupancyCascades; ++cascade) {
        vec3 cascadeCentre = centre * voxelsPerCell * getCascadeScale(cascade);
        vec3 halfSize = (box.halfSize + getMarkTolerance(grid)) * voxelsPerCell * getCascadeScale(cascade) +
                        getCascadeDilation(cascade) + 0.01;
        bool inside = getMaxComponent(abs(cascadeCentre) - halfSize) < kHalfOccupancySide;
        bool isInFinerCascade = getMaxComponent(abs(cascadeCentre) + halfSize) < kHalfOccupancySide / 2.0;
        if (inside && (cascade <= clipmap.lastFullCascade || !isInFinerCascade))
            fillVoxels(cascade,
                       uvec3(clamp(cascadeCentre - halfSize + kHalfOccupancySide, 0.0, float(kOccupancySide - 1u))),
                       uvec3(clamp(cascadeCentre + halfSize + kHalfOccupancySide, 0.0, float(kOccupancySide - 1u))));
    }
}

void main() {
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x / kDilationThreads;
    for (uint brickIndex = gl_GlobalInvocationID.x / kDilationThreads; brickIndex < counters.bricks;
         brickIndex += stride)
        dilateBrick(bricks[brickSlots[brickIndex]]);
}
