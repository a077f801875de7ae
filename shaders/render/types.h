#ifndef MYRIAD_RENDER_TYPES_H
#define MYRIAD_RENDER_TYPES_H
#include "../gpu_scene/material_types.h"
#include "../gpu_scene/types.h"
#include "../lighting/samples/types.h"
MYRIAD_SHARED_BEGIN

const uint kShowColor = 0u;
const uint kShowAlbedo = 1u;
const uint kShowNormal = 2u;
const uint kShowDepth = 3u;
const uint kShowClusters = 4u;
const uint kShowLightCount = 5u;
const uint kShowBudget = 6u;
const uint kShowLevels = 7u;
const uint kShowSteps = 8u;
const uint kShowVoxel = 9u;

const uint kToneMapNeutral = 0u;
const uint kToneMapAces = 1u;
const uint kToneMapReinhard = 2u;
const uint kToneMapNone = 3u;
const uint kToneMapHable = 4u;

const uint kPrefilterLevelCount = 8u; // The number of prefiltered roughness levels of an environment map.
const float kMaxHalf = 65504.0f;

struct FrameInfo {
    View view;
    vec3 environment;
    float exposure; // The color target stores radiance times this factor, which keeps it in half-float range.
    uint directionalCount;
    uint firstBatch;   // Nonzero for the first batch of punctual lights, which also adds all other light sources.
    float cameraToEye; // The distance from an orthographic camera forward to the view's eye.
    uint hasPanorama;
    RaySpace raySpace; // Of the shadow rays, and of the voxel renderer's grid.
    vec2 imageSize;
    uint hasCentreDepth;
    float pixelMetres; // The pixel width at a distance of 1 m, or at any distance in an orthographic view.
    vec3 padding;
    float maxColor;      // The largest finite value of the color target.
    InstanceSpace space; // For the rasterizer. Its origin is the eye.
    MYRIAD_ARRAY(DirectionalLight, directionalLights, kMaxDirectionalLights);
};

struct ShadePass {
    uint firstRow;
    uint endRow;
    float backdrop;
    float padding;
};

struct BouncePass {
    mat4 previousClipFromOffset; // Maps an offset from the current eye to the previous frame's clip space.
    vec3 eyeShift;               // The current eye position minus the previous one.
    float maxHistorySamples;     // Clamps the history's sample count. 0 discards the history.
    uint sampleNumber;
    uint bounces;
    uint firstRow;
    uint endRow;
};

struct FilmInfo {
    uint show;
    uint toneMap;
    float maxDepth; // The depth that maps to white.
    float vignette;
};

MYRIAD_SHARED_END
#endif
