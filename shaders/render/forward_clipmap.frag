#version 450
#extension GL_GOOGLE_include_directive : require
// Forward+ shading from the clipmap. Opaque surfaces read the shadow pass's masks. Transparent ones are in no depth
// buffer, so with shadows they use a variant in which each fragment traces its own mask. So do
// small multisampled images.
#include "clipmap_lights.glsl"
#include "forward.glsl"

#if !defined(NO_SHADOWS)
#include "../lighting/samples/pixel_rays.glsl"
#include "../lighting/shadows/occlusion.glsl"

LightList findShadedLights(vec3 position) {
    LightList list = findLights(position);
    vec3 normal = normalizeOr(smoothNormal, frame.view.backward) * (gl_FrontFacing ? 1.0 : -1.0);
    SurfaceSample point = SurfaceSample(position, normal);
    vec4 origin = offsetRayOrigin(surfaceInfo.raySpace, surfaceInfo.view, surfaceInfo.pixelMetres, point);
    uint mask = findPendingLights(list, position);
    for (uint rays = findFacingLights(list, point, mask); rays != 0u; rays &= rays - 1u) {
        vec4 toLight = getLightDirection(list, uint(findLSB(rays)), point.position);
        if (traceShadowRay(surfaceInfo.raySpace, surfaceInfo.view, surfaceInfo.pixelMetres, origin, toLight.xyz,
                           toLight.w) == kNoOccluder)
            mask ^= rays & -rays;
    }
    applyShadowMask(list, mask);
    return list;
}

#else
#include "centre_depth.glsl"

// A multisampled fragment takes the mask of the pixel, among its own and the eight around it, whose centre is nearest
// to the fragment's plane. The bits of partial lights are valid only from a pixel with the same list.
uint findNearestMask(LightList list, vec2 depthSlopes) {
    uint listWord = packListWord(list.firstGroup, list.count);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (abs(loadCentreDepth(pixel) - gl_FragCoord.z) < 1e-5 * gl_FragCoord.z &&
        texelFetch(pixelLists, pixel, 0).x == listWord)
        return texelFetch(pixelShadows, pixel, 0).x;

    uvec2 masks = uvec2(list.occluded, 0); // For the partial lights, and for the directional ones.
    vec2 errors = vec2(2);
    for (uint i = 0u; i < 9u; ++i) {
        ivec2 offset = ivec2((uvec2(i, i / 3u) + 1u) % 3u) - 1; // The fragment's own pixel is the first.
        ivec2 neighbour = clamp(pixel + offset, ivec2(0), textureSize(pixelLists, 0) - 1);
        float error = abs(loadCentreDepth(neighbour) - (gl_FragCoord.z + dot(depthSlopes, vec2(neighbour - pixel))));
        bvec2 isBetter = lessThan(vec2(error), errors);
        isBetter.x = isBetter.x && texelFetch(pixelLists, neighbour, 0).x == listWord;
        uint mask = texelFetch(pixelShadows, neighbour, 0).x;
        masks = uvec2(isBetter.x ? mask : masks.x, isBetter.y ? mask : masks.y);
        errors = mix(errors, vec2(error), isBetter);
    }
    uint partialBits = getLowBits(clipmap.shadowRays);
    return masks.x & partialBits | masks.y & ~partialBits;
}

LightList findShadedLights(vec3 position) {
    if (kMarkedByDrawing == 0u)
        return findPixelLights(ivec2(gl_FragCoord.xy), position);
    vec2 depthSlopes = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
    LightList list = findLights(position);
    if (clipmap.shadowRays > 0u)
        applyShadowMask(list, findNearestMask(list, depthSlopes));
    return list;
}

#endif
