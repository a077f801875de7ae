// A point on a level of detail can lie up to a pixel below the true surface, which shadow rays traverse and which would
// shadow it. So a ray ignores a triangle whose plane passes that close to its origin, between there and the eye. A wall
// never does that for a point on the eye's side of it, so no light leaks into a room.
#ifndef MYRIAD_LOD_TOLERANCE_GLSL
#define MYRIAD_LOD_TOLERANCE_GLSL

layout(constant_id = 120) const uint kLodPixels = 0u; // The largest error, or 0 without levels of detail.

// traceShadowRay sets these. The eye is homogeneous, in the space of the rays. For an orthographic view it is the
// direction, one metre long.
vec4 shadowEye = vec4(0);
float shadowPixelMetres = 0.0;

// `height` is the signed distance from `origin` to the plane, along the unit vector `normal`. `eye` is in their space.
bool isAboveLodSurface(vec3 normal, float height, vec3 origin, vec4 eye) {
    vec3 toEye = eye.xyz - origin * eye.w;
    return kLodPixels != 0u && height * dot(normal, toEye) > 0.0 &&
           abs(height) < float(kLodPixels) * shadowPixelMetres * length(toEye);
}

#endif
