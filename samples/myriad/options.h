#pragma once

#include <myriad/lighting/workload.h>
#include <myriad/render/render_view.h>

#include <algorithm>
#include <filesystem>

namespace myriad::app {

enum class Assign { Clipmap, FrustumBvh, Brute };
enum class EnvironmentPreset { Studio, Sky };

// Default values of --resolution.
inline constexpr uint32_t kVoxelizeResolution = 256;
inline constexpr uint32_t kRenderResolution = 1024;
inline constexpr uint32_t kBenchResolution = 2048;

/// Unset fields default to the scene's camera, or to a camera that frames the scene.
struct CameraOptions {
    std::optional<uint32_t> camera;
    std::optional<dvec3> eye, target;
    std::optional<double> fovDegrees, orthoHeight;
};

struct Pose {
    dvec3 eye, target;
};

/// Options of `myriad bench`.
struct BenchOptions {
    std::vector<Pose> poses;
    bool hasCellPixels = false; ///< The command line gave --cell-pixels, so no other size is tried.
    bool runsBaseline = true;
    std::optional<std::string> lightingCase; ///< A lighting case name, "all" or "none".
    uint32_t actorCount = 1000;
};

/// Options of `myriad diff`.
struct DiffOptions {
    std::filesystem::path image, reference;
    double tolerance = 0.005;
    uint32_t blockSide = 1;
};

/// Options of the path tracer.
struct PathOptions {
    PixelFilter filter = PixelFilter::Box;
    uint32_t firstSample = 0;
    bool denoises = false;
    float lensRadius = 0;
    std::optional<float> focusDistance;
    uint32_t blades = 0;
    std::filesystem::path apertureFile;

    bool operator==(const PathOptions&) const = default;
};

/// Without `ev`, the exposure is 0, or the metered one if that is far from 0.
struct Exposure {
    std::optional<float> ev;
    bool alwaysMeters = false;
};

/// The parsed command-line options.
struct Options {
    std::filesystem::path scene = "atrium";
    std::optional<uint32_t> sceneIndex;
    std::vector<std::filesystem::path> allowedFolders;
    std::filesystem::path output, stats, json;
    bool printJson = false;

    rhi::DeviceDesc device;
    std::optional<uvec2> size;
    Show show = Show::Color;
    uint32_t samples = 1; ///< The MSAA sample count.
    ClipmapDesc clipmap;
    std::optional<RendererKind> method;
    Assign assign = Assign::Clipmap;
    CullingDesc culling;
    std::optional<bool> usesVisibilityBuffer;

    CameraOptions view;

    std::optional<uint32_t> lights;
    std::vector<std::filesystem::path> lightsFiles;
    std::optional<WorkloadKind> workload;
    uint32_t seed = 1;
    double time = 0;
    std::optional<std::string> animation; ///< A clip's index or name, "all" or "none".
    std::optional<vec3> environment;
    std::filesystem::path environmentFile;
    std::optional<EnvironmentPreset> environmentPreset;

    std::optional<uint32_t> resolution;
    std::optional<Traversal> traversal;
    std::optional<uint32_t> bounces, spp;
    std::optional<bool> shadows;
    bool tileLights = false;
    std::optional<ShadowStructure> shadowStructure;
    uint32_t shadowResolution = 0; ///< 0 selects the resolution automatically.
    uint32_t shadowRays = RendererDesc().shadowRays;
    std::optional<vec3> sun; ///< The direction towards the sun, or zero for no sun.
    std::optional<float> sunIlluminance;

    PathOptions paths;
    BenchOptions bench;
    DiffOptions diff;

    float vignette = 0;
    Exposure exposure;
    ToneMap toneMap = ToneMap::Neutral;
    std::optional<uint32_t> frames;
    bool demo = false;

    // The commands set these.
    bool playsFirstClip = false;           ///< Unless `animation` is set.
    bool forcesDefaultEnvironment = false; ///< Applies the default environment even if the scene has lights.
    bool prefersFloatTarget = false;       ///< As in RendererDesc.
    /// The renderer whose default lighting applies, if the viewer has since switched to another.
    std::optional<RendererKind> initialRenderer;

