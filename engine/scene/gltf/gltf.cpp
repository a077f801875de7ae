#include <myriad/scene/gltf/gltf.h>

#include <myriad/core/file.h>
#include <myriad/scene/gltf/animations.h>
#include <myriad/scene/gltf/cameras.h>
#include <myriad/scene/gltf/compression.h>
#include <myriad/scene/gltf/glossiness.h>
#include <myriad/scene/gltf/images.h>
#include <myriad/scene/gltf/lights.h>
#include <myriad/scene/gltf/materials.h>
#include <myriad/scene/gltf/meshes.h>
#include <myriad/scene/gltf/references.h>

#include <string>

namespace myriad::gltf {

Scene readScene(const std::filesystem::path& path, const SceneDirectory& directory, std::optional<uint32_t> sceneIndex,
                StagedProgress& progress) {
    progress.beginStage(0.1);
    const std::string bytes = readFile(path);
    Document document(bytes, directory);
    const DefectLog geometryDefects = removeDanglingReferences(document);
    decodeMeshopt(document);
    decodeDraco(document);

    Scene scene{.warnings = document.warnings};
    SceneIndices indices;
    const Hierarchy nodes = addNodes(document, sceneIndex, scene.rig, indices);
    addCameras(document, nodes.shown, scene, indices);
    addLights(document, nodes.shown, scene);
    addMaterials(document, scene);
    progress.beginStage(document.images.empty() ? 0.1 : 0.7);
    addImages(document, scene, progress);
    bakeGlossinessMaps(document, scene);
    progress.beginStage(0.85);
    addMeshes(document, nodes, scene, indices, progress);
    addClips(document, indices, scene);
    if (scene.instances.empty() && !geometryDefects.isEmpty())
        geometryDefects.throwNoValidGeometry();
    return scene;
}

} // namespace myriad::gltf
