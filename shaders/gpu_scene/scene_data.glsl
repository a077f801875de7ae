// The DataPool of a GpuScene. It holds vertices, materials and instances, with meshlets for the rasterizer and
// triangles for rays.
#ifndef MYRIAD_SCENE_DATA_GLSL
#define MYRIAD_SCENE_DATA_GLSL
#include "data_texture.glsl"

uniform usampler2D sceneData;

#endif
