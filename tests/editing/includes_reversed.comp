#version 450
#extension GL_GOOGLE_include_directive : require
// The includes that only read, in the opposite order, and then those of a light assignment's shading kernel.
// clang-format off
#define VOXEL_GROUP_THREADS 128u
#define BVH_SHADOWS
#include "trace/rays.glsl"
#include "voxel/materials.glsl"
#include "voxel/methods/box_grid.glsl"
#include "lighting/sampler/sample.glsl"
#include "lighting/clipmap/lookup.glsl"
#include "lighting/host_depth.glsl"
#include "lighting/view.glsl"
#include "render/brute_lights.glsl"
#include "render/shade_pass.glsl"

void prepareTile(bool hasSurface, vec3 position) {}
