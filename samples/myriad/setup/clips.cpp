#include "setup/clips.h"

#include <fmt/ranges.h>

namespace myriad::app {

uint32_t chooseClip(const Scene& scene, const Options& options) {
    const std::vector<Clip>& clips = scene.rig.clips;
    if (!options.animation)
        return options.playsFirstClip && !clips.empty() ? 0 : kNoIndex;
    const std::string& name = *options.animation;
    if (name == "none")
        return kNoIndex;
    if (name == "all")
        return kAllClips;
    for (uint32_t index = 0; index < clips.size(); ++index)
        if (name == std::to_string(index))
            return index;
    if (const std::optional<uint32_t> clip = scene.rig.findClip(name))
        return *clip;
    constexpr size_t kMaxListed = 12;
    std::vector<std::string> names;
    for (size_t index = 0; index < std::min(clips.size(), kMaxListed); ++index)
        names.push_back(fmt::format("{} {:?}", index, clips[index].name));
    throw UsageError("--animation {}: {} has {} animations{}{}{}", name, options.scene.string(), clips.size(),
                     names.empty() ? "" : ": ", fmt::join(names, ", "), clips.size() > kMaxListed ? ", ..." : "");
}

ScenePose evaluatePose(const Scene& scene, const Options& options) {
    ScenePose pose(scene);
    pose.evaluate({{chooseClip(scene, options), options.time}});
    return pose;
}

double getClipDuration(const Scene& scene, uint32_t clip) {
    double duration = 0;
    for (uint32_t index = 0; index < scene.rig.clips.size(); ++index)
        if (clip == index || clip == kAllClips)
            duration = std::max(duration, scene.rig.clips[index].duration);
    return duration;
}

Scene sweepClip(const Scene& scene, uint32_t clip) {
    constexpr int kStepCount = 8;
    Scene swept{scene.meshes, {}, scene.materials, {}, scene.lights, scene.directionalLights, scene.cameras};
    std::vector<Instance> instances = scene.instances;
    ScenePose pose(scene);
    for (int step = 0; step <= kStepCount; ++step) {
        pose.evaluate({{clip, getClipDuration(scene, clip) * step / kStepCount}});
        swept.instances = scene.instances;
        pose.bake(swept);
        for (const uint32_t moving : pose.getMovingAttachments())
            if (const Attachment& attachment = scene.rig.attachments[moving];
                attachment.kind == Attachment::Kind::Instance)
                instances.push_back(swept.instances[attachment.index]);
    }
    swept.instances = std::move(instances);
    return swept;
}

} // namespace myriad::app
