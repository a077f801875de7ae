// For the shaders of Marks::drawSamples: submits points that are in no depth buffer as surface sample candidates.
#ifndef MYRIAD_SAMPLES_ADD_SAMPLE_GLSL
#define MYRIAD_SAMPLES_ADD_SAMPLE_GLSL
#define BUFFER_COHERENCE
#include "../clipmap/find_cell.glsl"
#include "sample_keys.glsl"

// `position` is relative to the pool's origin, and was marked. `normal` is a unit vector on the side of the eye.
void addSurfaceSample(vec3 position, vec3 normal) {
    if (!loadGlobalHeader().hasCellHeaders)
        return;
    uint listWord = findCell(position).listWord;
    vec4 bounds = loadSampledBounds(listWord);
    if (bounds.w == 0.0)
        return;
    uvec4 keys = packPositionKeys(bounds, position, normal);
    mergeSampleKeys((listWord >> kCountBits) - kPositionKeysOffset, keys);
    mergeSampleKeys((listWord >> kCountBits) - kNormalKeysOffset, packNormalKeys(keys, normal));
}

#endif
