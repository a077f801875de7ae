#version 450
#extension GL_GOOGLE_include_directive : require
// A material of your own, which walks its pixel's list of lights. This one is perfectly matte.
#include "lighting/clipmap/lookup.glsl"
#include "lighting/view.glsl"

layout(std140) uniform Camera {
    View camera;
};
layout(location = 0) in vec3 smoothNormal;
layout(location = 1) in vec3 albedo;
layout(location = 0) out vec4 color;

void main() {
    // From the depth, as the clipmap found it. An interpolated position could fall in a cell that has no list.
    vec3 position = camera.eye + offsetAt(camera, gl_FragCoord.xy, gl_FragCoord.z);
    vec3 normal = normalize(smoothNormal);

    LightList list = findLights(position);
    vec3 illuminance = vec3(0);
    for (uint i = 0u; i < list.count; ++i) {
        Incidence light = incidenceFrom(list, referenceAt(list, i), position);
        illuminance += max(dot(normal, light.toLight), 0.0) * light.illuminance;
    }

    // The lights that a crowded cell had no room to list.
    FoldedLight fold = kNoFoldedLight;
    addFold(fold, list, normal, 1.0);
    illuminance += illuminanceFrom(fold);

    color = vec4(albedo / kPi * illuminance, 1);
}
