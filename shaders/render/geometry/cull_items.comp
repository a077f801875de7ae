#version 450
#extension GL_GOOGLE_include_directive : require
// Selects the items that are in view, at their level of detail. Haar and Aaltonen, "GPU-Driven Rendering Pipelines",
// 2015.
#include "box_tests.glsl"

layout(push_constant) uniform Push {
    uint selection;
    uint frameNumber; // For kSelectMoved.
};
uniform usampler2D previousInstances;

// Returns a bound on how much `rows` can lengthen a vector. It is exact without shear.
float computeMaxScale(mat3 rows) {
    mat3 products = rows * transpose(rows);
    vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
    return sqrt(max(sums.x, max(sums.y, sums.z)));
}

// Returns the largest error, in the mesh's units, that stays within the limit on screen anywhere in `sphere`. A sphere
// around another never gets a larger one.
float computeErrorLimit(mat3x4 rows, float scale, vec4 sphere) {
    vec3 centre = vec4(sphere.xyz, 1) * rows;
    float radius = scale * sphere.w;
    float depth = max(-dot(centre, cull.view.backward) - radius, 0.0);
    // Perspective magnifies by the inverse cosine of the angle from the view direction.
    float cosine = max(depth / (length(centre) + radius + 1e-30), cull.minCosine);
    return min(cull.lodMetres * (cull.view.perspective != 0.0 ? depth * cosine : 1.0) / max(scale, 1e-30), 1e37);
}

// Returns whether the eye is behind every triangle within a sphere whose normals lie in `cone`. It works in the mesh's
// space, where that holds for any affine transform.
bool isBackFacing(mat3x4 rows, vec4 sphere, vec4 cone) {
    const float kMargin = 0.02;
    mat3 cofactorRows = computeCofactorRows(mat3(rows));
    float determinant = dot(rows[0].xyz, cofactorRows[0]);
    bool isPerspective = cull.view.perspective != 0.0;
    vec3 fromEye = cofactorRows * (isPerspective ? vec4(sphere.xyz, 1) * rows : -cull.view.backward) / determinant;
    return abs(determinant) > 1e-4 * length(rows[0].xyz) * length(rows[1].xyz) * length(rows[2].xyz) + 1e-30 &&
           dot(fromEye, cone.xyz) > (cone.w + kMargin) * length(fromEye) + (isPerspective ? sphere.w : 0.0);
}

// Returns whether the view draws the meshlet of `item`, and narrows `box` to it.
bool testMeshlet(uvec2 item, mat3x4 rows, float scale, inout InstanceBox box) {
    uint address = getItemSource(item);
    vec4 halfSizeAndError = loadFloats(sceneData, address + 1u);
    if (halfSizeAndError.w > computeErrorLimit(rows, scale, loadFloats(sceneData, address + 3u)) ||
        loadFloats(sceneData, address + 5u).x <= computeErrorLimit(rows, scale, loadFloats(sceneData, address + 4u)))
        return false;
    if (box.isPosed)
        return true;
    box.centre = loadFloats(sceneData, address).xyz;
    box.halfSize = halfSizeAndError.xyz;
    return cull.culls == 0u || (item.x & kItemCullsBackFaces) == 0u ||
           !isBackFacing(rows, vec4(box.centre, length(box.halfSize)), loadFloats(sceneData, address + 2u));
}

uint chooseLevel(uint batch, float errorLimit) {
    uint level = 0u;
    for (uint i = 1u; i < kMaxMeshLevels; ++i)
        level += uint(i < batches[batch].levelCount && batches[batch].errors[i] <= errorLimit);
    return level;
}

uint chooseSlice(vec3 offset) {
    // The eye of an orthographic view is in the middle of the scene, and its slices are equally thick.
    float distance = cull.view.perspective != 0.0 ? log2(length(offset) + 1e-30) : -dot(offset, cull.view.backward);
    return min(uint(clamp(dot(vec2(distance, 1), cull.sliceFromDistance), 0.0, float(kMaxSlices))),
               cull.sliceCount - 1u);
}

void main() {
    uint index = getThreadIndex();
    uvec2 item = index < cull.itemCount ? items[index] : uvec2(kNoItem);
    bool wasOccluded = (item.y & kItemWasOccluded) != 0u;
    if (item.x == kNoItem || (wasOccluded && selection != kSelectDisoccluded))
        return;
    uint instance = getItemInstance(item);
    if (selection == kSelectMoved &&
        loadEntry(previousInstances, kPreviousInstanceEntries * (instance + 1u) - 1u).x != frameNumber)
        return;

    mat3x4 rows = loadInstanceTransform(cull.space, instance).rows;
    InstanceBox box = loadInstanceBox(cull.space, instance);
    float scale = computeMaxScale(mat3(rows));
    bool isMeshlet = index < cull.meshletItemCount;
    bool isDrawn = mat3(rows) != mat3(0);
    if (isDrawn && isMeshlet)
        isDrawn = testMeshlet(item, rows, scale, box);
    ClipBox clipBox = projectBox(rows, box.centre, box.halfSize);
    isDrawn = isDrawn && (cull.culls == 0u || !isOutsideFrustum(clipBox));

    // Only occlusion sets the flag, so an item that comes into view for another reason is drawn with the first ones.
    if (selection == kSelectDisoccluded) {
        bool isHidden = isDrawn && isOccluded(clipBox);
        if (isHidden != wasOccluded)
            items[index].y = item.y ^ kItemWasOccluded;
        isDrawn = isDrawn && wasOccluded && !isHidden;
    }
    if (!isDrawn)
        return;

    uint bit;
    if (isMeshlet) {
        uint slice =
            selection != kSelectUnsorted && index < cull.sortedItemCount ? chooseSlice(vec4(box.centre, 1) * rows) : 0u;
        items[index].y = item.y = getItemSource(item) | slice << kItemSourceBits;
        bit = getMeshletBit(item, index);
    } else {
        float errorLimit = computeErrorLimit(rows, scale, vec4(box.centre, length(box.halfSize)));
        bit = getBatchBit(getItemSource(item), index, chooseLevel(getItemSource(item), errorLimit));
    }
    atomicAdd(selectionData[bit / 32u], isMeshlet ? getItemIndexCount(item) : 1u);
    atomicOr(selectionData[getWordAddress(bit / 32u)], 1u << bit % 32u);
}
