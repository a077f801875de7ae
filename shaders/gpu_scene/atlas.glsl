// Samples a map from the pages of a MapAtlas. There are no mips, since the samples of a pixel average the texels.
#ifndef MYRIAD_ATLAS_GLSL
#define MYRIAD_ATLAS_GLSL
#include "material_records.glsl"

uniform sampler3D srgbPages;
uniform sampler3D linearPages;

float wrapCoordinate(float u, uint wrap) {
    if (wrap == kWrapRepeat)
        return fract(u);
    return wrap == kWrapMirror ? 1.0 - abs(1.0 - 2.0 * fract(0.5 * u)) : clamp(u, 0.0, 1.0);
}

// Returns the position in the atlas, in texels.
vec3 findAtlasPosition(MapInfo map, vec4 uvs) {
    vec2 uv = transformUvs(map, uvs);
    vec2 texel = vec2(wrapCoordinate(uv.x, map.flags & 3u), wrapCoordinate(uv.y, map.flags >> 2 & 3u)) * map.size;
    // From here on an integer is the centre of a texel, and 0 is that of the border.
    texel = (map.flags & kMapNearest) != 0u ? min(floor(texel) + 1.0, map.size) : texel + 0.5;
    uvec2 cell = uvec2(texel) / kPageStep;
    uint page = map.firstPage + cell.y * (uint(map.size.x) / kPageStep + 1u) + cell.x;
    uvec3 corner =
        uvec3(uvec2(page, page / kPagesAcross) % kPagesAcross * kPageSide, page / (kPagesAcross * kPagesAcross));
    return vec3(corner) + vec3(texel - vec2(cell * kPageStep), 0) + 0.5;
}

vec4 samplePages(sampler3D pages, vec3 position) {
    return textureLod(pages, position / vec3(textureSize(pages, 0)), 0.0);
}

vec4 sampleAtlas(MapInfo map, vec4 uvs) {
    vec3 position = findAtlasPosition(map, uvs);
    return (map.flags & kMapSrgb) != 0u ? samplePages(srgbPages, position) : samplePages(linearPages, position);
}

// Returns the mean over a pixel's footprint, with about the filter width of a rasterizer's mips.
vec4 filterAtlas(MapInfo map, vec4 uvs, mat2x4 footprint) {
    const float kMaxTaps = 48.0;
    const float kGoldenAngle = 2.39996323;
    if (footprint == mat2x4(0) || (map.flags & kMapMipmapped) == 0u)
        return sampleAtlas(map, uvs);
    vec2 across = (transformUvs(map, footprint[0]) - transformUvs(map, vec4(0))) * map.size;
    vec2 down = (transformUvs(map, footprint[1]) - transformUvs(map, vec4(0))) * map.size;
    float texelsSquared = max(max(dot(across, across), dot(down, down)), 1.0);
    float taps = min(ceil(4.0 * texelsSquared - 3.0), kMaxTaps);
    vec4 sum = vec4(0);
    for (float i = 0.0; i < taps; ++i) {
        float radius = sqrt((1.0 - 1.0 / texelsSquared) * (i + 0.5) / taps);
        sum += sampleAtlas(map, uvs + footprint * (radius * vec2(cos(i * kGoldenAngle), sin(i * kGoldenAngle))));
    }
    return sum / taps;
}

#endif