    uvec2 imageSize() const { return size.value_or(RendererDesc().size); }
    RendererKind renderer() const;
    uint32_t bounceCount() const {
        return bounces.value_or(renderer() == RendererKind::Path ? PathTracerDesc().bounces : 1);
    }
    uint32_t lightCount() const { return lights.value_or(0); } ///< Counts only generated lights.
    WorkloadKind workloadKind() const { return workload.value_or(WorkloadKind::Uniform); }
    uint32_t voxelResolution() const { return resolution.value_or(kRenderResolution); }
    Traversal voxelTraversal() const { return traversal.value_or(Traversal::BoxGrid); }
    bool rasterizes() const { return renderer() == RendererKind::Forward || renderer() == RendererKind::Deferred; }
    bool needsTriangles() const { return renderer() != RendererKind::Voxel || workload == WorkloadKind::Surface; }
};

/// Reports invalid or contradictory command-line arguments.
class UsageError : public Error {
    using Error::Error;
};

/// Maps the names used by the command line and the viewer to values of T.
template <class T>
using Names = std::vector<std::pair<std::string, T>>;

inline const Names<WorkloadKind> kWorkloadNames{{"uniform", WorkloadKind::Uniform},
                                                {"mixed", WorkloadKind::Mixed},
                                                {"surface", WorkloadKind::Surface},
                                                {"crowd", WorkloadKind::Crowd},
                                                {"flood", WorkloadKind::Flood}};

inline const Names<Traversal> kTraversalNames{{"plain-dda", Traversal::PlainDda},
                                              {"branchless-dda", Traversal::BranchlessDda},
                                              {"multi-dda", Traversal::MultiDda},
                                              {"xbrickmap", Traversal::XBrickMap},
                                              {"manhattan-df", Traversal::ManhattanDf},
                                              {"euclidean-df", Traversal::EuclideanDf},
                                              {"octant-df", Traversal::OctantDf},
                                              {"esvo", Traversal::Esvo},
                                              {"tree64", Traversal::Tree64},
                                              {"brick-bvh", Traversal::BrickBvh},
                                              {"hybrid-bvh", Traversal::HybridBvh},
                                              {"greedy-mesh", Traversal::GreedyMesh},
                                              {"box-grid", Traversal::BoxGrid}};

inline const Names<RendererKind> kRendererNames{{"forward", RendererKind::Forward},
                                                {"deferred", RendererKind::Deferred},
                                                {"voxel", RendererKind::Voxel},
                                                {"path", RendererKind::Path}};
inline const Names<PixelFilter> kFilterNames{
    {"box", PixelFilter::Box}, {"gaussian", PixelFilter::Gaussian}, {"point", PixelFilter::Point}};
inline const Names<EnvironmentPreset> kEnvironmentNames{{"studio", EnvironmentPreset::Studio},
                                                        {"sky", EnvironmentPreset::Sky}};
inline const Names<ShadowStructure> kShadowStructureNames{{"bvh", ShadowStructure::Bvh},
                                                          {"grid", ShadowStructure::Grid}};
inline const Names<bool> kSwitchNames{{"on", true}, {"off", false}};
inline const Names<float> kLodNames{{"on", CullingDesc().lodPixels}, {"off", 0}};
inline const Names<rhi::Api> kApiNames{{"vulkan", rhi::Api::Vulkan}, {"gl", rhi::Api::Gl}, {"gles", rhi::Api::Gles}};
inline const Names<Assign> kAssignNames{
    {"clipmap", Assign::Clipmap}, {"frustum-bvh", Assign::FrustumBvh}, {"brute", Assign::Brute}};
inline const Names<uint32_t> kCellPixelNames{{"8", 8}, {"16", 16}, {"32", 32}, {"64", 64}};
inline const Names<uint32_t> kSampleNames{{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}};
inline const Names<Show> kShowNames{
    {"color", Show::Color},   {"levels", Show::Levels}, {"clusters", Show::Clusters}, {"light-count", Show::LightCount},
    {"budget", Show::Budget}, {"albedo", Show::Albedo}, {"normal", Show::Normal},     {"depth", Show::Depth},
    {"steps", Show::Steps},   {"voxel", Show::Voxel}};
inline const Names<ToneMap> kToneMapNames{{"neutral", ToneMap::Neutral},
                                          {"aces", ToneMap::Aces},
                                          {"reinhard", ToneMap::Reinhard},
                                          {"hable", ToneMap::Hable},
                                          {"none", ToneMap::None}};

template <class T>
const std::string& getName(const Names<T>& names, T value) {
    return std::ranges::find(names, value, &Names<T>::value_type::second)->first;
}

/// These test only the extension of `path`.
bool isPanorama(const std::filesystem::path& path);
bool isVoxFile(const std::filesystem::path& path);

/// With `demo`, fills in a light count, a size and shadows that the device runs smoothly, where they are not given.
Options adaptToDevice(const rhi::DeviceInfo& device, Options options);

bool canShow(RendererKind method, Show show);
/// Throws UsageError if the selected renderer does not support `options`.
void validateRendererOptions(const Options& options);

} // namespace myriad::app
