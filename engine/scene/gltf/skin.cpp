#include <myriad/scene/gltf/skin.h>

#include <myriad/scene/transforms.h>

#include <optional>

namespace myriad::gltf {

Skin readSkin(const Document& document, int index, std::span<const uint32_t> rigNodes, DefectLog& defects) {
    const SkinSource& source = itemAt(document.skins, index, "skin");
    Skin skin{.jointFromBind = std::vector(source.joints.size(), dmat4(1))};
    for (const int joint : source.joints) {
        if (joint >= std::ssize(rigNodes))
            throw Error("skin {}: there is no node {} for its joint: the file has {}", index, joint, rigNodes.size());
        skin.joints.push_back(rigNodes[joint]);
    }
    if (source.inverseBindMatrices < 0)
        return skin;
    const Accessor matrices(document, source.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
    if (matrices.size() < skin.joints.size())
        throw Error("skin {} has fewer inverse bind matrices than joints", index);
    for (size_t i = 0; i < skin.joints.size(); ++i) {
        if (fitsFloats(matrices.matrixAt(i)))
            skin.jointFromBind[i] = glm::dmat4x3(matrices.matrixAt(i));
        else
            defects.add("skin {}: inverse bind matrix {} is NaN or infinite, so it is ignored", index, i);
    }
    return skin;
}

BindData::BindData(const Document& document, const tinygltf::Primitive& primitive, size_t jointCount,
                   const std::string& uvAttribute)
    : jointCount_(jointCount) {
    const auto findNext = [&](const char* name) {
        return Attribute::find(document, primitive, fmt::format("{}_{}", name, jointSets_.size()));
    };
    while (const std::optional<Attribute> joints = jointCount > 0 ? findNext("JOINTS") : std::nullopt) {
        const std::optional<Attribute> weights = findNext("WEIGHTS");
        if (!weights)
            throw Error("JOINTS_{0} has no WEIGHTS_{0}", jointSets_.size());
        jointSets_.push_back({*joints, *weights});
    }
    for (size_t target = 0; target < primitive.targets.size(); ++target) {
        const auto find = [&](const std::string& name) {
            return Attribute::findOffsets(document, primitive, name, target);
        };
        targets_.push_back({find("POSITION"), find("NORMAL"), find("TANGENT"), find(uvAttribute)});
    }
}

void BindData::addVertex(uint32_t index, Mesh& mesh, DefectLog& defects) const {
    BindVertex& vertex = mesh.bindVertices.emplace_back();
    vertex.firstInfluence = static_cast<uint32_t>(mesh.influences.size());
    vertex.firstOffset = static_cast<uint32_t>(mesh.morphOffsets.size());
    addInfluences(index, mesh, defects);
    addMorphOffsets(index, mesh, defects);
    vertex.influenceCount = static_cast<uint32_t>(mesh.influences.size()) - vertex.firstInfluence;
    vertex.offsetCount = static_cast<uint32_t>(mesh.morphOffsets.size()) - vertex.firstOffset;
}

void BindData::addInfluences(uint32_t index, Mesh& mesh, DefectLog& defects) const {
    const size_t first = mesh.influences.size();
    double totalWeight = 0;
    for (const JointSet& set : jointSets_) {
        const vec4 joints = set.joints[index];
        const vec4 weights = set.weights[index];
        for (int i = 0; i < 4; ++i) {
            if (weights[i] == 0)
                continue;
            if (!(weights[i] > 0) || std::isinf(weights[i])) {
                defects.add("vertex {}: the joint weight {} is not a positive number, so it is ignored", index,
                            weights[i]);
            } else if (!(joints[i] >= 0 && joints[i] < static_cast<float>(jointCount_))) {
                defects.add("vertex {}: joint {} is out of range for {} joints, so its weight is ignored", index,
                            joints[i], jointCount_);
            } else {
                mesh.influences.push_back({static_cast<uint32_t>(joints[i]), weights[i]});
                totalWeight += weights[i];
            }
        }
    }
    // Quantized weights do not quite add up to 1.
    for (JointInfluence& influence : std::span(mesh.influences).subspan(first))
        influence.weight = static_cast<float>(influence.weight / totalWeight);
}

void BindData::addMorphOffsets(uint32_t index, Mesh& mesh, DefectLog& defects) const {
    for (uint32_t target = 0; target < targets_.size(); ++target) {
        mat4 offsets(0);
        for (int i = 0; i < 4; ++i)
            if (const std::optional<Accessor>& accessor = targets_[target][i])
                offsets[i] = accessor->vectorAt(index);
        if (!fitsFloats(offsets))
            defects.add("vertex {}: morph target {} has a NaN or infinite offset, so that is ignored", index, target);
        else if (offsets != mat4(0))
            mesh.morphOffsets.push_back({target, offsets[0], offsets[1], offsets[2], offsets[3]});
    }
}

} // namespace myriad::gltf
