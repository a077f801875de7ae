// Samples a draw's maps.
#ifndef MYRIAD_MAPS_GLSL
#define MYRIAD_MAPS_GLSL
#if !defined(RESOLVES_VISIBILITY)
#include "fragment_inputs.glsl"
#endif

// Nonzero if the scene has vertex colors, UV transforms or material extensions. If 0, that code is compiled out.
layout(constant_id = 1) const uint kExtended = 0u;

uniform sampler2D baseColorMap;

bool hasMap(uint map) {
    return (draw.maps >> map & 1u) != 0u;
}

vec2 getMapUv(uint map, vec4 bothUvs) {
    if (kExtended == 0u || draw.mapsAddress == 0u)
        return bothUvs.xy;
    return transformUvs(loadMapInfo(draw.mapsAddress, map), bothUvs);
}

vec4 sampleMap(sampler2D image, uint map) {
    return hasMap(map) ? sampleTexture(image, map) : vec4(1);
}

vec4 sampleBaseColor() {
    return draw.baseColor * sampleMap(baseColorMap, kBaseColorMap) * (kExtended != 0u ? vertexColor : vec4(1));
}

#endif
