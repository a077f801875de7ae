#version 450
#extension GL_GOOGLE_include_directive : require
// Step 5 of the light tree: computes every node's cluster and aggregate emitter, from the leaves up. A thread starts at
// each leaf, and the last child to finish continues with its parent, so no thread waits. See Karras, "Maximizing
// Parallelism in the Construction of BVHs, Octrees, and k-d Trees", 2012.
#define BUFFER_COHERENCE coherent
#include "types.h"
layout(local_size_x = kTreeThreads) in;
#include "tree_lights.glsl"

vec4 loadSums(uint leaf, uint group) {
    return vec4(ivec4(loadGroup(getNodeWord(leaf, kNodeValues) / kListAlignment + group)));
}

// `light` is any light of the leaf.
LightCluster resolveLeaf(uint leaf, TreeLight light, uint lightCount) {
    vec4 flux = loadSums(leaf, 0u);
    float weight = max(dot(flux.rgb, vec3(1)), 1.0);
    vec4 offset = loadSums(leaf, 1u) / weight;
    vec4 direction = loadSums(leaf, 2u) / weight;
    vec4 cube = getLeafCube(light.unit);
    uint rangeClass = light.root % kRangeClasses;

    LightCluster cluster;
    cluster.flux = flux.rgb * (float(lightCount) / kFixedPointOne) * uintBitsToFloat(loadNodeWord(leaf, kNodeMaxFlux));
    cluster.range = rangeClass + 1u == kRangeClasses ? kMaxMetres : flux.w / weight * getClassRange(rangeClass);
    cluster.centre = cube.xyz + (offset.xyz + 0.5) * cube.w;
    cluster.variance = max(offset.w - dot(offset.xyz, offset.xyz), 0.0) * cube.w * cube.w;
    cluster.direction = direction.xyz;
    cluster.focus = direction.w;
    cluster.hardness = loadSums(leaf, 3u).x / weight;
    cluster.radius = 2.0 * sqrt(cluster.variance);
    return cluster;
}

LightCluster mergeClusters(LightCluster a, LightCluster b) {
    vec3 flux = a.flux + b.flux;
    float t = dot(b.flux, vec3(1)) / max(dot(flux, vec3(1)), 1e-37);
    float gap = distance(a.centre, b.centre);
    return LightCluster(flux, a.range + t * (b.range - a.range), a.centre + t * (b.centre - a.centre),
                        mix(a.variance, b.variance, t) + t * (1.0 - t) * gap * gap, mix(a.direction, b.direction, t),
                        mix(a.focus, b.focus, t), mix(a.hardness, b.hardness, t),
                        max(a.radius + t * gap, b.radius + (1.0 - t) * gap));
}

// Returns the emission of the cone that has the cluster's flux and mean direction. Equal cones give that cone.
uvec4 fitEmission(LightCluster cluster, uint lightCount) {
    // A mean direction no longer than that of random cones is treated as noise.
    float focus = length(cluster.direction);
    if (focus <= clamp(2.0 * cluster.focus * inversesqrt(float(lightCount)), 0.01, 0.25))
        return uvec4(packRgb19e7(cluster.flux), 0u, kNoCone);
    float meanVersine = max(1.0 - focus, 1e-7);
    float hardness = clamp(cluster.hardness, 0.0, 1.0);
    float outerVersine = meanVersine / computeMeanVersine(hardness);
    if (outerVersine > 2.0) { // The inverse of computeMeanVersine, for a cone that ends at 180 degrees.
        float excess = 2.0 * meanVersine - 1.0;
        hardness = (excess + sqrt(excess * (excess + 3.0))) / 3.0;
        outerVersine = 2.0;
    }
    Cone cone = Cone(cluster.direction, hardness * outerVersine, outerVersine);
    return uvec4(packRgb19e7(cluster.flux / computeConeCoverage(cone)), packDirection(cone.axis),
                 packUnorm2x16(sqrt(vec2(cone.innerVersine, cone.outerVersine) / 2.0)));
}

// kNoShadowsBit or 0, for this thread's leaf. Its ancestors have the same root, and so the same value.
uint shadowsBit;

void finishNode(uint node, LightCluster cluster, uint lightCount, uint content) {
    referenceWords[getNodeWord(node, kNodeLightCount)] = lightCount;
    storeCluster(node, cluster, content);
    if (lightCount == 1u)
        return;
    storeGroup(getAggregateGroup(node),
               floatBitsToUint(vec4(cluster.centre, packRangeAndVariance(cluster.range, cluster.variance))));
    uvec4 emission = fitEmission(cluster, lightCount);
    emission.z = emission.z & ~kNoShadowsBit | shadowsBit;
    storeGroup(getAggregateGroup(node) + 1u, emission);
}

void finishLeaf(uint leaf) {
    TreeLight light;
    loadTreeLight(loadNodeWord(leaf, kNodeContent), light);
    uint lightCount = loadNodeWord(leaf, kNodeLightCount);
    shadowsBit = lightEmissions[light.index].z & kNoShadowsBit;
    LightCluster cluster = light.cluster;
    if (lightCount > 1u)
        cluster = resolveLeaf(leaf, light, lightCount);
    finishNode(leaf, cluster, lightCount, lightCount == 1u ? light.index : leaf);
}

void finishParent(uint node, uint children) {
    uint child = findChild(node, uint(findLSB(children)));
    LightCluster cluster = loadCluster(child);
    uint lightCount = loadNodeWord(child, kNodeLightCount);
    uint content = bitCount(children) == 1 ? loadNodeWord(child, kNodeContent) : node;
    for (uint others = children & children - 1u; others != 0u; others &= others - 1u) {
        child = findChild(node, uint(findLSB(others)));
        cluster = mergeClusters(cluster, loadCluster(child));
        lightCount += loadNodeWord(child, kNodeLightCount);
    }
    finishNode(node, cluster, lightCount, content);
}

void main() {
    uint node = gl_GlobalInvocationID.x;
    bool isActive =
        node < getNodeCount() && loadNodeWord(node, kNodeKey) != 0u && loadNodeWord(node, kNodeChildren) == 0u;
    if (isActive)
        finishLeaf(node);
    // Every thread runs every iteration: lavapipe 22 ends a workgroup early if its threads pass different numbers of
    // memory barriers.
    for (uint depth = counters.treeDepth; depth > 0u; --depth) {
        uint children = 0u;
        memoryBarrierBuffer();
        if (isActive) {
            node = getParent(loadNodeWord(node, kNodeKey));
            children = loadNodeWord(node, kNodeChildren);
            isActive = atomicAdd(referenceWords[getNodeWord(node, kNodeArrivals)], 1u) + 1u == uint(bitCount(children));
        }
        memoryBarrierBuffer();
        if (isActive)
            finishParent(node, children);
    }
}
