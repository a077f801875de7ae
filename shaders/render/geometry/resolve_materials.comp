#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the G-buffer from the visibility buffer, for the pixels of one bin of materials.
#include "../../gpu_scene/material_records.glsl"
#include "material_tiles.glsl"
#include "visible_primitive.glsl"

layout(constant_id = 2) const uint kHasExtras = 0u;

layout(push_constant) uniform Push {
    MaterialInfo pushedMaterial;
    uint bin;
    uint list;
    uint firstTile; // Of the list.
};
layout(std430) restrict readonly buffer TileCounts {
    uint tileCounts[];
};
layout(std430) restrict readonly buffer TileLists {
    uint tileLists[];
};
layout(rgba32ui) writeonly uniform uimage2D gBuffer;
layout(rgba32ui) writeonly uniform uimage2D gBufferExtras;

MaterialInfo draw;

bool isFrontFacing() {
    return facesEye;
}

vec2 getMapUv(uint map, vec4 bothUvs);

vec4 sampleTexture(sampler2D image, uint map) {
    vec2 uv = getMapUv(map, uvs);
    return textureGrad(image, uv, getMapUv(map, neighbourUvs[0]) - uv, getMapUv(map, neighbourUvs[1]) - uv);
}

#define RESOLVES_VISIBILITY
#include "../surface_texel.glsl"

void resolvePixel(ivec2 pixel) {
    uvec2 primitiveId = texelFetch(visibilityBuffer, pixel, 0).xy;
    // The opaque part of a blended surface has no primitive. The transparent pass covers it.
    SurfaceTexel texel =
        SurfaceTexel(frame.view.backward, frame.view.backward, plainMaterial(vec3(0), 0.0, 1.0), 0.0, vec3(0), false);
    if (primitiveId.y != kNoPrimitive) {
        draw = pushedMaterial;
        if (bin == 0u)
            draw = loadFactors(getMaterialAddress(frame.space, loadInstanceMaterial(frame.space, primitiveId.x)));
        draw.maps = pushedMaterial.maps;
        interpolateAttributes(primitiveId, pixel, kExtended != 0u);
        texel = sampleSurfaceTexel(sampleBaseColor().rgb);
    }
    imageStore(gBuffer, pixel, packSurface(texel));
    if (kHasExtras != 0u)
        imageStore(gBufferExtras, pixel, packExtras(texel));
}

void main() {
    for (uint i = gl_WorkGroupID.x; i < tileCounts[4u * list + 3u]; i += gl_NumWorkGroups.x) {
        uint tile = tileLists[firstTile + i];
        ivec2 pixel = ivec2(uvec2(tile & 0xFFFFu, tile >> 16) * kMaterialTileSide + gl_LocalInvocationID.xy);
        if (findBin(pixel) == bin)
            resolvePixel(pixel);
    }
}
