#include <myriad/gpu_scene/gpu_scene.h>

#include <myriad/gpu_scene/packing.h>
#include <myriad/gpu_scene/pose_loop.h>
#include <myriad/gpu_scene/validation.h>
#include <myriad/scene/finite.h>
#include <myriad/scene/limits.h>

#include <algorithm>

namespace myriad {
namespace {

/// Arvo, "Transforming Axis-Aligned Bounding Boxes", 1990.
Bounds transformBounds(const Bounds& bounds, const dmat4& transform) {
    if (bounds.empty())
        return {};
    Bounds result{transform[3], transform[3]};
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 low = dvec3(transform[axis]) * bounds.min[axis];
        const dvec3 high = dvec3(transform[axis]) * bounds.max[axis];
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

Bounds mergeBounds(const Bounds& a, const Bounds& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

/// Returns how far a side of `total` can move inwards when a box in it changes from `before` to `after`.
double computeMaxShrinkage(const Bounds& total, const Bounds& before, const Bounds& after) {
    double distance = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (before.min[axis] == total.min[axis])
            distance = std::max(distance, after.min[axis] - total.min[axis]);
        if (before.max[axis] == total.max[axis])
            distance = std::max(distance, total.max[axis] - after.max[axis]);
    }
    return distance;
}

} // namespace

GpuScene::GpuScene(rhi::Device& device, const GpuSceneDesc& desc)
    : device_(device), data_(device, "vertices, meshlets and materials", 0), meshlets_(device, data_),
      deformer_(device, data_), materials_(device, data_) {
    if (!desc.defersTextures)
        uploadTextures();
}

GpuScene::GpuScene(rhi::Device& device, const Scene& scene, const Progress& onProgress) : GpuScene(device) {
    addScene(std::make_shared<const Scene>(scene), dmat4(1), onProgress);
}

SceneIds GpuScene::addScene(const std::shared_ptr<const Scene>& scene, const dmat4& worldFromScene,
                            const Progress& onProgress) {
    validateScene(*scene);
    validateCopy(*scene, worldFromScene);

    SceneIds ids{.firstMaterial = static_cast<uint32_t>(materials_.getMaterials().size()),
                 .firstImage = static_cast<uint32_t>(materials_.getImages().size())};
    std::vector<MeshGeometry> geometries = uploadVertices(data_, scene->meshes);
    for (const ByteImage& image : scene->images)
        materials_.addImage({scene, &image});
    std::vector<Material> materials = scene->materials;
    for (Material& material : materials) {
        features_.include(material);
        for (const auto slot : kMaterialMaps)
            if (std::optional<Map>& map = material.*slot)
                map->image += ids.firstImage;
    }
    materials_.setMaterials(ids.firstMaterial, materials, onProgress);
    for (size_t i = 0; const Mesh& mesh : scene->meshes)
        ids.meshes.push_back(insertMesh({scene, &mesh}, ids.firstMaterial + mesh.material, std::move(geometries[i++])));
    return addCopy(*scene, std::move(ids), worldFromScene);
}

SceneIds GpuScene::addCopy(const Scene& scene, SceneIds ids, const dmat4& worldFromScene) {
    if (ids.meshes.size() != scene.meshes.size() ||
        !std::ranges::all_of(ids.meshes, [&](MeshId mesh) { return contains(mesh); }))
        throw Error("a copy of a scene needs the IDs of all its meshes, and none may be stale");
    directionalLights_ = validateCopy(scene, worldFromScene);
    ids.instances.clear();
    for (const Instance& instance : scene.instances)
        ids.instances.push_back(
            addInstance(ids.meshes[instance.mesh], worldFromScene * makeAffine(instance.worldFromMesh)));
    return ids;
}

std::vector<DirectionalLight> GpuScene::validateCopy(const Scene& scene, const dmat4& worldFromScene) const {
    requireAtMost(kMaxInstances, instances_.size() + scene.instances.size(), "instances");
    for (const Instance& instance : scene.instances) {
        requireIndex(instance.mesh, scene.meshes.size(), "mesh");
        validateTransform(worldFromScene * makeAffine(instance.worldFromMesh));
    }
    std::vector<DirectionalLight> lights = directionalLights_;
    for (const DirectionalLight& light : scene.directionalLights)
        lights.emplace_back(light).direction = glm::dmat3(worldFromScene) * dvec3(light.direction);
    validateDirectionalLights(lights);
    return lights;
}

uint32_t GpuScene::addImage(ByteImage image) {
    validateImage(image);
    materials_.addImage(std::make_shared<const ByteImage>(std::move(image)));
    return static_cast<uint32_t>(materials_.getImages().size() - 1);
}

uint32_t GpuScene::addMaterial(const Material& material) {
    const auto index = static_cast<uint32_t>(materials_.getMaterials().size());
    writeMaterial(index, material);
    return index;
}

void GpuScene::setMaterial(uint32_t index, const Material& material) {
    requireIndex(index, materials_.getMaterials().size(), "material");
    writeMaterial(index, material);
}

const Material& GpuScene::getMaterial(uint32_t index) const {
    requireIndex(index, materials_.getMaterials().size(), "material");
    return materials_.getMaterials()[index];
}

MeshId GpuScene::addMesh(Mesh mesh) {
    validateMesh(mesh, materials_.getMaterials().size());
    const auto source = std::make_shared<const Mesh>(std::move(mesh));
    return insertMesh(source, source->material, std::move(uploadVertices(data_, {source.get(), 1}).front()));
}

void GpuScene::removeMesh(MeshId mesh) {
    for (const std::vector<uint32_t>& instances = meshes_.at(mesh).instances; !instances.empty();)
        removeInstance(instances_.getId(instances.back()));
    meshes_.remove(mesh);
    meshlets_.remove(mesh.index);
    meshChanges_.record(mesh.index);
}

InstanceId GpuScene::addInstance(MeshId mesh, const dmat4& worldFromMesh) {
    std::vector<uint32_t>& siblings = meshes_.at(mesh).instances;
    validateTransform(worldFromMesh);
    requireAtMost(kMaxInstances, instances_.size() + 1, "instances");
    const InstanceId id = instances_.add({.mesh = mesh.index, .indexInMesh = static_cast<uint32_t>(siblings.size())});
    siblings.push_back(id.index);
    ++membershipVersion_;
    instanceBounds_.resize(instances_.getSlots().size());
    setTransform(id, worldFromMesh);
    return id;
}

void GpuScene::removeInstance(InstanceId instance) {
    const GpuInstance& removed = instances_.at(instance);
    std::vector<uint32_t>& siblings = meshes_[removed.mesh].instances;
    instances_[siblings.back()].indexInMesh = removed.indexInMesh;
    siblings[removed.indexInMesh] = siblings.back();
    siblings.pop_back();
    ++membershipVersion_;
    instances_.remove(instance);
    setInstanceBounds(instance.index, {});
}

void GpuScene::setTransform(InstanceId instance, const dmat4& worldFromMesh) {
    GpuInstance& moved = instances_.at(instance);
    validateTransform(worldFromMesh);
    moved.worldFromMesh = worldFromMesh;
    const bool isMirrored = glm::determinant(glm::dmat3(worldFromMesh)) < 0;
    membershipVersion_ += std::exchange(moved.isMirrored, isMirrored) != isMirrored ? 1 : 0;
    setInstanceBounds(instance.index, transformBounds(getLocalBounds(moved), worldFromMesh));
}

void GpuScene::setPoses(std::span<const InstancePose> poses) {
    if (poses.empty())
        return;
    const auto scope = device_.commands().scope("skin");
    const std::vector<Bounds> bounds = preparePoses(poses);
    std::vector<std::unique_ptr<PosedVertices>> added(poses.size());
    for (size_t i = 0; i < poses.size(); ++i) {
        if (const GpuInstance& instance = instances_[poses[i].instance.index]; !instance.posed) {
            added[i] = std::make_unique<PosedVertices>();
            added[i]->storage =
                data_.allocate(2 * meshes_[instance.mesh].source->vertices.size() * gpu::kVertexEntries);
        }
    }
    std::vector<Deformer::Input> inputs(poses.size());
    forEachPose(poses.size(), [&](size_t i) {
        GpuInstance& instance = instances_[poses[i].instance.index];
        const GpuMesh& mesh = meshes_[instance.mesh];
        if (added[i])
            instance.posed = std::move(added[i]);
        PosedVertices& posed = *instance.posed;
        posed.pose = *poses[i].pose;
        posed.bounds = bounds[i];
        const auto firstVertex = static_cast<uint32_t>(posed.storage->first / gpu::kVertexEntries +
                                                       ++posed.version % 2 * mesh.source->vertices.size());
        instance.vertexOffset = firstVertex - mesh.geometry.firstVertex;
        inputs[i] = {mesh.source.get(), mesh.bindPose.get(), &posed.pose, mesh.geometry.firstVertex, firstVertex};
    });
    for (const InstancePose& pose : poses)
        setTransform(pose.instance, pose.worldFromMesh);
    deformer_.run(inputs);
}

std::vector<Bounds> GpuScene::preparePoses(std::span<const InstancePose> poses) {
    std::vector<uint32_t> indices;
    for (const InstancePose& pose : poses) {
        GpuMesh& mesh = meshes_[instances_.at(pose.instance).mesh];
        if (mesh.source->bindVertices.empty() || !pose.pose)
            throw Error("instance {} needs a pose, and a mesh with bind vertices", pose.instance.index);
        validateTransform(pose.worldFromMesh);
        if (!mesh.bindPose)
            mesh.bindPose = std::make_unique<BindPose>(data_, *mesh.source);
        indices.push_back(pose.instance.index);
    }
    std::ranges::sort(indices);
    if (const auto repeated = std::ranges::adjacent_find(indices); repeated != indices.end())
        throw Error("instance {} has two poses", *repeated);
    std::vector<Bounds> bounds(poses.size());
    forEachPose(poses.size(), [&](size_t i) {
        bounds[i] = meshes_[instances_[poses[i].instance.index].mesh].bindPose->computeBounds(*poses[i].pose);
    });
    if (!std::ranges::all_of(bounds, [](const Bounds& box) { return isFinite(box.size()); }))
        throw Error("a pose has a joint or a morph weight that is NaN or too large");
    return bounds;
}

void GpuScene::setDirectionalLights(std::vector<DirectionalLight> lights) {
    validateDirectionalLights(lights);
    directionalLights_ = std::move(lights);
}

const Bounds& GpuScene::bounds() const {
    if (!totalBounds_) {
        Bounds merged;
        for (const Bounds& each : instanceBounds_)
            merged = mergeBounds(merged, each);
        totalBounds_ = merged;
    }
    const Bounds total = totalBounds_->empty() ? Bounds{dvec3(0), dvec3(0)} : *totalBounds_;
    bounds_ = total.diagonal() > 0 ? total : Bounds{total.min - 0.5, total.max + 0.5};
    return bounds_;
}

Scene GpuScene::exportScene() const {
    const std::span<const Material> materials = materials_.getMaterials();
    Scene scene{.materials = {materials.begin(), materials.end()}, .directionalLights = directionalLights_};
    for (const std::shared_ptr<const ByteImage>& image : materials_.getImages())
        scene.images.push_back(*image);
    for (const GpuMesh& mesh : meshes_.getSlots()) {
        if (!mesh.source)
            continue;
        const auto restMesh = static_cast<uint32_t>(scene.meshes.size());
        scene.meshes.emplace_back(*mesh.source).material = mesh.material;
        for (const uint32_t index : mesh.instances) {
            const GpuInstance& instance = instances_[index];
            scene.instances.push_back(
                {instance.posed ? static_cast<uint32_t>(scene.meshes.size()) : restMesh, instance.worldFromMesh});
            if (instance.posed) {
                Mesh posed = scene.meshes[restMesh];
                posed.vertices = deformVertices(posed, instance.posed->pose);
                scene.meshes.push_back(std::move(posed));
            }
        }
    }
    return scene;
}

gpu::InstanceSpace GpuScene::uploadInstances(const dvec3& origin) const {
    if (const size_t required = instances_.getSlots().size() * gpu::kInstanceEntries;
        !instanceTable_ || required > instanceTable_->count) {
        instanceTable_ = data_.allocate(required + required / 4);
        uploadedVersion_ = 0;
    }
    const auto tableAddress = static_cast<uint32_t>(instanceTable_->first);
    std::vector<uint32_t> addresses;
    std::vector<std::array<uvec4, gpu::kInstanceEntries>> records;
    const size_t maxCount = std::min<size_t>(instanceChanges_.getVersion() - uploadedVersion_, instances_.size());
    addresses.reserve(maxCount);
    records.reserve(maxCount);
    instanceChanges_.forEachChange(uploadedVersion_, [&](uint32_t index) {
        if (!instances_.isUsed(index))
            return;
        const GpuInstance& instance = instances_[index];
        const Bounds& box = getLocalBounds(instance);
        const auto [first, second, third, remainder] = packTransform(instance.worldFromMesh, instance.vertexOffset);
        addresses.push_back(tableAddress + index * gpu::kInstanceEntries);
        records.push_back({first, second, third, remainder, packRow(box.centre(), meshes_[instance.mesh].material),
                           packRow(box.size() / 2.0, instance.posed ? 1U : 0U)});
    });
    data_.scatter(addresses, records);
    const auto [rounded, remainder] = splitDoubles(origin);
    return {rounded, tableAddress, remainder, materials_.getAddress()};
}

uint64_t GpuScene::getVersion() const {
    return meshChanges_.getVersion() + instanceChanges_.getVersion() + materials_.getChanges().getVersion();
}

rhi::Bindings GpuScene::getBindings() const {
    return materials_.getAtlasBindings() + rhi::Bindings{{"sceneData", data_.getTexture()}};
}

void GpuScene::writeMaterial(uint32_t index, Material material) {
    validateMaterial(material, materials_.getImages().size());
    materials_.setMaterials(index, {&material, 1});
    features_.include(material);
}

MeshId GpuScene::insertMesh(std::shared_ptr<const Mesh> source, uint32_t material, MeshGeometry geometry) {
    Bounds bounds;
    for (const Vertex& vertex : source->vertices)
        bounds.include(vertex.position);
    features_.hasVertexExtras |= hasVertexExtras(*source);
    const MeshId id = meshes_.add({std::move(source), material, bounds, std::move(geometry)});
    meshChanges_.record(id.index);
    return id;
}

void GpuScene::setInstanceBounds(uint32_t index, const Bounds& bounds) {
    // Shrinking the total takes a scan of all instances. Unless it may shrink by much, that waits for enough edits to
    // pay for it.
    constexpr double kNegligibleFraction = 1.0 / 16;
    constexpr size_t kEditsPerScannedInstance = 4;
    if (totalBounds_ && !totalBounds_->empty()) {
        const double shrinkage = computeMaxShrinkage(*totalBounds_, instanceBounds_[index], bounds);
        looseEditCount_ += shrinkage > 0 || looseEditCount_ > 0 ? 1 : 0;
        if (shrinkage > kNegligibleFraction * getMaxComponent(totalBounds_->size()) ||
            looseEditCount_ > kEditsPerScannedInstance * instanceBounds_.size()) {
            totalBounds_.reset();
            looseEditCount_ = 0;
        }
    }
    if (totalBounds_)
        totalBounds_ = mergeBounds(*totalBounds_, bounds);
    instanceBounds_[index] = bounds;
    instanceChanges_.record(index);
}

} // namespace myriad
