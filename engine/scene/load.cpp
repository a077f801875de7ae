#include <myriad/scene/load.h>

#include <myriad/core/file.h>
#include <myriad/scene/atrium/atrium.h>
#include <myriad/scene/gltf/gltf.h>
#include <myriad/scene/mesh_optimizer.h>
#include <myriad/scene/messages.h>
#include <myriad/scene/obj/obj.h>
#include <myriad/scene/ply/lights.h>
#include <myriad/scene/ply/mesh.h>

#include <string>

namespace myriad {
namespace {

Scene readScene(const std::filesystem::path& path, const LoadOptions& options, StagedProgress& progress) {
    const std::string extension = getLowercaseExtension(path);
    const SceneDirectory directory(path, options.allowedFolders, options.onReferencedFile);
    if (extension == ".gltf" || extension == ".glb")
        return gltf::readScene(path, directory, options.scene, progress);
    if (options.scene > 0)
        throw Error("only a glTF file has several scenes to choose from");
    if (extension == ".obj")
        return obj::readScene(path, directory, progress);
    if (extension == ".ply")
        return ply::readScene(path, directory, progress);
    if (path == "atrium")
        return makeAtrium();
    throw Error("a scene's name must end in .gltf, .glb, .obj or .ply, or be the word atrium; that of voxels in .vox");
}

} // namespace

Scene loadScene(const std::filesystem::path& path, const LoadOptions& options) {
    return runWithFileContext(path, [&] {
        StagedProgress progress(options.onProgress);
        Scene scene = readScene(path, options, progress);
        scene.warnings = formatUniqueFileMessages(path, scene.warnings);
        progress.beginStage(1);
        if (options.optimize) {
            progress.runTasks(scene.meshes.size(), [&](size_t i) {
                optimizeMesh(scene.meshes[i], scene.materials[scene.meshes[i].material]);
            });
        }
        progress.report(1);
        return scene;
    });
}

std::vector<Light> loadLights(const std::filesystem::path& path) {
    return runWithFileContext(path, [&] { return ply::readLights(path); });
}

} // namespace myriad
