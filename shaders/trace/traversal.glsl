// Traverses the BVH of bvh_types.h, nearest child first.
#ifndef MYRIAD_TRAVERSAL_GLSL
#define MYRIAD_TRAVERSAL_GLSL
#include "../compute/hash.glsl"
#include "../lighting/shadows/lod_tolerance.glsl"
#include "alpha_test.glsl"

// The kinds of query.
const uint kClosestHitQuery = 0u;
const uint kAnyHitQuery = 1u;
// An any-hit query for the rasterizer's shadows. It passes through glass, and a blended surface stops it where its
// alpha is at least a half. Hit::instance is kNone for an alpha-tested triangle.
const uint kShadowQuery = 2u;

// A ray in the space of the tree that it is traversing.
struct LocalRay {
    vec3 origin;
    vec3 direction;
    vec3 inverseDirection;
    vec3 across[2]; // Exactly perpendicular to the direction.
    uint instance;  // kNone in world space.
};

struct BvhTraversal {
    LocalRay ray;
    Hit hit;
    uint limit; // The key of tMax.
    uint top;
    vec4 eye; // shadowEye, in the space of `ray`.
};

// An entry is a record's index below the leading bits of its key. So one word tells both which record to visit and
// whether a closer hit has culled it.
uint traversalStack[kStackSize];
const uint kRecordMask = (1u << kRecordBits) - 1u;
// NVIDIA's OpenGL compiler gives every array element 16 bytes, and its speed falls with the array's size. There the
// stack is in this array instead, with four entries in each element.
uvec4 packedStack[kPackedStackSize];

void pushEntry(inout BvhTraversal traversal, uint entry) {
    uint index = traversal.top++;
    if (kPackedStackSize > 1u)
        packedStack[index / 4u][index % 4u] = entry;
    else
        traversalStack[index] = entry;
}

uint popEntry(inout BvhTraversal traversal) {
    uint index = --traversal.top;
    return kPackedStackSize > 1u ? packedStack[index / 4u][index % 4u] : traversalStack[index];
}

// traverseBvh scales distances to [0, 1], so their floats sort as integers and have two spare bits for a child's index.
uint packDistanceKey(float distance, uint child) {
    return floatBitsToUint(distance) * 4u + child;
}

float unpackKeyDistance(uint key) {
    return uintBitsToFloat(key / 4u);
}

bool isNode(BvhRecord record) {
    return record.rows[0].w >= kFirstFreeRecord;
}

vec3 getRowVector(BvhRecord record, int row) {
    return uintBitsToFloat(record.rows[row].xyz);
}

// Scaling by the result is exact.
float roundDownToPowerOfTwo(float value) {
    return uintBitsToFloat(floatBitsToUint(value) & 0x7F800000u);
}

LocalRay makeLocalRay(vec3 origin, vec3 direction, uint instance) {
    vec3 size = abs(direction);
    float longest = getMaxComponent(size);
    vec3 axis = size.x == longest ? vec3(1, 0, 0) : size.y == longest ? vec3(0, 1, 0) : vec3(0, 0, 1);
    vec3 scaled = direction / roundDownToPowerOfTwo(longest);
    vec3 minSize = vec3(longest * 1e-18);
    return LocalRay(origin, direction, 1.0 / mix(direction, minSize, lessThan(size, minSize)),
                    vec3[](cross(scaled, axis.yzx), cross(scaled, axis.zxy)), instance);
}

// Skips the entries that lie beyond the nearest hit so far.
uint popRecord(inout BvhTraversal traversal) {
    uint entry = popEntry(traversal);
    while (entry > (traversal.limit | kRecordMask))
        entry = popEntry(traversal);
    return entry & kRecordMask;
}

// Loads the record at `index`, or for kNone the next one on the stack.
BvhRecord loadNextRecord(uint index, inout BvhTraversal traversal) {
    return loadRecord(index != kNone ? index : popRecord(traversal));
}

void pushChild(inout BvhTraversal traversal, uint key, uint firstChild) {
    pushEntry(traversal, (key & (~kRecordMask | 3u)) + firstChild);
}

void sortPair(inout uint low, inout uint high) {
    uint minimum = min(low, high);
    high = max(low, high);
    low = minimum;
}

