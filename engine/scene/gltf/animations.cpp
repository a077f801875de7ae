#include <myriad/scene/gltf/animations.h>

#include <myriad/scene/defect_log.h>
#include <myriad/scene/gltf/accessor.h>
#include <myriad/scene/gltf/animation_targets.h>
#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/limits.h>

#include <algorithm>

namespace myriad::gltf {
namespace {

int readIndex(const Json& object, const char* key) {
    const double index = object.contains(key) && object[key].is_number() ? object[key].get<double>() : -1;
    if (index < 0 || index > std::numeric_limits<int>::max() || index != std::floor(index))
        throw Error("its \"{}\" is not an index", key);
    return static_cast<int>(index);
}

const Json& getArray(const Json& object, const char* key) {
    static const Json kEmpty = Json::array();
    return object.contains(key) && object[key].is_array() ? object[key] : kEmpty;
}

/// Returns the JSON pointer of the property that a channel animates, also for the targets of core glTF.
std::string readPointer(const Json& target) {
    const std::string path = target.at("path");
    return path == "pointer" ? target.at("extensions").at(kAnimationPointerExtension).at("pointer").get<std::string>()
                             : fmt::format("/nodes/{}/{}", readIndex(target, "node"), path);
}

Interpolation readInterpolation(const Json& sampler) {
    const std::string name = sampler.value("interpolation", "LINEAR");
    if (name != "STEP" && name != "LINEAR" && name != "CUBICSPLINE")
        throw Error("\"{}\" is not an interpolation", name);
    if (name == "STEP")
        return Interpolation::Step;
    return name == "LINEAR" ? Interpolation::Linear : Interpolation::Cubic;
}

/// Returns every component of an accessor of scalars or vectors.
std::vector<float> readFloats(const Document& document, int index, std::string_view plural) {
    constexpr float kMaxMagnitude = 1e15F;
    const int type = itemAt(document.model.accessors, index, "accessor").type;
    const int width = tinygltf::GetNumComponentsInType(type);
    if (width > 4 || type == TINYGLTF_TYPE_MAT2)
        throw Error("its {} are matrices", plural);
    const Accessor accessor(document, index, type);
    std::vector<float> values;
    values.reserve(accessor.size() * width);
    for (size_t i = 0; i < accessor.size(); ++i) {
        const vec4 element = accessor.vectorAt(i);
        if (!glm::all(glm::lessThan(glm::abs(element), vec4(kMaxMagnitude))))
            throw Error("element {} of its {} is NaN or beyond {:g}", i, plural, kMaxMagnitude);
        values.insert(values.end(), &element.x, &element.x + width);
    }
    return values;
}

Channel readKeyframes(const Document& document, const Json& sampler) {
    Channel channel{.interpolation = readInterpolation(sampler),
                    .times = readFloats(document, readIndex(sampler, "input"), "times"),
                    .values = readFloats(document, readIndex(sampler, "output"), "values")};
    if (channel.times.empty())
        throw Error("it has no keyframes");
    if (const auto end = std::ranges::is_sorted_until(channel.times); end != channel.times.end())
        throw Error("its times are not sorted: {} follows {}", *end, *(end - 1));
    return channel;
}

/// Counts the numbers of every channel's accessors, before any is read. Channels can share an accessor.
void validateKeyframeCount(const Document& document) {
    size_t count = 0;
    for (const Json& animation : document.animations) {
        for (const Json& channel : getArray(animation, "channels")) {
            try {
                const Json& sampler = itemAt(getArray(animation, "samplers"), readIndex(channel, "sampler"), "sampler");
                for (const char* key : {"input", "output"}) {
                    const auto& accessor = itemAt(document.model.accessors, readIndex(sampler, key), "accessor");
                    count += accessor.count * tinygltf::GetNumComponentsInType(accessor.type);
                }
            } catch (const Error&) {
                continue; // Reading the channel reports it.
            }
        }
    }
    requireAtMost(kMaxKeyframeValues, count, "keyframe values");
}

void addChannel(const Document& document, const Json& animation, const Json& source, AnimationTargets& targets,
                Clip& clip) {
    Channel channel =
        readKeyframes(document, itemAt(getArray(animation, "samplers"), readIndex(source, "sampler"), "sampler"));
    const std::optional<AnimationTarget> target = targets.resolve(readPointer(source.at("target")));
    if (!target)
        return;
    const size_t expected =
        channel.times.size() * target->width * (channel.interpolation == Interpolation::Cubic ? 3 : 1);
    if (channel.values.size() != expected)
        throw Error("it has {} values, and its {} keyframes need {}", channel.values.size(), channel.times.size(),
                    expected);
    channel.firstValue = target->firstValue;
    channel.width = target->width;
    channel.isRotation = target->isRotation;
    clip.duration = std::max<double>(clip.duration, channel.times.back());
    clip.channels.push_back(std::move(channel));
}

} // namespace

void addClips(const Document& document, const SceneIndices& indices, Scene& scene) {
    validateKeyframeCount(document);
    AnimationTargets targets(document, indices, scene.rig);
    DefectLog defects;
    for (const Json& animation : document.animations) {
        Clip& clip = scene.rig.clips.emplace_back();
        if (animation.contains("name") && animation["name"].is_string())
            clip.name = animation["name"];
        for (size_t index = 0; const Json& channel : getArray(animation, "channels")) {
            const auto report = [&](std::string_view cause) {
                defects.add("animation {}: channel {} is left out: {}", scene.rig.clips.size() - 1, index, cause);
            };
            try {
                addChannel(document, animation, channel, targets, clip);
            } catch (const Error& error) {
                report(error.what());
            } catch (const Json::exception&) {
                report("its target or its sampler is malformed");
            }
            ++index;
        }
    }
    defects.appendWarnings(scene.warnings);
    for (auto* bindings : {&scene.rig.materialBindings, &scene.rig.lightBindings, &scene.rig.cameraBindings})
        std::ranges::stable_sort(*bindings, {}, &PropertyBinding::index);
}

} // namespace myriad::gltf
