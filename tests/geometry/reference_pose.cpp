#include "reference_pose.h"

#include <myriad/core/file.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <cstring>
#include <map>

namespace myriad::test {
namespace {

using Numbers = std::vector<double>;

class ReferenceModel {
    using Json = nlohmann::json;

public:
    explicit ReferenceModel(const std::filesystem::path& path) : bytes_(readFile(path)) {
        const size_t length = readNumber<uint32_t>(12);
        root_ = Json::parse(bytes_.substr(20, length));
        binaryStart_ = 28 + length;
        for (size_t parent = 0; parent < root_["nodes"].size(); ++parent)
            for (const size_t child : root_["nodes"][parent].value("children", Json::array()))
                parents_[child] = parent;
    }

    /// Writes each channel's value into the JSON.
    void play(size_t clip, double seconds) {
        const Json animation = root_["animations"][clip];
        for (const Json& channel : animation["channels"]) {
            const Json& target = channel["target"];
            const std::string pointer =
                target["path"] == "pointer"
                    ? target["extensions"]["KHR_animation_pointer"]["pointer"].get<std::string>()
                    : "/nodes/" + target["node"].dump() + "/" + target["path"].get<std::string>();
            const Numbers value = sampleKeyframes(animation["samplers"][channel["sampler"].get<size_t>()], seconds,
                                                  pointer.ends_with("rotation"));
            root_[Json::json_pointer(pointer)] = pointer.ends_with("visible") ? Json(value[0] != 0) : Json(value);
        }
    }

    ReferencePose evaluate() const {
        ReferencePose pose;
        for (size_t index = 0; const Json& node : root_["nodes"]) {
            if (node.contains("/extensions/KHR_lights_punctual"_json_pointer))
                pose.areLightsVisible.push_back(isVisible(index));
            if (node.contains("mesh"))
                for (const Json& primitive : root_["meshes"][node["mesh"].get<size_t>()]["primitives"])
                    pose.instances.push_back(evaluatePrimitive(index, primitive));
            ++index;
        }
        return pose;
    }

private:
    template <class T>
    T readNumber(size_t offset) const {
        T value{};
        std::memcpy(&value, &bytes_.at(offset), sizeof(T));
        return value;
    }

    Numbers readAccessor(size_t index) const {
        const Json& accessor = root_["accessors"][index];
        const Json& view = root_["bufferViews"][accessor.at("bufferView").get<size_t>()];
        const size_t width =
            std::map<std::string, size_t>{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}.at(
                accessor["type"]);
        const size_t size =
            std::map<int, size_t>{{5121, 1}, {5123, 2}, {5125, 4}, {5126, 4}}.at(accessor["componentType"]);
        const size_t start =
            binaryStart_ + view.value("byteOffset", size_t{0}) + accessor.value("byteOffset", size_t{0});
        const size_t stride = view.value("byteStride", width * size);
        const double range = std::exp2(8 * size);
        Numbers numbers(accessor["count"].get<size_t>() * width);
        for (size_t i = 0; i < numbers.size(); ++i) {
            const size_t offset = start + i / width * stride + i % width * size;
            uint32_t integer = 0;
            std::memcpy(&integer, &bytes_.at(offset), size);
            numbers[i] = accessor["componentType"] == 5126
                             ? readNumber<float>(offset)
                             : integer / (accessor.value("normalized", false) ? range - 1 : 1);
        }
        return numbers;
    }

    Numbers sampleKeyframes(const Json& sampler, double seconds, bool isRotation) const {
        const Numbers times = readAccessor(sampler["input"]);
        const Numbers values = readAccessor(sampler["output"]);
        const std::string mode = sampler.value("interpolation", "LINEAR");
        const size_t parts = mode == "CUBICSPLINE" ? 3 : 1;
        const size_t width = values.size() / times.size() / parts;
        size_t key = 0;
        while (key + 1 < times.size() && times[key + 1] <= seconds)
            ++key;
        const size_t next = std::min(key + 1, times.size() - 1);
        const double span = times[next] - times[key];
        const double t = span > 0 && mode != "STEP" ? std::max(seconds - times[key], 0.0) / span : 0;
        const auto get = [&](size_t keyframe, size_t part, size_t i) {
            return values[(keyframe * parts + part) * width + i];
        };
        Numbers result(width);
        for (size_t i = 0; i < width; ++i)
            result[i] = parts == 1 ? (1 - t) * get(key, 0, i) + t * get(next, 0, i)
                                   : (2 * t * t * t - 3 * t * t + 1) * get(key, 1, i) +
                                         span * (t * t * t - 2 * t * t + t) * get(key, 2, i) +
                                         (3 * t * t - 2 * t * t * t) * get(next, 1, i) +
                                         span * (t * t * t - t * t) * get(next, 0, i);
        if (!isRotation || parts == 3)
            return result;
        const glm::dquat rotation = glm::slerp(makeQuaternion(&values[4 * key]), makeQuaternion(&values[4 * next]), t);
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }

