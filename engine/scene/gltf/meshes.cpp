#include <myriad/scene/gltf/meshes.h>

#include <myriad/scene/gltf/copies.h>
#include <myriad/scene/gltf/primitive.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/transforms.h>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace myriad::gltf {
namespace {

/// A primitive on its way to becoming a Mesh.
struct Part {
    Primitive primitive;
    uint32_t material = 0;
    int sourceMesh = 0;
};

/// The parts that one of the file's meshes became in one pose.
struct PartRange {
    uint32_t first = 0;
    uint32_t count = 0;
};

/// Nodes that agree in mesh, skin and morph weights share their parts.
using PoseKey = std::tuple<int, int, std::vector<double>>;

PoseKey makePoseKey(const tinygltf::Node& node) {
    return {node.mesh, node.skin, node.weights};
}

void validatePrimitiveCount(const Document& document, const Hierarchy& nodes) {
    std::set<PoseKey> poses;
    size_t count = 0;
    for (const WorldNode& node : nodes.shown) {
        if (node.source->mesh < 0 || !poses.insert(makePoseKey(*node.source)).second)
            continue;
        for (const tinygltf::Primitive& primitive : itemAt(document.model.meshes, node.source->mesh, "mesh").primitives)
            count += 1 + primitive.targets.size();
        requireAtMost(kMaxPrimitives, count, "posed primitives and morph targets");
    }
}

struct Placement {
    PartRange parts;
    dmat4 worldFromCopies;
    Copies copies;
    const WorldNode* node = nullptr;
    uint32_t skin = kNoIndex;
};

/// A skin in the rest pose.
struct Skeleton {
    uint32_t skin = kNoIndex; ///< In the Rig.
    dmat4 worldFromMesh{1};
    std::vector<JointRows> joints;
};

/// Finds what the nodes show and where, without reading a vertex.
class Plan {
public:
    Plan(const Document& document, const Hierarchy& nodes, Scene& scene, SceneIndices& indices)
        : document_(document), scene_(scene), indices_(indices) {
        for (Material& material : scene.materials) {
            indices.materials.push_back({static_cast<uint32_t>(uvSets_.size())});
            uvSets_.push_back(renumberUvSets(material, scene.warnings));
        }
        for (const WorldNode& node : nodes.shown)
            if (node.source->mesh >= 0)
                addPlacement(node, nodes.worldFromNodes);
    }

    std::vector<Part> parts;
    std::vector<Placement> placements;
    size_t instanceCount = 0;
    DefectLog defects;

private:
    void addPlacement(const WorldNode& node, std::span<const dmat4> worldFromNodes) {
        const tinygltf::Node& source = *node.source;
        const tinygltf::Mesh& mesh = itemAt(document_.model.meshes, source.mesh, "mesh");
        const Skeleton* skeleton = source.skin >= 0 ? &getSkeleton(source.skin, worldFromNodes) : nullptr;
        const auto [range, isNew] = ranges_.try_emplace(makePoseKey(source));
        if (isNew)
            range->second = addParts(source.mesh, {source.weights.empty() ? mesh.weights : source.weights,
                                                   skeleton ? skeleton->joints : std::span<const JointRows>()});

        const Copies copies(document_, source);
        placements.push_back({range->second, skeleton ? skeleton->worldFromMesh : node.worldFromNode, copies, &node,
                              skeleton ? skeleton->skin : kNoIndex});
        instanceCount += range->second.count * copies.size();
        if (instanceCount > kMaxInstances)
            throw Error("the scene has more than {} instances", kMaxInstances);
    }

    const Skeleton& getSkeleton(int skin, std::span<const dmat4> worldFromNodes) {
        Skeleton& skeleton = skeletons_[skin];
        if (std::vector<Skin>& skins = scene_.rig.skins; skeleton.skin == kNoIndex) {
            skeleton.skin = static_cast<uint32_t>(skins.size());
            skins.push_back(readSkin(document_, skin, indices_.nodes, defects));
            skeleton.worldFromMesh = computeJoints(skins.back(), worldFromNodes, skeleton.joints);
        }
        return skeleton;
    }

    PartRange addParts(int mesh, const RestPose& pose) {
        const auto first = static_cast<uint32_t>(parts.size());
        try {
            for (const tinygltf::Primitive& source : document_.model.meshes[mesh].primitives) {
                if (!source.attributes.contains("POSITION")) {
                    scene_.warnings.emplace_back("primitives without positions are left out");
                    continue;
                }
                const UvSets uvSets = source.material < 0 ? UvSets() : itemAt(uvSets_, source.material, "material");
                Primitive primitive(document_, source, uvSets, pose);
                if (primitive.hasIncompletePrimitive())
                    scene_.warnings.emplace_back("incomplete triangles and lines are left out");
                if (primitive.cornerCount() == 0)
                    continue;
                const bool unlit = primitive.topology() != Mesh::Topology::Triangles && !primitive.hasNormals();
                parts.push_back({std::move(primitive), resolveMaterial(source.material, unlit), mesh});
            }
        } catch (const Error& error) {
            throw Error("mesh {}: {}", mesh, error.what());
        }
        return {.first = first, .count = static_cast<uint32_t>(parts.size()) - first};
    }

