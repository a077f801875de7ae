#version 450
#extension GL_GOOGLE_include_directive : require
// A host's own material shader, lit by Myriad's lists and shadows.
#include "lighting/clipmap/shade.glsl"
#include "lighting/host_depth.glsl"

layout(location = 0) in vec3 smoothNormal;
layout(location = 1) in vec4 material;
layout(location = 0) out vec4 color;

void main() {
    VisiblePoint point = visiblePointAt(gl_FragCoord.xy);
    vec3 normal = normalize(smoothNormal);

    LightList list = findPixelLights(ivec2(gl_FragCoord.xy), point.position);
    SplitFold fold = foldAt(list, point.position, normal);
    Surface surface =
        makeSurface(point.position, normal, normal, point.toEye, plainMaterial(material.rgb, 0.0, material.a));
    vec3 radiance = shadeFolded(fold, surface);
    addListedLights(radiance, list, surface);
    color = vec4(radiance, 1);
}