// Returns the key of the distance at which the ray enters a child's box, or kNone. A GPU executes twice as many
// multiply-adds as minima or maxima, so those do nearly all the work. `precise` keeps a compiler from regrouping them.
uint intersectChild(BvhRecord node, uint child, vec3 toCentre, vec3 inverseDirection) {
    uvec3 slabs = uvec3(node.rows[1][child], node.rows[2][child], node.rows[3][child]);
    vec3 halfWidth = uintBitsToFloat(slabs << 16);
    precise vec3 middle = fma(uintBitsToFloat(slabs), inverseDirection, toCentre);
    precise vec3 near = fma(halfWidth, -abs(inverseDirection), middle);
    precise vec3 far = fma(halfWidth, abs(inverseDirection), middle);

    // The clamp is free with a multiply-add, and some GPUs compare three integers at once. Negative floats are out of
    // order as integers, but still compare below all others.
    ivec3 nearBits = floatBitsToInt(vec3(near.xy, clamp(near.z, 0.0, 1.0)));
    ivec3 farBits = floatBitsToInt(far);
    float entry = intBitsToFloat(max(max(nearBits.x, nearBits.y), nearBits.z));
    float exit = intBitsToFloat(min(min(farBits.x, farBits.y), farBits.z));
    return entry <= exit ? packDistanceKey(entry, child) : kNone;
}

// Returns the nearest child that the ray intersects, or kNone, and pushes the others.
uint visitNode(inout BvhTraversal traversal, BvhRecord node) {
    precise vec3 toCentre = (getRowVector(node, 0) - traversal.ray.origin) * traversal.ray.inverseDirection;
    uvec4 keys;
    for (uint child = 0u; child < kBvhWidth; ++child)
        keys[child] = intersectChild(node, child, toCentre, traversal.ray.inverseDirection);
    sortPair(keys.x, keys.y);
    sortPair(keys.z, keys.w);
    sortPair(keys.x, keys.z);
    sortPair(keys.y, keys.w);
    sortPair(keys.y, keys.z);

    uint firstChild = node.rows[0].w;
    if (keys.y < traversal.limit) {
        if (keys.z < traversal.limit) {
            if (keys.w < traversal.limit)
                pushChild(traversal, keys.w, firstChild);
            pushChild(traversal, keys.z, firstChild);
        }
        pushChild(traversal, keys.y, firstChild);
    }
    return keys.x < traversal.limit ? firstChild + (keys.x & 3u) : kNone;
}

// Returns whether the origin may be left of an edge, and whether right. Two rounded products are compared, never
// subtracted: a driver could fuse that, and the triangle across the edge would round differently. A tie counts for
// both.
bvec2 classifyEdge(vec2 from, vec2 to) {
    vec2 products = from * to.yx;
    return greaterThanEqual(products, products.yx);
}

// Returns whether the origin may be on the same side of all three edges, and so inside their triangle.
bool isInsideEdges(bvec2 a, bvec2 b, bvec2 c) {
    return any(bvec2(all(bvec3(a.x, b.x, c.x)), all(bvec3(a.y, b.y, c.y))));
}

float computeParallelogramArea(vec2 a, vec2 b) {
    return abs(a.x * b.y - a.y * b.x);
}

// A triangle can be in several leaves, so the same ray must get the same result each time.
bool passesAlphaTest(Hit hit, uint seed, uint query) {
    uint state = hash(seed + hash(hit.triangle + hash(hit.instance)));
    return query == kShadowQuery ? computeOpacity(hit) >= 0.5 : random(state) < computeOpacity(hit);
}

// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. The corners are projected along the ray, each
// in the same way for every triangle that shares it, and the rest is exact in the plane.
void visitQuad(inout BvhTraversal traversal, BvhRecord quad, uint seed, uint query) {
    vec3 corners[4];
    vec2 projected[4];
    for (int i = 0; i < 4; ++i) {
        corners[i] = getRowVector(quad, i) - traversal.ray.origin;
        projected[i] = vec2(dot(corners[i], traversal.ray.across[0]), dot(corners[i], traversal.ray.across[1]));
    }
    bvec2 diagonal = classifyEdge(projected[1], projected[2]);
    bool inFirst =
        isInsideEdges(classifyEdge(projected[0], projected[1]), diagonal, classifyEdge(projected[2], projected[0]));
    bool inSecond =
        isInsideEdges(classifyEdge(projected[3], projected[2]), diagonal.yx, classifyEdge(projected[1], projected[3]));

    // One loop body serves both triangles, which keeps threads converged. It runs twice only where the quad is folded.
    for (uint pending = uint(inFirst) | (inSecond && quad.rows[2].w != kNone ? 2u : 0u); pending != 0u;
         pending &= pending - 1u) {
        bool isFirst = (pending & 1u) != 0u;
        vec3 apex = isFirst ? corners[0] : corners[3];
        vec2 projectedApex = isFirst ? projected[0] : projected[3];
        vec3 weights = vec3(computeParallelogramArea(projected[1], projected[2]),
                            computeParallelogramArea(projected[2], projectedApex),
                            computeParallelogramArea(projectedApex, projected[1]));
        weights /= weights.x + weights.y + weights.z;
        vec3 direction = traversal.ray.direction;
        float t = dot(mat3(apex, corners[1], corners[2]) * weights, direction) / dot(direction, direction);
        uint flags = quad.rows[3].w;
        if (!(t > 0.0 && t < unpackKeyDistance(traversal.limit)) ||
            (query == kShadowQuery && (flags & kCastsNoShadow) != 0u))
            continue;
        bool isFlattened = kHasInstances == 0u || traversal.ray.instance == kNone;
        Hit hit = Hit(isFirst ? weights.yz : weights.zy, isFirst ? quad.rows[1].w : quad.rows[2].w,
                      isFlattened ? flags >> kQuadFlagBits : traversal.ray.instance);
        vec3 normal =
            cross(corners[1] - apex, corners[2] - apex) * (isFirst != ((flags & kMirrored) != 0u) ? 1.0 : -1.0);
        bool isBackFace = dot(normal, direction) > 0.0;
        if ((seed & 1u) != 0u && (flags & kOneSided) != 0u && isBackFace)
            continue;
        // A ray from below a one-sided surface hits its back.
        normal = normalizeScaled(normal);
        if (query == kShadowQuery && ((flags & kOneSided) == 0u || isBackFace) &&
            isAboveLodSurface(normal, dot(normal, apex), traversal.ray.origin, traversal.eye))
            continue;
        if (kHasAlphaTest != 0u && (flags & kAlphaTested) != 0u) {
            if (!passesAlphaTest(hit, seed, query))
                continue;
            hit.instance = query == kShadowQuery ? kNone : hit.instance;
        }
        traversal.hit = hit;
        traversal.limit = packDistanceKey(t, 0u);
    }
}

