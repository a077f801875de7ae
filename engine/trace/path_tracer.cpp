#include <myriad/trace/path_tracer.h>

#include "spirv.h"

#include <myriad/trace/data_texture.h>

#include <algorithm>

namespace myriad {
namespace {

static_assert(static_cast<uint32_t>(PixelFilter::Point) == gpu::kPointFilter &&
              static_cast<uint32_t>(PixelFilter::Box) == gpu::kBoxFilter &&
              static_cast<uint32_t>(PixelFilter::Gaussian) == gpu::kGaussianFilter);

/// Returns the path count of one submission: enough to saturate the device, but a small fraction of a second.
uint32_t getPathsPerBatch(const rhi::DeviceInfo& device, Schedule schedule) {
    if (device.needsShortSubmissions)
        return 1U << 15U;
    if (device.kind != rhi::DeviceKind::Discrete)
        return 1U << 17U;
    return schedule == Schedule::Megakernel ? 1U << 23U : kMaxWavefrontPaths;
}

/// Software drivers abort a shader's loops after 65,535 iterations in total, which long megakernel paths could reach.
uint32_t getMaxSamplesPerBatch(const rhi::DeviceInfo& device, const PathTracerDesc& desc) {
    return device.kind == rhi::DeviceKind::Software && desc.schedule == Schedule::Megakernel ? 1 : 64;
}

void validateLens(const Lens& lens) {
    if (!(lens.radius >= 0) || !std::isfinite(lens.radius + lens.degrees))
        throw Error(
            "invalid lens: radius ({} m) must be finite and non-negative, and rotation ({} degrees) must be finite",
            lens.radius, lens.degrees);
    if (!(lens.focusDistance > 0))
        throw Error("invalid lens: focus distance ({} m) must be positive", lens.focusDistance);
    if (lens.blades == 1 || lens.blades == 2)
        throw Error("invalid lens: {} blades; the count must be at least 3, or 0 for a circular aperture", lens.blades);
}

gpu::PathCamera describeCamera(const PathShot& shot, const PathTracerDesc& desc, const dvec3& origin) {
    const Camera& camera = shot.camera;
    const Lens& lens = shot.lens;
    const CameraAxes axes = camera.axes(desc.size);
    return {.eye = camera.eye - origin,
            .orthographic = camera.orthoHeight > 0,
            .forward = axes.forward,
            .pixelWidth = static_cast<float>(axes.pixelWidth),
            .right = axes.right,
            .lensRadius = lens.radius,
            .down = axes.down,
            .focusDistance = lens.focusDistance,
            .imageCenter = vec2(desc.size) / 2.0F,
            .pixelFilter = static_cast<uint32_t>(desc.filter),
            .blades = lens.blades,
            .apertureSize = lens.aperture ? lens.aperture->size() : uvec2(0),
            .apertureAngle = glm::radians(lens.degrees)};
}

rhi::Texture createOutputImage(rhi::Device& device, const char* name, rhi::Format format, uvec2 size) {
    return device.createTexture({.name = name, .format = format, .size = size, .source = rhi::Source::Compute});
}

} // namespace

PathTracer::PathTracer(rhi::Device& device, const TraceScene& scene, LightPool& lights, const PathTracerDesc& desc)
    : device_(device), scene_(scene), lights_(lights), desc_(desc), sampler_(device, lights),
      noPanorama_(device, Image(uvec2(1))),
      frame_(device.createBuffer({.name = "path frame", .size = sizeof(gpu::PathFrame) + sizeof(gpu::SampleBatch)})),
      radiance_(createOutputImage(device, "mean radiance", rhi::Format::Rgba32Float, desc.size)),
      albedo_(createOutputImage(device, "mean albedo", rhi::Format::Rgba16Float, desc.size)),
      normalAndDistance_(createOutputImage(device, "mean normal", rhi::Format::Rgba32Float, desc.size)),
      variance_(createOutputImage(device, "variance", rhi::Format::R32Float, desc.size)),
      noAperture_(createDataTexture(device, "no aperture", {})),
      average_(device.createPipeline({.compute = &spirv::average_sums_comp})) {
    if (desc.bounces > PathTracerDesc::kMaxBounces)
        throw Error("{} bounces are too many: the limit is {}", desc.bounces, PathTracerDesc::kMaxBounces);

    const uint32_t pathCount = getPathsPerBatch(device.info(), desc.schedule);
    const uvec2 tiles = (desc.size + gpu::kTileSide - 1U) / gpu::kTileSide;
    const uint32_t pixelsPerRow = tiles.x * gpu::kPathGroup;
    // Use the fewest bands that each fit in one batch. They are whole rows of tiles, of about equal height.
    const uint32_t maxTileRows = std::max(std::min(pathCount, kMaxWavefrontPaths) / pixelsPerRow, 1U);
    const uint32_t tileRowCount = divideRoundingUp(tiles.y, divideRoundingUp(tiles.y, maxTileRows));
    for (uint32_t row = 0; row < tiles.y; row += tileRowCount) {
        const uint32_t pixels = std::min(tileRowCount, tiles.y - row) * pixelsPerRow;
        bands_.push_back({row * gpu::kTileSide, pixels,
                          device.createBuffer({.name = "pixel sums", .size = pixels * sizeof(gpu::Sums)})});
    }
    samplesPerBatch_ = std::clamp(pathCount / bands_[0].pixels, 1U, getMaxSamplesPerBatch(device.info(), desc));
    scheduler_ =
        makeScheduler(device, {.schedule = desc.schedule,
                               .capacity = getBatchCapacity(),
                               .bounces = desc.bounces,
                               .materials = static_cast<uint32_t>(std::max<size_t>(scene.materialCount(), 1))});
}

void PathTracer::restart(const PathShot& shot, uint32_t firstSample) {
    validateLens(shot.lens);
    firstSample_ = firstSample;
    sampleCount_ = 0;

    std::vector constants = scene_.constants();
    constants.insert(constants.end(), {{"kHasPanorama", shot.panorama != nullptr},
                                       {"kHasPunctualLights", lights_.count() > 0},
                                       {"kHasLens", shot.lens.radius > 0},
                                       {"kFiltersMaps", desc_.filter == PixelFilter::Point}});
    scheduler_->prepare(constants);
    sampler_.build();

    const TracePanorama& panorama = shot.panorama ? *shot.panorama : noPanorama_;
    device_.commands().write(
        frame_, gpu::PathFrame{.camera = describeCamera(shot, desc_, scene_.origin()),
                               .environment = shot.environment * (shot.panorama ? panorama.scale() : 1),
                               .backdrop = shot.backdrop,
                               .toLightSpace = scene_.origin() - lights_.origin(),
                               .bounces = desc_.bounces,
                               .panoramaCells = panorama.cells(),
                               .nearDistance = static_cast<float>(shot.camera.nearDistance),
                               .farDistance = static_cast<float>(std::min(shot.camera.farDistance, 1e30))});
    bindings_ = sampler_.bindings() + panorama.bindings() +
                rhi::Bindings{{"PathUniforms", frame_},
                              {"apertureTexels", shot.lens.aperture ? shot.lens.aperture->texels() : noAperture_},
                              {"meanRadiance", radiance_},
                              {"meanAlbedo", albedo_},
                              {"meanNormal", normalAndDistance_},
                              {"variance", variance_}};
}

void PathTracer::addSamples(uint32_t count) {
    MYRIAD_ASSERT(!bindings_.all().empty(), "restart the path tracer before adding samples");
    if (count == 0)
        return;
    const auto scope = device_.commands().scope("paths");
    const uint32_t end = sampleCount_ + count;
    for (const Band& band : bands_) {
        // Another view can replace the scene's data texture without an edit, so its bindings are never kept.
        const rhi::Bindings bindings = scene_.bindings() + bindings_ + rhi::Bindings{{"PixelSums", band.sums}};
        gpu::SampleBatch batch{.firstRow = band.firstRow,
                               .tilesPerRow = divideRoundingUp(desc_.size.x, gpu::kTileSide),
                               .pixels = band.pixels,
                               .previousSamples = sampleCount_,
                               .capacity = getBatchCapacity()};
        for (; batch.previousSamples < end; batch.previousSamples += batch.samples) {
            batch.firstSample = firstSample_ + batch.previousSamples;
            batch.samples = std::min(samplesPerBatch_, end - batch.previousSamples);
            device_.commands().write(frame_, batch, sizeof(gpu::PathFrame));
            scheduler_->trace(batch, bindings);
            device_.submit();
        }
        device_.commands().dispatch(average_, bindings, batch.pixels);
    }
    sampleCount_ = end;
}

} // namespace myriad
