// The visible surface of a cell, as input to ranking and folding.
#ifndef MYRIAD_BUDGET_CELL_SURFACE_GLSL
#define MYRIAD_BUDGET_CELL_SURFACE_GLSL
#include "../clipmap/bricks.glsl"
#include "../clipmap/state.glsl"
#include "../samples/cell_job.glsl"
#include "../view.glsl"

struct CellSurface {
    vec4 bounds;      // The bounding sphere of the visible part.
    mat4x3 positions; // The positions of the surface samples.
    mat4x3 normals;   // Either all are unit vectors, or all are zero.
    vec3 centre;      // The centroid.
    vec3 toEye;
    vec3 meanNormal;      // A unit vector. It is `toEye` if no sample has a normal.
    float normalVariance; // The mean squared distance of the normals from their mean: 0 on a plane, and at most 1.
    bool isFlat;          // Whether the visible part lies in one plane.
};

// Moves the samples of a flat surface to the corners of the whole cell, within their plane. The ranking and the fold
// then do not depend on which pixels see the cell, and neighbouring cells share their corners.
void extendToCellCorners(inout CellSurface surface, CellJob job) {
    uint key = bricks[job.atlasIndex / kBrickCells].key;
    vec4 grid = clipmap.grids[unpackKeyGrid(key)];
    vec3 cellCentre =
        (vec3(4u * unpackKeyBrick(key) + getCellInBrick(job.atlasIndex % kBrickCells)) + 0.5 - grid.xyz) / grid.w;
    bvec3 isThin = equal(uvec3(job.thinAxis), uvec3(0, 1, 2));
    surface.bounds = vec4(mix(cellCentre, surface.positions * vec4(0.25), isThin), sqrt(0.5) / grid.w);
    for (uint i = 0u; i < kCellSamples; ++i)
        surface.positions[i] = mix(cellCentre + getSampleDirection(i) * (0.5 / grid.w), surface.positions[i], isThin);
}

CellSurface loadCellSurface(CellJob job) {
    CellSurface surface;
    surface.bounds = job.bounds;
    surface.isFlat = true;
    for (uint i = 0u; i < kCellSamples; ++i) {
        SurfaceSample point = loadSample(job.firstGroup, i);
        surface.positions[i] = point.position;
        surface.normals[i] = point.normal;
        surface.isFlat = surface.isFlat && isInCellPlane(job, point.normal);
    }
    // With shadows the samples must not move, since visibility is known only at their positions.
    if (surface.isFlat && clipmap.shadowRays == 0u && counters.mergesCells == 0u)
        extendToCellCorners(surface, job);
    surface.centre = surface.bounds.xyz + (surface.positions - outerProduct(surface.bounds.xyz, vec4(1))) * vec4(0.25);
    surface.toEye = getDirectionToEye(clipmap.view, surface.bounds.xyz - clipmap.view.eye + 1e-12);

    vec3 normalSum = surface.normals * vec4(1);
    bool hasNormals = dot(normalSum, normalSum) > 1e-6;
    surface.meanNormal = hasNormals ? normalize(normalSum) : surface.toEye;
    for (uint i = 0u; i < kCellSamples; ++i)
        if (surface.normals[i] == vec3(0) || !hasNormals)
            surface.normals[i] = hasNormals ? surface.meanNormal : vec3(0);
    normalSum = surface.normals * vec4(0.25);
    surface.normalVariance = max(1.0 - dot(normalSum, normalSum), 0.0);
    return surface;
}

#endif
