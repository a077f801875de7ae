// Under multisampling, the clipmap gets a second depth buffer with one sample at each pixel's centre.
#ifndef MYRIAD_CENTRE_DEPTH_GLSL
#define MYRIAD_CENTRE_DEPTH_GLSL
#include "../lighting/clipmap/cells.glsl"
#include "../lighting/view.glsl"
#include "frame.glsl"

uniform sampler2D centreDepth;

// Returns the depth at the centre of `pixel`, or 0 without multisampling.
float loadCentreDepth(ivec2 pixel) {
    float depth = texelFetch(centreDepth, clamp(pixel, ivec2(0), textureSize(centreDepth, 0) - 1), 0).x;
    return frame.hasCentreDepth != 0u ? depth : 0.0;
}

// Returns whether the point at `offset` from the eye matches the depth buffer at this fragment's pixel, to within half
// the marking tolerance.
bool isPixelCentre(vec3 offset) {
    float depth = loadCentreDepth(ivec2(gl_FragCoord.xy));
    uint level = selectClipmapLevel(length(offset));
    float tolerance = min(getMarkTolerance(level) / getCellsPerMetre(level), 1e-4 * length(offset));
    return depth > 0.0 && getMaxComponent(abs(offsetAt(frame.view, gl_FragCoord.xy, depth) - offset)) < tolerance / 2.0;
}

#endif
