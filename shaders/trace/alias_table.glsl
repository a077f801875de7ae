#ifndef MYRIAD_ALIAS_TABLE_GLSL
#define MYRIAD_ALIAS_TABLE_GLSL
#include "../gpu_scene/data_texture.glsl"

// Samples one of the `count` items of a table from createAliasTable, in proportion to its weight. The last two words of
// the item's entry are its payload.
uint sampleAliasTable(usampler2D table, uint count, uvec2 randomBits) {
    uint item, fraction;
    umulExtended(randomBits.x, count, item, fraction);
    uvec2 entry = loadEntry(table, item).xy;
    return randomBits.y < entry.x ? item : entry.y;
}

#endif
