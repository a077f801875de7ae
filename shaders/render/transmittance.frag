#version 450
#extension GL_GOOGLE_include_directive : require
// Outputs the transmittance of glass, without refraction. The blend state multiplies the color target by it.
#include "../lighting/view.glsl"
#include "material.glsl"

layout(location = 0) out vec4 color;

void main() {
    vec3 vertexNormal, normal;
    sampleNormals(vertexNormal, normal);
    vec4 baseColor = sampleBaseColor();
    Surface surface = makeSurface(vec3(0), vertexNormal, normal, getDirectionToEye(frame.view, coveredOffset),
                                  sampleMaterial(baseColor.rgb));
    vec3 attenuation = gl_FrontFacing ? draw.attenuation : vec3(1); // Attenuate once per volume.
    color = vec4(mix(vec3(1), transmittance(surface) * attenuation, computeCoverage(baseColor.a)), 1);
}
