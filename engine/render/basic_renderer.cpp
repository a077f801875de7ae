#include <myriad/render/basic_renderer.h>

#include "spirv.h"

#include <myriad/lighting/directional_lights.h>

namespace myriad {
namespace {

rhi::Texture uploadImage(rhi::Device& device, const Image& image) {
    rhi::Texture texture =
        device.createTexture({.name = "linear image", .format = rhi::Format::Rgba32Float, .size = image.size});
    device.commands().write(texture, image.pixels);
    return texture;
}

} // namespace

BasicRenderer::BasicRenderer(rhi::Device& device, const RendererDesc& desc)
    : device_(device), desc_(desc), film_(device, desc.size),
      frameBuffer_(device.createBuffer({.name = "frame", .size = sizeof(frame_)})),
      noPanorama_(device.createTexture({.name = "no panorama"})),
      noPrefilteredPanoramas_(device.createTexture({.name = "no panoramas", .depth = 1})) {
    MYRIAD_ASSERT(desc.shadowRays >= 2 && desc.shadowRays <= gpu::kMaxShadowRays, "shadowRays is from 2 to {}",
                  gpu::kMaxShadowRays);
    if (desc.show != Show::Color) {
        desc_.samples = 1;
        desc_.shadows = nullptr;
    }
}

Image BasicRenderer::readPreview() {
    constexpr uint32_t kMaxSide = 256;
    const uvec2 size = glm::min(desc_.size, kMaxSide);
    const rhi::Texture preview = createFloatImage(device_, "preview", size);
    const auto subsample = [&](const rhi::Texture& source) {
        device_.commands().dispatch(device_.createPipeline({.compute = &spirv::subsample_comp}),
                                    {{"source", source}, {"subsampled", preview}}, uvec3(size, 1));
    };
    if (!mergedImage_) {
        subsample(*colorTarget_);
        return readUnexposed(preview);
    }
    subsample(uploadImage(device_, *mergedImage_));
    return device_.read(preview);
}

void BasicRenderer::redevelop(const Shot& shot) {
    MYRIAD_ASSERT(desc_.show == Show::Color, "only Show::Color has an exposure");
    Image image = readLinear();
    const vec4 factors(vec3(std::exp2(shot.exposureEv)), 1);
    for (vec4& pixel : image.pixels)
        pixel *= factors;
    film_.develop(uploadImage(device_, image), desc_.show, shot.toneMap, 1, shot.vignette);
}

Image BasicRenderer::readUnexposed(const rhi::Texture& color) {
    Image image = device_.read(color);
    for (vec4& pixel : image.pixels)
        pixel /= vec4(vec3(frame_.exposure), 1);
    return image;
}

void BasicRenderer::setExposure(float exposure) {
    frame_.exposure = exposure;
    device_.commands().write(frameBuffer_, frame_);
}

View BasicRenderer::createView(const Shot& shot, Bounds scene) const {
    // The caller's passes may draw between the camera and the scene.
    if (desc_.exposesDepth)
        scene.include(shot.camera.eye);
    return {shot.camera, desc_.size, scene};
}

rhi::Bindings BasicRenderer::beginFrame(const Shot& shot, const View& view, const dvec3& origin,
                                        std::span<const DirectionalLight> lights, const RaySpace& raySpace,
                                        const gpu::InstanceSpace& instanceSpace) {
    const bool isColor = desc_.show == Show::Color;
    view_ = view;
    frame_ = {.view = view.forShaders(origin),
              .environment =
                  isColor ? shot.environment * (shot.environmentMap ? shot.environmentMap->scale() : 1) : vec3(0),
              .exposure = isColor ? std::exp2(shot.exposureEv) : 1,
              .directionalCount = static_cast<uint32_t>(lights.size()),
              .firstBatch = 1,
              .cameraToEye = view.isPerspective() ? 0 : static_cast<float>(glm::distance(view.eye(), shot.camera.eye)),
              .hasPanorama = isColor && shot.environmentMap,
              .raySpace = raySpace.pack(origin),
              .imageSize = view.size(),
              .hasCentreDepth = hasCentreDepth_,
              .pixelMetres = static_cast<float>(1 / view.pixelsPerMetre()),
              .maxColor = hasHalfTarget_ ? gpu::kMaxHalf : std::numeric_limits<float>::max(),
              .space = instanceSpace,
              .directionalLights = packDirectionalLights(lights)};
    device_.commands().write(frameBuffer_, frame_);
    return rhi::Bindings{{"Frame", frameBuffer_}} +
           (shot.environmentMap
                ? shot.environmentMap->bindings()
                : rhi::Bindings{{"panorama", noPanorama_}, {"prefilteredPanoramas", noPrefilteredPanoramas_}});
}

const rhi::Texture&
BasicRenderer::sumBatches(const Shot& shot, LightAssignment& assignment,
                          const std::function<const rhi::Texture&(const rhi::Bindings&, float)>& shade) {
    const uint32_t batches = desc_.show == Show::Color ? assignment.batchCount() : 1;
    const rhi::Texture* color = nullptr;
    for (uint32_t batch = 0; batch < batches; ++batch) {
        if (batch == 1)
            device_.commands().write(frameBuffer_, 0U, offsetof(gpu::FrameInfo, firstBatch));
        color = &shade(assignment.prepareBatch(batch), batch == 0 ? shot.backdrop : 0);
        if (batches == 1)
            break;
        color = &film_.accumulate(*color, batch);
        device_.submit();
        if (shot.onProgress)
            shot.onProgress(static_cast<double>(batch + 1) / batches);
    }
    return *color;
}

void BasicRenderer::endFrame(const Shot& shot, const rhi::Texture& color, const Bounds& scene) {
    colorTarget_ = shot.beforeToneMap ? &shot.beforeToneMap(color) : &color;
    const auto scope = device_.commands().scope("film");
    const double maxDepth = glm::distance(shot.camera.eye, scene.centre()) + scene.diagonal() / 2;
    film_.develop(*colorTarget_, desc_.show, shot.toneMap, static_cast<float>(maxDepth), shot.vignette);
    mergedImage_.reset();
}

} // namespace myriad
