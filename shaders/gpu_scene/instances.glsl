// The instances of a GpuScene. An instance is six entries:
//
//   3 entries   the rows of its transform, with the translation rounded to floats
//   1 entry     what that rounding left over, and the offset from its mesh's vertices to its own deformed ones
//   2 entries   the centre of its box in mesh space, and its material; the box's half size, and whether it is posed
#ifndef MYRIAD_INSTANCES_GLSL
#define MYRIAD_INSTANCES_GLSL
#include "scene_data.glsl"

struct InstanceTransform {
    mat3x4 rows; // From the mesh to positions relative to the origin of an InstanceSpace.
    uint vertexOffset;
};

struct InstanceBox {
    vec3 centre;
    vec3 halfSize;
    bool isPosed; // Its vertices are deformed, so the bounds of its meshlets do not apply.
};

uint getInstanceAddress(InstanceSpace space, uint instance) {
    return space.instancesAddress + kInstanceEntries * instance;
}

// Reads the first four entries of an instance from `data`. The large parts of the translation and of the origin cancel
// exactly, so nothing jitters far from the world's origin.
InstanceTransform loadTransform(usampler2D data, uint address, InstanceSpace space) {
    mat3x4 rows = mat3x4(loadFloats(data, address), loadFloats(data, address + 1u), loadFloats(data, address + 2u));
    uvec4 remainder = loadEntry(data, address + 3u);
    precise vec3 translation = (vec3(rows[0].w, rows[1].w, rows[2].w) - space.origin) +
                               (uintBitsToFloat(remainder.xyz) - space.originRemainder);
    return InstanceTransform(mat3x4(rows[0].xyz, translation.x, rows[1].xyz, translation.y, rows[2].xyz, translation.z),
                             remainder.w);
}

InstanceTransform loadInstanceTransform(InstanceSpace space, uint instance) {
    return loadTransform(sceneData, getInstanceAddress(space, instance), space);
}

uint loadVertexOffset(InstanceSpace space, uint instance) {
    return loadEntry(sceneData, getInstanceAddress(space, instance) + 3u).w;
}

uint loadInstanceMaterial(InstanceSpace space, uint instance) {
    return loadEntry(sceneData, getInstanceAddress(space, instance) + 4u).w;
}

InstanceBox loadInstanceBox(InstanceSpace space, uint instance) {
    uint address = getInstanceAddress(space, instance);
    uvec4 last = loadEntry(sceneData, address + 5u);
    return InstanceBox(loadFloats(sceneData, address + 4u).xyz, uintBitsToFloat(last.xyz), last.w != 0u);
}

// Returns the rows of the cofactor matrix, which is the inverse transpose times the determinant.
mat3 computeCofactorRows(mat3 rows) {
    return mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}

// Returns -1 if the transform with these rows mirrors, and otherwise 1.
float getHandedness(mat3 rows) {
    return dot(rows[0], cross(rows[1], rows[2])) < 0.0 ? -1.0 : 1.0;
}

// Normalizes a vector whose squared length a float may not hold. Zero stays zero.
vec3 normalizeScaled(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

vec3 transformNormal(mat3 rows, vec3 normal) {
    return normalizeScaled(normal * computeCofactorRows(rows)) * getHandedness(rows);
}

vec4 transformTangent(mat3 rows, vec4 tangent) {
    return vec4(normalizeScaled(tangent.xyz * rows), tangent.w * getHandedness(rows));
}

#endif
