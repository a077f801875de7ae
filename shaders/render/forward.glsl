// The forward+ fragment shader, without its punctual lights. Each light assignment includes it and defines the
// functions that pixel.glsl declares.
#ifndef MYRIAD_FORWARD_GLSL
#define MYRIAD_FORWARD_GLSL
#define FRAGMENT_SHADOW_RAYS
#include "covered_point.glsl"
#include "material.glsl"
#include "pixel.glsl"
#include "shadows.glsl"

layout(constant_id = 2) const uint kMarkedByDrawing = 0u;
layout(constant_id = 3) const uint kBlended = 0u;

layout(location = 0) out vec4 color;

bool isUnlit() {
    return kExtended != 0u && draw.unlit != 0u;
}

void addAmbientLight(inout vec3 radiance, Surface surface) {
    radiance += sampleEmission();
    addEnvironment(radiance, surface, sampleOcclusion());
}

void main() {
    // The position is computed as in the marking pass, so that both passes select the same cell.
    vec3 offset = kMarkedByDrawing != 0u ? projectOntoTriangle(coveredOffset)
                                         : offsetAt(frame.view, gl_FragCoord.xy, gl_FragCoord.z);
    vec3 vertexNormal, normal;
    sampleNormals(vertexNormal, normal);
    findFoldedLight(frame.view.eye + offset, normal);
    vec4 baseColor = sampleBaseColor();
    Surface surface = makeSurface(frame.view.eye + offset, vertexNormal, normal, getDirectionToEye(frame.view, offset),
                                  sampleMaterial(baseColor.rgb));
    color = vec4(computePixelValue(surface, offset), 1);

    // For glass, a previous draw (transmittance.frag) has already multiplied the background by the transmittance.
    if (kBlended != 0u)
        color = vec4(color.rgb, draw.transmission > 0.0 ? 0.0 : 1.0) * computeCoverage(baseColor.a);
}

#endif