    static glm::dquat makeQuaternion(const double* xyzw) {
        return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
    }

    dmat4 computeWorldTransform(size_t index) const { // NOLINT(misc-no-recursion)
        const Json& node = root_["nodes"][index];
        const dmat4 local =
            node.contains("matrix")
                ? glm::make_mat4(node["matrix"].get<Numbers>().data())
                : glm::translate(dmat4(1), glm::make_vec3(node.value("translation", Numbers(3, 0)).data())) *
                      glm::mat4_cast(makeQuaternion(node.value("rotation", Numbers{0, 0, 0, 1}).data())) *
                      glm::scale(dmat4(1), glm::make_vec3(node.value("scale", Numbers(3, 1)).data()));
        return parents_.contains(index) ? computeWorldTransform(parents_.at(index)) * local : local;
    }

    bool isVisible(size_t index) const { // NOLINT(misc-no-recursion)
        return root_["nodes"][index].value("/extensions/KHR_node_visibility/visible"_json_pointer, true) &&
               (!parents_.contains(index) || isVisible(parents_.at(index)));
    }

    Numbers readMorphed(const Json& node, const Json& primitive, const char* name) const {
        Numbers values = readAccessor(primitive["attributes"][name]);
        const Numbers weights =
            node.value("weights", root_["meshes"][node["mesh"].get<size_t>()].value("weights", Numbers()));
        for (size_t target = 0; target < weights.size(); ++target)
            if (primitive["targets"][target].contains(name))
                for (size_t i = 0; const double offset : readAccessor(primitive["targets"][target][name]))
                    values[i++] += weights[target] * offset;
        return values;
    }

    std::vector<dmat4> computeVertexTransforms(size_t index, const Json& attributes, size_t vertexCount) const {
        const Json& node = root_["nodes"][index];
        std::vector transforms(vertexCount, node.contains("skin") ? dmat4(0) : computeWorldTransform(index));
        if (!node.contains("skin"))
            return transforms;
        const Json& skin = root_["skins"][node["skin"].get<size_t>()];
        const Numbers inverseBinds = readAccessor(skin["inverseBindMatrices"]);
        const Numbers joints = readAccessor(attributes["JOINTS_0"]);
        const Numbers weights = readAccessor(attributes["WEIGHTS_0"]);
        std::vector<dmat4> matrices;
        for (const size_t joint : skin["joints"])
            matrices.push_back(computeWorldTransform(joint) * glm::make_mat4(&inverseBinds[16 * matrices.size()]));
        for (size_t i = 0; i < joints.size(); ++i)
            transforms[i / 4] += weights[i] * matrices.at(static_cast<size_t>(joints[i]));
        return transforms;
    }

    ReferenceInstance evaluatePrimitive(size_t index, const Json& primitive) const {
        const Json& node = root_["nodes"][index];
        const bool hasNormals = primitive["attributes"].contains("NORMAL");
        const Numbers positions = readMorphed(node, primitive, "POSITION");
        const Numbers normals = hasNormals ? readMorphed(node, primitive, "NORMAL") : Numbers();
        const std::vector<dmat4> transforms =
            computeVertexTransforms(index, primitive["attributes"], positions.size() / 3);
        const Numbers indices = primitive.contains("indices") ? readAccessor(primitive["indices"]) : Numbers();
        ReferenceInstance instance{.isVisible = isVisible(index)};
        if (primitive.contains("material"))
            instance.baseColor =
                glm::make_vec4(root_["materials"][primitive["material"].get<size_t>()]
                                   .value("/pbrMetallicRoughness/baseColorFactor"_json_pointer, Numbers(4, 1))
                                   .data());
        for (size_t corner = 0; corner < (indices.empty() ? transforms.size() : indices.size()); ++corner) {
            const size_t vertex = indices.empty() ? corner : static_cast<size_t>(indices[corner]);
            instance.positions.emplace_back(transforms[vertex] * dvec4(glm::make_vec3(&positions[3 * vertex]), 1));
            if (hasNormals)
                instance.normals.push_back(glm::normalize(glm::make_vec3(&normals[3 * vertex]) *
                                                          glm::inverse(glm::dmat3(transforms[vertex]))));
            if (const dvec3* last = &instance.positions.back(); !hasNormals && corner % 3 == 2)
                instance.normals.resize(corner + 1, glm::normalize(glm::cross(last[-1] - last[-2], *last - last[-2])));
        }
        return instance;
    }

    std::string bytes_;
    size_t binaryStart_ = 0;
    Json root_;
    std::map<size_t, size_t> parents_;
};

} // namespace

ReferencePose evaluateReferencePose(const std::filesystem::path& path, size_t clip, double seconds) {
    ReferenceModel model(path);
    model.play(clip, seconds);
    return model.evaluate();
}

} // namespace myriad::test
