#ifndef MYRIAD_TRIANGLE_TEST_GLSL
#define MYRIAD_TRIANGLE_TEST_GLSL
#include "../../gpu_scene/meshlets.glsl"
#include "../../gpu_scene/vertices.glsl"
#include "selection.glsl"

// Returns false if a rasterizer with one sample per pixel is sure to draw nothing of a triangle: it lies between the
// pixel centres, or it is a back face that is culled. Wihlidal, "Optimizing the Graphics Pipeline with Compute", 2016.
bool mayCoverPixels(InstanceTransform transform, uvec3 corners, bool cullsBackFaces) {
    const float kSnapping = 1.0 / 16.0; // The most that a rasterizer moves a vertex, in pixels.
    vec2 pixels[3];
    bool needsClipping = false;
    for (int i = 0; i < 3; ++i) {
        vec4 position = vec4(loadVertexPosition(loadCorner(corners[i]).x + transform.vertexOffset), 1);
        vec4 clip = cull.view.clipFromOffset * vec4(position * transform.rows, 1);
        needsClipping = needsClipping || !(max(abs(clip.x), abs(clip.y)) < 4.0 * clip.w);
        pixels[i] = (clip.xy / clip.w * 0.5 + 0.5) * cull.imageSize;
    }
    vec2 first = max(ceil(min(pixels[0], min(pixels[1], pixels[2])) - 0.5 - kSnapping), 0.0);
    vec2 last = min(floor(max(pixels[0], max(pixels[1], pixels[2])) - 0.5 + kSnapping), cull.imageSize - 1.0);
    vec2 a = pixels[1] - pixels[0];
    vec2 b = pixels[2] - pixels[0];
    bool isBackFace = a.x * b.y - a.y * b.x > 2.0 * kSnapping * (dot(abs(a) + abs(b), vec2(1)) + 4.0 * kSnapping);
    return needsClipping || (first.x <= last.x && first.y <= last.y && !(cullsBackFaces && isBackFace));
}

#endif