// Returns the root of the instance's BLAS, or kNone when the ray returns to world space.
uint visitInstance(inout BvhTraversal traversal, BvhRecord instance, Ray ray) {
    mat3 meshFromWorld = mat3(getRowVector(instance, 1), getRowVector(instance, 2), getRowVector(instance, 3));
    traversal.ray = makeLocalRay(meshFromWorld * (ray.origin - getRowVector(instance, 0)),
                                 meshFromWorld * ray.direction, instance.rows[1].w);
    traversal.eye.xyz = meshFromWorld * (shadowEye.xyz - getRowVector(instance, 0) * shadowEye.w);
    if (traversal.ray.instance != kNone)
        pushEntry(traversal, kLeaveInstance);
    return instance.rows[2].w;
}

bool isValidRay(Ray ray) {
    // This compares bits, since a driver may assume that there is no NaN.
    uvec3 sizes = floatBitsToUint(ray.direction) & 0x7FFFFFFFu;
    uvec3 largest = max(sizes, floatBitsToUint(ray.origin) & 0x7FFFFFFFu);
    return max(sizes.x, max(sizes.y, sizes.z)) > floatBitsToUint(1e-15) &&
           max(largest.x, max(largest.y, largest.z)) < floatBitsToUint(1e18) && ray.limit > 0.0;
}

// `distance` is the ray's limit on a miss.
Hit traverseBvh(Ray ray, uint query, out float distance) {
    uint start = isValidRay(ray) ? kWorldRoot : kEndOfTraversal;
    // Boxes are padded for the rounding of an origin near the scene, so a distant origin is advanced first.
    float inverseLength = inversesqrt(dot(ray.direction, ray.direction));
    float skipped =
        clamp((-dot(ray.origin, ray.direction) * inverseLength - 2.0 * bvh.extent) * inverseLength, 0.0, ray.limit);
    ray.origin += skipped * ray.direction;
    // The whole scene then lies within a distance of 1.
    float unit = roundDownToPowerOfTwo(8.0 * bvh.extent * inverseLength);
    ray.direction *= unit;

    BvhTraversal traversal = BvhTraversal(makeLocalRay(ray.origin, ray.direction, kNone), Hit(vec2(0), kNone, kNone),
                                          packDistanceKey(min((ray.limit - skipped) / unit, 1.0), 0u), 0u, shadowEye);
    pushEntry(traversal, kEndOfTraversal);
    for (BvhRecord record = loadRecord(start); record.rows[0].w != kEndRecord;) {
        uint next = kNone;
        if (isNode(record)) {
            next = visitNode(traversal, record);
        } else if (kHasInstances == 0u || record.rows[0].w == kQuadRecord) {
            visitQuad(traversal, record, ray.seed, query);
            if (query != kClosestHitQuery && traversal.hit.triangle != kNone)
                break;
        } else {
            next = visitInstance(traversal, record, ray);
        }
        record = loadNextRecord(next, traversal);
        // Most steps are at nodes. Reserving every other step for them doubles the threads that share each quad test.
        if (isNode(record)) {
            next = visitNode(traversal, record);
            record = loadNextRecord(next, traversal);
        }
    }
    distance = traversal.hit.triangle == kNone ? ray.limit : skipped + unpackKeyDistance(traversal.limit) * unit;
    return traversal.hit;
}

#endif