    uint32_t resolveMaterial(int source, bool unlit) {
        if (source >= 0 && !unlit)
            return source;
        const auto [added, isNew] = addedMaterials_.try_emplace({source, unlit}, scene_.materials.size());
        if (isNew) {
            Material material = source >= 0 ? scene_.materials[source] : Material{.metallic = 1};
            material.unlit = unlit;
            scene_.materials.push_back(material);
            if (source >= 0)
                indices_.materials[source].push_back(added->second);
        }
        return added->second;
    }

    const Document& document_;
    Scene& scene_;
    SceneIndices& indices_;
    std::vector<UvSets> uvSets_;        ///< For each of the file's materials.
    std::map<int, Skeleton> skeletons_; ///< By skin.
    std::map<PoseKey, PartRange> ranges_;
    std::map<std::pair<int, bool>, uint32_t> addedMaterials_;
};

void validateTriangleCount(const Document& document, const Plan& plan) {
    std::vector<size_t> countsBefore{0}; // For each part, and for the end.
    size_t morphVertexCount = 0;
    for (const Part& part : plan.parts) {
        morphVertexCount += part.primitive.countMorphVertices();
        const bool isTriangles = part.primitive.topology() == Mesh::Topology::Triangles;
        countsBefore.push_back(countsBefore.back() + part.primitive.cornerCount() / (isTriangles ? 3 : 1));
    }
    const size_t count = countsBefore.back();
    if (const size_t limit = document.totalBufferBytes() + kMaxTrianglesBeyondBufferBytes; count > limit)
        throw Error("the meshes have {} triangles, and the limit for buffers of this size is {}", count, limit);
    requireAtMost(kMaxTriangles, count, "triangles");
    requireAtMost(kMaxMorphVertices, morphVertexCount, "vertices in morph targets");

    size_t instanced = 0;
    for (const auto& [parts, worldFromCopies, copies, node, skin] : plan.placements)
        instanced += (countsBefore[parts.first + parts.count] - countsBefore[parts.first]) * copies.size();
    requireAtMost(kMaxInstancedTriangles, instanced, "triangles in all instances");
}

/// Fills Scene::meshes with the parts that have valid geometry, and returns the mesh index of each part.
std::vector<std::optional<uint32_t>> convertParts(std::span<const Part> parts, Scene& scene, DefectLog& defects,
                                                  StagedProgress& progress) {
    std::vector<Mesh> meshes(parts.size());
    std::vector<DefectLog> partDefects(parts.size());
    progress.runTasks(parts.size(), [&](size_t i) {
        meshes[i] = parts[i].primitive.toMesh(scene.materials[parts[i].material], partDefects[i]);
        meshes[i].material = parts[i].material;
    });
    std::vector<std::optional<uint32_t>> meshIndices(parts.size());
    for (size_t i = 0; i < parts.size(); ++i) {
        defects.merge(partDefects[i], fmt::format("mesh {}: ", parts[i].sourceMesh));
        if (!meshes[i].indices.empty()) {
            meshIndices[i] = static_cast<uint32_t>(scene.meshes.size());
            scene.meshes.push_back(std::move(meshes[i]));
        }
    }
    if (scene.meshes.empty() && !parts.empty())
        defects.throwNoValidGeometry();
    return meshIndices;
}

} // namespace

void addMeshes(const Document& document, const Hierarchy& nodes, Scene& scene, SceneIndices& indices,
               StagedProgress& progress) {
    validatePrimitiveCount(document, nodes);
    const Plan plan(document, nodes, scene, indices);
    validateTriangleCount(document, plan);
    DefectLog defects = plan.defects;
    const std::vector<std::optional<uint32_t>> meshIndices = convertParts(plan.parts, scene, defects, progress);

    scene.instances.reserve(plan.instanceCount);
    for (const auto& [parts, worldFromCopies, copies, node, skin] : plan.placements) {
        for (size_t copy = 0; parts.count > 0 && copy < copies.size(); ++copy) {
            const dmat4 worldFromMesh = worldFromCopies * copies.getNodeFromCopy(copy);
            if (!fitsFloats(worldFromMesh)) {
                defects.add("mesh {}: the transform of instance {} is not finite, so the instance is skipped",
                            plan.parts[parts.first].sourceMesh, copy);
                continue;
            }
            Attachment attachment{.node = node->index, .skin = skin};
            if (copies.hasTransforms()) {
                attachment.source = static_cast<uint32_t>(scene.rig.instanceOffsets.size());
                scene.rig.instanceOffsets.push_back(copies.getNodeFromCopy(copy));
            }
            for (const std::optional<uint32_t>& mesh : std::span(meshIndices).subspan(parts.first, parts.count)) {
                if (!mesh)
                    continue;
                attachment.index = static_cast<uint32_t>(scene.instances.size());
                scene.rig.attachments.push_back(attachment);
                scene.instances.push_back({*mesh, node->isVisible ? worldFromMesh : collapseTransform(worldFromMesh)});
            }
        }
    }
    defects.appendWarnings(scene.warnings);
}

} // namespace myriad::gltf
