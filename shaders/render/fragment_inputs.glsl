// The attributes and the material of a fragment, for maps.glsl. geometry/resolve_materials.comp defines its own.
#ifndef MYRIAD_FRAGMENT_INPUTS_GLSL
#define MYRIAD_FRAGMENT_INPUTS_GLSL
#include "../gpu_scene/instances.glsl"
#include "../gpu_scene/material_records.glsl"
#include "frame.glsl"

// Nonzero if one draw has many materials without maps, which each fragment then loads.
layout(constant_id = 4) const uint kMixesMaterials = 0u;

layout(push_constant) uniform Draw {
    MaterialInfo pushedMaterial;
};
layout(location = 0) in vec4 uvs; // UV set 0 in xy, and set 1 in zw.
layout(location = 1) in vec4 vertexColor;
layout(location = 5) flat in uvec2 primitiveId;

MaterialInfo loadDrawMaterial() {
    if (kMixesMaterials == 0u)
        return pushedMaterial;
    MaterialInfo material =
        loadFactors(getMaterialAddress(frame.space, loadInstanceMaterial(frame.space, primitiveId.x)));
    material.maps = 0u;
    return material;
}

MaterialInfo draw = loadDrawMaterial();

bool isFrontFacing() {
    return gl_FrontFacing;
}

vec2 getMapUv(uint map, vec4 bothUvs);

vec4 sampleTexture(sampler2D image, uint map) {
    return texture(image, getMapUv(map, uvs));
}

#endif
