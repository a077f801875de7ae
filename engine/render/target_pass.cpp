#include <myriad/render/target_pass.h>

#include "spirv.h"

#include <myriad/gpu_scene/packing.h>
#include <myriad/shaders/render/targets/types.h>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace myriad {

FrameTargets TargetPass::run(const Inputs& inputs) {
    const auto scope = device_.commands().scope("targets");
    const View& view = inputs.view;
    const View previous = std::exchange(previousView_, view).value_or(view);
    if (!info_)
        info_ = device_.createBuffer({.name = "frame targets", .size = sizeof(gpu::TargetInfo)});
    device_.commands().write(
        info_,
        gpu::TargetInfo{.view = view.forShaders(view.eye()),
                        .space = scene_.uploadInstances(view.eye()),
                        .previousClipFromOffset =
                            glm::translate(dmat4(previous.forShaders({}).clipFromOffset), view.eye() - previous.eye()),
                        .imageSize = view.size(),
                        .cameraToEye = static_cast<float>(glm::dot(inputs.camera.eye - view.eye(), view.backward())),
                        .hasDistances = inputs.hasDistances});
    const rhi::Texture& color = convert(inputs.color, rhi::Format::Rgba16Float, spirv::convert_color_frag, color_);
    const rhi::Texture& depth = convert(inputs.depth, rhi::Format::Depth32Float, spirv::convert_depth_frag, depth_);
    drawVelocity(inputs, depth);
    return {color, depth, velocity_, view, inputs.exposure};
}

const rhi::Texture& TargetPass::convert(const rhi::Texture& source, rhi::Format format, const rhi::Shader& shader,
                                        rhi::Texture& converted) {
    if (source.desc().format == format && source.desc().source == rhi::Source::Render)
        return source; // NOLINT(bugprone-return-const-ref-from-parameter): the renderer owns it.
    resizeTarget(converted, format, source.desc().size);
    const bool isDepth = format == rhi::Format::Depth32Float;
    const rhi::Pipeline pipeline =
        device_.createPipeline({.vertex = &spirv::sky_vert,
                                .fragment = &shader,
                                .depthTest = isDepth ? rhi::DepthTest::Nearer : rhi::DepthTest::Off});
    rhi::Commands& commands = device_.commands();
    commands.beginPass(isDepth ? rhi::Pass{.depth = &converted, .clearDepth = true}
                               : rhi::Pass{.colors = {&converted}});
    commands.draw(pipeline, {{"Targets", info_}, {"source", source}}, rhi::Geometry{.count = 3});
    commands.endPass();
    return converted;
}

void TargetPass::resizeTarget(rhi::Texture& target, rhi::Format format, uvec2 size) {
    if (!target || target.desc().size != size)
        target = device_.createTexture(
            {.name = "frame target", .format = format, .size = size, .source = rhi::Source::Render});
}

bool TargetPass::uploadMovedInstances() {
    const SlotMap<GpuInstance>& instances = scene_.getInstances();
    previousInstances_.resize(instances.getSlots().size());
    ++frameNumber_;
    std::vector<uint32_t> addresses;
    std::vector<std::array<uvec4, gpu::kPreviousInstanceEntries>> records;
    scene_.getInstanceChanges().forEachChange(instanceVersion_, [&](uint32_t index) {
        const PreviousInstance current{instances[index].worldFromMesh, instances.getId(index).generation,
                                       instances[index].vertexOffset};
        const PreviousInstance previous = std::exchange(previousInstances_[index], current);
        if (!instances.isUsed(index) || previous.generation != current.generation)
            return;
        const auto [first, second, third, remainder] = packTransform(previous.worldFromMesh, previous.vertexOffset);
        addresses.push_back(index * gpu::kPreviousInstanceEntries);
        records.push_back({first, second, third, remainder, uvec4(frameNumber_)});
    });
    if (const size_t required = previousInstances_.size() * gpu::kPreviousInstanceEntries;
        !records.empty() && (!previousTable_ || required > previousTable_->count)) {
        previousTable_.reset(); // The pool's only allocation starts at 0.
        previousTable_ = previousData_.allocate(required + required / 4);
        previousData_.write(0, std::vector(previousTable_->count, uvec4(0)));
    }
    previousData_.scatter(addresses, records);
    return !records.empty();
}

DrawList& TargetPass::selectMovedInstances(const Inputs& inputs) {
    if (!inputs.drawList) {
        if (!ownDrawList_)
            ownDrawList_ = std::make_unique<DrawList>(device_, scene_, DrawListDesc{{.lodPixels = 0}, false});
        ownDrawList_->followScene();
        ownDrawList_->setView(inputs.view);
    }
    DrawList& list = inputs.drawList ? *inputs.drawList : *ownDrawList_;
    list.getCuller().selectMoved(previousData_.getTexture(), frameNumber_);
    return list;
}

void TargetPass::drawVelocity(const Inputs& inputs, const rhi::Texture& depth) {
    resizeTarget(velocity_, rhi::Format::Rg16Float, inputs.view.size());
    const rhi::Pipeline cameraPipeline =
        device_.createPipeline({.vertex = &spirv::sky_vert, .fragment = &spirv::camera_velocity_frag});
    const rhi::Pipeline instancePipeline = device_.createPipeline(DrawList::addVertexStream(
        {.vertex = &spirv::instance_velocity_vert, .fragment = &spirv::instance_velocity_frag}));
    rhi::Bindings bindings{{"Targets", info_}, {"depthTarget", depth}};
    std::vector<rhi::Geometry> draws;
    if (uploadMovedInstances() && inputs.hasInstances) {
        const DrawList& list = selectMovedInstances(inputs);
        bindings = bindings + list.getBindings() + rhi::Bindings{{"previousInstances", previousData_.getTexture()}};
        for (const std::span<const DrawList::Draw> each : {list.getDepthDraws(), list.getBlendedDepthDraws()})
            std::ranges::transform(each, std::back_inserter(draws), &DrawList::Draw::geometry);
    }

    rhi::Commands& commands = device_.commands();
    commands.beginPass({.colors = {&velocity_}});
    commands.draw(cameraPipeline, bindings, rhi::Geometry{.count = 3});
    if (!draws.empty())
        commands.draw(instancePipeline, bindings, draws, frameNumber_);
    commands.endPass();
}

} // namespace myriad
