#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1, for particles or fog: marks the cells of one level that lie in a box and in the frustum. One thread
// processes one brick.
#include "marking.glsl"
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(push_constant) uniform Push {
    vec3 low; // In the level's cell coordinates.
    uint level;
    vec3 high;
};

void main() {
    vec3 corner = 4.0 * (floor((low - getMarkTolerance(level)) / 4.0) + vec3(gl_GlobalInvocationID));
    vec3 from = max(low - getMarkTolerance(level), corner);
    vec3 to = min(high + getMarkTolerance(level), corner + 3.999);
    if (any(greaterThan(from, to)))
        return;

    vec3 centre = ((from + to) / 2.0 - getCellCoordinate(level, clipmap.view.eye)) / getCellsPerMetre(level);
    vec3 halfSize = ((to - from) / 2.0 + 0.001) / getCellsPerMetre(level);
    uvec2 levels = getLevelRange(sqrt(computeBoxDistanceSquared(centre, halfSize)), length(abs(centre) + halfSize));
    if (level >= levels.x && level <= levels.y && isInFrustum(centre, length(halfSize)))
        markBox(level, from, to, 0.0);
}
