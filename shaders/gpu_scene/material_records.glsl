// Reads the MaterialRecords of a GpuScene.
#ifndef MYRIAD_MATERIAL_RECORDS_GLSL
#define MYRIAD_MATERIAL_RECORDS_GLSL
#include "material_types.h"
#include "scene_data.glsl"

uint getMaterialAddress(InstanceSpace space, uint material) {
    return space.materialsAddress + material * kEntriesPerMaterial;
}

// `address` is that of the record.
MaterialInfo loadFactors(uint address) {
    vec4 emission = loadFloats(sceneData, address + 1u);
    vec4 scalars = loadFloats(sceneData, address + 2u);
    vec4 specular = loadFloats(sceneData, address + 3u);
    vec4 transmission = loadFloats(sceneData, address + 4u);
    uvec4 flags = loadEntry(sceneData, address + 5u);
    return MaterialInfo(loadFloats(sceneData, address), emission.rgb, emission.a, scalars.x, scalars.y, scalars.z,
                        scalars.w, specular.rgb, specular.a, transmission.rgb, transmission.a, flags.x, flags.y,
                        flags.z, flags.w);
}

// `mapsAddress` is that of MaterialRecord::maps, and `map` is an index such as kBaseColorMap.
MapInfo loadMapInfo(uint mapsAddress, uint map) {
    uint address = mapsAddress + kEntriesPerMap * map;
    uvec4 u = loadEntry(sceneData, address);
    uvec4 v = loadEntry(sceneData, address + 1u);
    return MapInfo(uintBitsToFloat(u.xyz), u.w, uintBitsToFloat(v.xyz), v.w, loadFloats(sceneData, address + 2u).xy,
                   vec2(0));
}

// `uvs` holds both sets.
vec2 transformUvs(MapInfo map, vec4 uvs) {
    return vec3((map.flags & kMapOnSecondUvs) != 0u ? uvs.zw : uvs.xy, 1) * mat2x3(map.uRow, map.vRow);
}

#endif
