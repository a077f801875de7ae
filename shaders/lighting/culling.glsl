// Conservative light-box intersection tests: none rejects a light that illuminates part of the box.
#ifndef MYRIAD_CULLING_GLSL
#define MYRIAD_CULLING_GLSL
#include "light.glsl"

struct Box {
    vec3 centre;
    vec3 halfSize;
};

Box makeBoxFromCorners(vec3 low, vec3 high) {
    return Box((low + high) / 2.0, (high - low) / 2.0);
}

// Boxes are relative to the light: `centre` is the box's centre minus the light's position.
float computeBoxDistanceSquared(vec3 centre, vec3 halfSize) {
    vec3 gap = max(abs(centre) - halfSize, 0.0);
    return dot(gap, gap);
}

bool sphereIntersectsBox(float range, vec3 centre, vec3 halfSize) {
    return computeBoxDistanceSquared(centre, halfSize) < range * range;
}

// `planeDistance` is the signed distance of the box's centre from the nearest tangent plane of the cone. A convex cone
// lies entirely below that plane, so it misses a box that lies entirely above it. Beyond 90 degrees the cone is
// concave, and it misses a box whose bounding sphere is entirely inside the complementary cone.
bool coneIntersectsBox(Cone cone, vec3 centre, vec3 halfSize) {
    const float kAngleTolerance = 1e-3; // In radians. It covers the rounding of 1 - cos near 0 and 180 degrees.
    float cosine = 1.0 - cone.outerVersine;
    float sine = sqrt(abs(cone.outerVersine * (2.0 - cone.outerVersine)));
    float axial = dot(centre, cone.axis);
    vec3 radial = centre - axial * cone.axis;
    vec3 normal = cosine * inversesqrt(dot(radial, radial) + 1e-30) * radial - sine * cone.axis;

    float planeDistance = dot(normal, centre) - kAngleTolerance * (dot(abs(centre), vec3(1)) + dot(halfSize, vec3(1)));
    return planeDistance <= (cosine >= 0.0 ? dot(abs(normal), halfSize) : length(halfSize));
}

#endif
