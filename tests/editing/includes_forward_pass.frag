#version 450
#extension GL_GOOGLE_include_directive : require
// The forward+ pass of a light assignment, with the includes for rays and sampled lights.
// clang-format off
#define SCENE_SHADOWS
#include "render/brute_lights.glsl"
#include "render/forward.glsl"
#include "lighting/clipmap/lookup.glsl"
#include "lighting/host_depth.glsl"
#include "lighting/sampler/sample.glsl"
#include "trace/rays.glsl"
