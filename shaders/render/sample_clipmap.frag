#version 450
#extension GL_GOOGLE_include_directive : require
// Adds surface samples for the fragments that the clipmap's depth buffer does not hold: transparent ones, and
// multisampled ones that miss their pixel's centre.
#include "../lighting/samples/add_sample.glsl"
#include "centre_depth.glsl"
#include "covered_point.glsl"
layout(early_fragment_tests) in;

layout(location = 0) centroid in vec3 coveredOffset;

void main() {
    vec3 offset = projectOntoTriangle(coveredOffset);
    // Derivatives of a centroid-interpolated value are wrong at edges, so the tangents come from the pixels' centres.
    vec3 centre = offsetAt(frame.view, gl_FragCoord.xy, gl_FragCoord.z);
    vec3 normal = cross(normalize(dFdx(centre)), normalize(dFdy(centre)));
    float facing = dot(normal, getDirectionToEye(frame.view, offset));
    if (abs(facing) > 0.0 && !isPixelCentre(offset))
        addSurfaceSample(frame.view.eye + offset, normalize(normal) * sign(facing));
}
