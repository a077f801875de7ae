#version 450
#extension GL_GOOGLE_include_directive : require
// For the statistics: sums the list lengths of each row of pixels.
#include "../view.glsl"
#include "lookup.glsl"
layout(local_size_x = 64) in;

uniform sampler2D depthBuffer;
layout(std430) buffer Rows {
    uvec2 rows[]; // The number of entries, and of pixels that show a surface.
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.x >= textureSize(depthBuffer, 0).x)
        return;
    float depth = texelFetch(depthBuffer, pixel, 0).x;
    if (depth > 0.0) {
        atomicAdd(rows[pixel.y].x,
                  findLights(clipmap.view.eye + offsetAt(clipmap.view, vec2(pixel) + 0.5, depth)).count);
        atomicAdd(rows[pixel.y].y, 1u);
    }
}
