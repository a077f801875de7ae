#ifndef MYRIAD_PATH_TYPES_H
#define MYRIAD_PATH_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

const uint kPointFilter = 0u;
const uint kBoxFilter = 1u;
const uint kGaussianFilter = 2u;

struct PathCamera {
    vec3 eye;
    uint orthographic;
    vec3 forward;
    float pixelWidth; // At a distance of 1, or at any distance in an orthographic view.
    vec3 right;
    float lensRadius;
    vec3 down;
    float focusDistance;
    vec2 imageCenter; // In pixels.
    uint pixelFilter;
    uint blades;
    uvec2 apertureSize; // 0 if there is no aperture image.
    float apertureAngle;
    float padding;
};

struct PathFrame {
    PathCamera camera;
    vec3 environment;
    float backdrop;
    vec3 toLightSpace; // The translation from scene space to the light pool's space.
    uint bounces;
    uvec2 panoramaCells;
    float nearDistance; // The camera's clip distances.
    float farDistance;
};

const uint kTileSide = 8u; // A workgroup covers one tile of pixels, so that its primary rays are coherent.
const uint kPathGroup = kTileSide * kTileSide;

// A range of samples for a band of pixel rows.
struct SampleBatch {
    uint firstRow;
    uint tilesPerRow;
    uint pixels; // The band's pixel count, padded to whole tiles.
    uint firstSample;
    uint samples;
    uint previousSamples; // The samples per pixel already in the band's sums.
    uint capacity;        // The maximum path count of any batch.
    uint padding;
};

// The header of a wavefront queue.
struct QueueHead {
    uvec3 groups; // The indirect dispatch arguments for processing the queue.
    uint count;
    uvec3 padding;
    uint bounce;
};

// Sums over the samples of one pixel.
struct Sums {
    vec3 radiance;
    float luminanceSquared;
    vec3 albedo;
    float hits;
    vec3 normal;
    float distance; // The sign is a flag: negative if any sample has hit an emissive surface.
};

MYRIAD_SHARED_END
#endif
