#version 450
#extension GL_GOOGLE_include_directive : require
// Submits every pixel of the depth buffer as a surface sample candidate of its cell. One thread processes a column of
// pixels, and combines the keys of consecutive ones in the same cell.
#define BUFFER_COHERENCE
#include "../clipmap/find_cell.glsl"
#include "depth_surface.glsl"
#include "sample_keys.glsl"

const uint kColumnPixels = 8u;
layout(local_size_x = kSampleTileSide, local_size_y = kSampleTileSide / kColumnPixels) in;

void main() {
    uint listWord = 0u;
    uint grid = kGrids;
    vec3 cell = vec3(0);
    vec4 bounds = vec4(0);
    uvec4 keys = uvec4(0);
    for (uint row = 0u; row < kColumnPixels; ++row) {
        ivec2 pixel = ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y * kColumnPixels + row);
        float depth = loadDepth(pixel);
        if (depth <= 0.0)
            continue;
        vec3 position = surfaceInfo.view.eye + reconstructOffset(pixel, depth);
        uint level = selectClipmapLevel(distance(position, clipmap.view.eye));
        if (level != grid || floor(getCellCoordinate(level, position)) != cell) {
            if (bounds.w > 0.0)
                mergeSampleKeys((listWord >> kCountBits) - kPositionKeysOffset, keys);
            FoundCell found = findCell(position);
            listWord = found.listWord;
            grid = found.grid;
            cell = floor(found.coordinate);
            bounds = loadSampledBounds(listWord);
            keys = uvec4(0);
        }
        if (bounds.w > 0.0) {
            // Without shadows, a face that has no sample only gets a less exact fold, so normals are skipped.
            vec3 normal = clipmap.shadowRays > 0u ? reconstructNormal(pixel, depth, kCurvedCosine) : vec3(0);
            keys = max(keys, packPositionKeys(bounds, position, normal));
        }
    }
    if (bounds.w > 0.0)
        mergeSampleKeys((listWord >> kCountBits) - kPositionKeysOffset, keys);
}
