// Pairs the triangles into quads, builds a binary tree over them, collapses it to four children per node, and packs it.
#include <myriad/trace/blas.h>

#include <myriad/trace/bvh_collapse.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad {
namespace {

/// Writes a tree's records, depth first.
struct TreePacker {
    Blas& blas;
    std::span<const BlasInput> inputs;
    std::span<const Quad> quads;
    std::span<const uint32_t> quadInputs;
    const BinaryTree& tree;
    float padding;
    BvhCollapse collapse{tree};

    void packLeaf(uint32_t item, uint32_t record) const {
        const Quad& quad = quads[item];
        blas.records[record] = {{packRow(quad.corners[0], gpu::kQuadRecord), packRow(quad.corners[1], quad.first),
                                 packRow(quad.corners[2], quad.second),
                                 packRow(quad.corners[3], inputs[quadInputs[item]].flags)}};
        blas.leafRecords[quadInputs[item]].push_back(record);
    }

    /// Fills `record`, and returns the stack size for traversing its subtree.
    uint32_t packNode(uint32_t node, uint32_t record) const { // NOLINT(misc-no-recursion)
        // Only the root of a tree with one quad is a leaf here.
        const BvhCollapse::Children children =
            tree[node].isLeaf() ? BvhCollapse::Children{{node}, 1} : collapse.getChildren(node);
        const auto firstChild = static_cast<uint32_t>(blas.records.size());
        blas.records.resize(firstChild + children.count);
        // Until `relocate`, the offset keeps the index apart from the kinds of record.
        gpu::BvhRecord packed = makeNodeRecord(tree[node].box.centre(), gpu::kFirstFreeRecord + firstChild);
        uint32_t maxChildStack = 0;
        for (uint32_t i = 0; i < children.count; ++i) {
            const BinaryNode& child = tree[children.nodes[i]];
            setChildBox(packed, i, child.box, padding);
            if (child.isLeaf())
                packLeaf(child.item, firstChild + i);
            else
                maxChildStack = std::max(maxChildStack, packNode(children.nodes[i], firstChild + i));
        }
        blas.records[record] = packed;
        return children.count - 1 + maxChildStack;
    }
};

/// Triangles are paired by position, and dropped if they have no area. This moves `positions` to an arbitrary pose near
/// the rest pose, in which vertices coincide only if they do in every pose. `size` is that of the mesh.
void separateIndependentVertices(const Mesh& mesh, float size, std::span<vec3> positions) {
    constexpr float kFraction = 1.0F / 256;
    const auto scramble = [](uint32_t index) {
        return vec3(uvec3(0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU) * (index + 1)) * 0x1p-32F;
    };
    for (size_t i = 0; const BindVertex& vertex : mesh.bindVertices) {
        vec3& position = positions[i++];
        for (const auto& [joint, weight] :
             std::span(mesh.influences).subspan(vertex.firstInfluence, vertex.influenceCount))
            position += kFraction * weight *
                        (size * scramble(joint) + vertex.vertex.position - mesh.bindVertices[0].vertex.position);
        for (const MorphOffset& offset : std::span(mesh.morphOffsets).subspan(vertex.firstOffset, vertex.offsetCount))
            position += kFraction * (1 + scramble(offset.target).x) * offset.position;
    }
}

/// Fills `triangles`, which are at index `firstTriangle` of the BLAS, and returns their quads.
std::vector<Quad> pairInput(const BlasInput& input, std::span<uvec4> triangles, uint32_t firstTriangle) {
    const Mesh& mesh = *input.mesh->source;
    std::vector<vec3> positions(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, positions.begin(),
                           [&](const Vertex& vertex) { return vec3(input.transform * dvec4(vertex.position, 1)); });
    if (input.deforms)
        separateIndependentVertices(mesh, static_cast<float>(input.mesh->bounds.diagonal()), positions);
    for (size_t i = 0; i < triangles.size(); ++i)
        triangles[i] = {mesh.indices[3 * i], mesh.indices[3 * i + 1], mesh.indices[3 * i + 2], input.mesh->material};
    std::vector<Quad> quads = pairTriangles({positions, triangles});
    for (uvec4& triangle : triangles)
        triangle += uvec4(uvec3(input.mesh->geometry.firstVertex), 0);
    for (Quad& quad : quads) {
        quad.first += firstTriangle;
        quad.second += quad.second == gpu::kNone ? 0 : firstTriangle;
    }
    return quads;
}

} // namespace

Blas::Blas(std::span<const BlasInput> inputs, float padding) : leafRecords(inputs.size()) {
    std::vector<size_t> firstTriangles{0};
    for (const BlasInput& input : inputs)
        firstTriangles.push_back(firstTriangles.back() + input.mesh->source->indices.size() / 3);
    triangles.resize(firstTriangles.back());
    std::vector<std::vector<Quad>> quadsByInput(inputs.size());
    tbb::parallel_for(size_t{0}, inputs.size(), [&](size_t i) {
        const size_t first = firstTriangles[i];
        quadsByInput[i] = pairInput(inputs[i], std::span(triangles).subspan(first, firstTriangles[i + 1] - first),
                                    static_cast<uint32_t>(first));
    });
    std::vector<Quad> quads;
    std::vector<uint32_t> quadInputs;
    for (uint32_t i = 0; i < inputs.size(); ++i) {
        const std::vector<Quad> added = std::move(quadsByInput[i]);
        quads.insert(quads.end(), added.begin(), added.end());
        quadInputs.resize(quads.size(), i);
    }
    records.push_back(makeNodeRecord());
    if (quads.empty())
        return;

    // A refit cannot keep the clipped boxes of spatial splits, and boxes are never split.
    std::vector<Box> boxes(inputs[0].deforms ? quads.size() : 0);
    std::transform(quads.begin(), quads.begin() + std::ssize(boxes), boxes.begin(), std::mem_fn(&Quad::box));
    const BinaryTree tree = boxes.empty() ? buildBinaryTree(quads, {}) : buildBinaryTree({}, boxes);
    box = tree[0].box;
    stackSize = TreePacker{*this, inputs, quads, quadInputs, tree, padding}.packNode(0, 0);
}

void Blas::relocate(uint32_t firstRecord, uint32_t firstTriangle) {
    for (auto& [rows] : records) {
        if (rows[0].w != gpu::kQuadRecord) {
            rows[0].w += firstRecord - gpu::kFirstFreeRecord;
            continue;
        }
        rows[1].w += firstTriangle;
        rows[2].w += rows[2].w == gpu::kNone ? 0 : firstTriangle;
    }
    for (std::vector<uint32_t>& leaves : leafRecords)
        for (uint32_t& leaf : leaves)
            leaf += firstRecord;
}

} // namespace myriad
