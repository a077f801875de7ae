#include "setup/scene_source.h"

#include "outputs.h"
#include "setup/clips.h"

#include <myriad/scene/limits.h>
#include <myriad/scene/load.h>
#include <myriad/voxel/mesher.h>
#include <myriad/voxel/vox.h>
#include <myriad/voxel/voxelize.h>

#include <fmt/ranges.h>

#include <mutex>

namespace myriad::app {
namespace {

static_assert(kMaxLightsInFile == kMaxLights, "a lights file may fill the pool, which its reader cannot see");

/// Returns a box around the filled voxels of `grid`: a cheap proxy for their faces in camera framing and light
/// placement.
Scene createBoxScene(const VoxelGrid& grid) {
    VoxelGrid cube(ivec3(1));
    cube.set(ivec3(0), 1);
    Scene scene = convertVoxelsToScene(cube);
    const VoxelBox filled = grid.filledBox().count() > 0 ? grid.filledBox() : grid.box();
    dmat4& worldFromMesh = scene.instances[0].worldFromMesh;
    for (int axis = 0; axis < 3; ++axis)
        worldFromMesh[axis][axis] = filled.size()[axis] * grid.voxelSize;
    worldFromMesh[3] = dvec4(grid.origin + dvec3(filled.min) * grid.voxelSize, 1);
    return scene;
}

} // namespace

VoxelGrid& SceneSource::getOrCreateVoxels(const Options& options) {
    if (!voxels) {
        std::optional<Scene> posed;
        if (chooseClip(scene, options) != kNoIndex)
            evaluatePose(scene, options).bake(posed.emplace(scene));
        voxels = voxelize(posed ? *posed : scene, options.voxelResolution());
        resolution = options.resolution;
    }
    return *voxels;
}

void SceneSource::meshVoxels() {
    if (!isVox || isMeshed)
        return;
    Scene meshed = convertVoxelsToScene(*voxels);
    meshed.lights = std::move(scene.lights);
    scene = std::move(meshed);
    isMeshed = true;
}

SceneSource loadSceneSource(const Options& options, const Progress& onProgress) {
    SceneSource source{.isVox = isVoxFile(options.scene)};
    if (source.isVox) {
        source.voxels = readVox(options.scene, &source.omittedVoxContent);
        source.scene = createBoxScene(*source.voxels);
        if (options.needsTriangles())
            source.meshVoxels();
    } else {
        std::mutex mutex;
        std::vector<std::filesystem::path> referencedFiles;
        const auto addFile = [&](const std::filesystem::path& file) {
            const std::scoped_lock lock(mutex);
            referencedFiles.push_back(file);
        };
        source.scene = loadScene(options.scene, {.scene = options.sceneIndex,
                                                 .onProgress = onProgress,
                                                 .allowedFolders = options.allowedFolders,
                                                 .onReferencedFile = addFile});
        for (const std::filesystem::path& file : referencedFiles)
            requireNotAnOutput(options, file);
    }
    for (const std::filesystem::path& file : options.lightsFiles) {
        const std::vector<Light> lights = loadLights(file);
        source.scene.lights.insert(source.scene.lights.end(), lights.begin(), lights.end());
        if (source.scene.lights.size() + options.lightCount() > kMaxLights)
            throw Error("{}: it brings the number of lights to {}, and the limit is {}", file.string(),
                        source.scene.lights.size() + options.lightCount(), kMaxLights);
    }
    return source;
}

std::optional<std::string> SceneSource::describeSaveLoss(const std::filesystem::path& savedPath) const {
    if (omittedVoxContent.empty())
        return std::nullopt;
    return fmt::format("{} lacks the original's {}", savedPath.string(), fmt::join(omittedVoxContent, ", "));
}

std::string describe(const VoxelGrid& grid) {
    size_t bricks = 0;
    size_t voxels = 0;
    grid.forEachBrick([&](ivec3, const VoxelGrid::Brick& brick) {
        ++bricks;
        voxels += brick.filled;
    });
    return fmt::format("{}x{}x{} at {:.4g} m: {} voxels in {} bricks", grid.size().x, grid.size().y, grid.size().z,
                       grid.voxelSize, voxels, bricks);
}

} // namespace myriad::app
