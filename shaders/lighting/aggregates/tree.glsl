// The light tree: a sparse octree over the dense lights, whose every node is an aggregate emitter. It is built only in
// frames whose pairs overflow. See Walter et al., "Lightcuts: A Scalable Approach to Illumination", 2005.
//
// The nodes are in a hash table that is keyed by a node's parent and octant, after kTreeRoots fixed roots. The table
// aliases the part of the reference buffer that later holds the lists. A node's slot depends on the order of the
// threads, but its values do not: leaves are summed in fixed point, and other nodes in the order of their octants.
#ifndef MYRIAD_AGGREGATES_TREE_GLSL
#define MYRIAD_AGGREGATES_TREE_GLSL
#include "../clipmap/grid.glsl"
#include "../list/reference_words.glsl"

// The words of a node.
const uint kNodeKey = 0u;      // 1 + 8 * parent + octant. It is 0 in a root and in a free slot.
const uint kNodeChildren = 1u; // A bit for each octant, and kSplitByOccluder.
const uint kNodeArrivals = 2u; // The number of children that are finished. A leaf has the head of its links here.
const uint kNodeLightCount = 3u;
const uint kNodeValues = 4u;   // The first 13 floats of a LightCluster. A leaf first holds their sums in fixed point.
const uint kNodeMaxFlux = 17u; // The maximum flux of a leaf's lights, which scales those sums.
const uint kNodeRadius = 18u;
const uint kNodeContent = 19u; // The light, if there is one. Otherwise the nearest node with several children or none.

const uint kSplitByOccluder = 1u << 8;

// The lights under a node. All means are weighted by flux.
struct LightCluster {
    vec3 flux;      // The sum of the intensities, each averaged over all directions.
    float range;    // The mean.
    vec3 centre;    // The centroid.
    float variance; // The mean squared distance from the centroid.
    vec3 direction; // The mean direction of emission, of length 0 for point lights.
    float focus;    // The mean length of each light's own such direction.
    float hardness; // The mean of a cone's inner versine divided by its outer versine.
    float radius;   // The radius of a bounding sphere around the centroid.
};

uint getNodeCount() {
    return kTreeRoots + (1u << clipmap.treeSlotBits);
}

uint getNodeWord(uint node, uint word) {
    return (kGlobalHeaderGroups + node * kNodeGroups) * kListAlignment + word;
}

uint loadNodeWord(uint node, uint word) {
    return referenceWords[getNodeWord(node, word)];
}

uint getParent(uint key) {
    return (key - 1u) / 8u;
}

uint makeNodeKey(uint parent, uint octant) {
    return 1u + 8u * parent + octant;
}

Probe beginNodeProbe(uint key) {
    return beginProbe(key, kTreeRoots, clipmap.treeSlotBits, 1u << clipmap.treeSlotBits);
}

// The child must exist.
uint findChild(uint parent, uint octant) {
    uint key = makeNodeKey(parent, octant);
    Probe probe = beginNodeProbe(key);
    while (loadNodeWord(getProbeSlot(probe), kNodeKey) != key && probe.remaining > 0u)
        advanceProbe(probe);
    return getProbeSlot(probe);
}

LightCluster loadCluster(uint node) {
    uint group = getNodeWord(node, kNodeValues) / kListAlignment;
    vec4 flux = uintBitsToFloat(loadGroup(group));
    vec4 centre = uintBitsToFloat(loadGroup(group + 1u));
    vec4 direction = uintBitsToFloat(loadGroup(group + 2u));
    vec4 rest = uintBitsToFloat(loadGroup(group + 3u));
    return LightCluster(flux.xyz, flux.w, centre.xyz, centre.w, direction.xyz, direction.w, rest.x, rest.z);
}

void storeCluster(uint node, LightCluster cluster, uint content) {
    uint group = getNodeWord(node, kNodeValues) / kListAlignment;
    storeGroup(group, floatBitsToUint(vec4(cluster.flux, cluster.range)));
    storeGroup(group + 1u, floatBitsToUint(vec4(cluster.centre, cluster.variance)));
    storeGroup(group + 2u, floatBitsToUint(vec4(cluster.direction, cluster.focus)));
    storeGroup(group + 3u, uvec4(floatBitsToUint(vec3(cluster.hardness, 0, cluster.radius)), content));
}

uint getAggregateGroup(uint node) {
    return clipmap.aggregateTable + node * kAggregateGroups;
}

#endif
