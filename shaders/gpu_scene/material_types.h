#ifndef MYRIAD_MATERIAL_TYPES_H
#define MYRIAD_MATERIAL_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

const uint kBaseColorMap = 0u;
const uint kMetallicRoughnessMap = 1u;
const uint kNormalMap = 2u;
const uint kOcclusionMap = 3u;
const uint kEmissiveMap = 4u;
const uint kSpecularMap = 5u;
const uint kSpecularColorMap = 6u;
const uint kTransmissionMap = 7u;
const uint kRasterMapCount = 8u; // Only rays sample the others.
const uint kDiffuseTransmissionMap = 8u;
const uint kDiffuseTransmissionColorMap = 9u;
const uint kMapCount = 10u;

struct MaterialInfo {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    vec3 dielectricF0;
    float specular;
    vec3 attenuation; // The transmittance of the volume.
    float transmission;
    uint maps;        // A bit for each map that is present.
    uint mapsAddress; // For a draw: the address of MaterialRecord::maps, or 0 if no map transforms its UVs.
    uint unlit;
    uint blended;
};

// An atlas is cut into square pages. Adjacent pages of an image share a row or column, so that the four texels of any
// bilinear lookup lie in one page.
const uint kPageSide = 32u;
const uint kPageStep = kPageSide - 1u;
const uint kPagesAcross = 64u;

const uint kWrapRepeat = 0u;
const uint kWrapMirror = 1u;

// The flags of a MapInfo. The four bits below them are the wrap modes of U and V.
const uint kMapNearest = 16u;
const uint kMapSrgb = 32u;
const uint kMapOnSecondUvs = 64u;
const uint kMapMipmapped = 128u;

struct MapInfo {
    vec3 uRow; // The rows of the UV transform.
    uint firstPage;
    vec3 vRow;
    uint flags;
    vec2 size; // Of the image, in texels.
    vec2 padding;
};

const uint kNoPattern = 0u;
const uint kChecker = 1u;
const uint kNoise = 2u;
const uint kMandelbrot = 3u;

struct PatternInfo {
    vec3 color0;
    uint kind;
    vec3 color1;
    float scale;
};

struct MaterialRecord {
    MaterialInfo factors;
    vec3 diffuseTransmissionColor;
    float diffuseTransmission;
    vec3 absorption; // The volume's absorption coefficient, per metre.
    float ior;       // 0 for a thin-walled material.
    uint doubleSided;
    uint normalPattern;
    float normalPatternScale;
    float normalPatternHeight;
    PatternInfo colorPattern;
    MYRIAD_ARRAY(MapInfo, maps, kMapCount);
};

// The offsets of a MaterialRecord's parts, in entries of 16 bytes.
const uint kTranslucencyEntry = 6u;
const uint kVolumeEntry = 7u;
const uint kSidesEntry = 8u;
const uint kColorPatternEntry = 9u;
const uint kFirstMapEntry = 11u;
const uint kEntriesPerMap = 3u;
const uint kEntriesPerMaterial = kFirstMapEntry + kEntriesPerMap * kMapCount;

MYRIAD_SHARED_END
#endif
