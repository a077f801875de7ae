#include <myriad/trace/scene_bvh.h>

#include "spirv.h"

#include <myriad/lighting/light_pool.h>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <chrono>
#include <set>

namespace myriad {
namespace {

constexpr double kMaxSceneDiagonal = 1e12; // Metres. The triangle test multiplies three lengths.

/// The BVH is rebuilt when the scene outgrows its box padding, or drifts from its origin, by this factor.
constexpr double kMaxGrowthFactor = 16;

double computeMaxColumnLength(const glm::dmat3& matrix) {
    return std::sqrt(
        std::max({glm::dot(matrix[0], matrix[0]), glm::dot(matrix[1], matrix[1]), glm::dot(matrix[2], matrix[2])}));
}

bool isInvertible(const glm::dmat3& matrix) {
    const double longest = computeMaxColumnLength(matrix);
    return std::abs(glm::determinant(matrix)) > 1e-9 * longest * longest * longest;
}

double computeExtent(const Bounds& bounds, const dvec3& origin) {
    return getMaxComponent(glm::max(origin - bounds.min, bounds.max - origin));
}

uint32_t computeQuadFlags(const Material& material) {
    return (material.hasHoles() ? gpu::kAlphaTested : 0) |
           (material.doubleSided || enclosesVolume(material) ? 0 : gpu::kOneSided) |
           (material.isGlass() ? gpu::kCastsNoShadow : 0);
}

bool hasTriangles(const GpuMesh& mesh) {
    return mesh.source->topology == Mesh::Topology::Triangles && mesh.source->indices.size() >= 3;
}

} // namespace

bool hasSlowLocalArrays(const rhi::DeviceInfo& device) {
    return device.api != rhi::Api::Vulkan && device.name.find("NVIDIA") != std::string::npos;
}

SceneBvh::SceneBvh(rhi::Device& device, GpuScene& scene, const TraceSceneDesc& desc)
    : device_(device), scene_(scene), desc_(desc), records_(device, "BVH records", desc.mostBufferBytes),
      fixedRecords_(records_.allocate(size_t{gpu::kFirstFreeRecord} * kRecordEntries)),
      refit_(device, records_, scene.getData()),
      info_(device.createBuffer({.name = "BVH", .size = sizeof(gpu::BvhInfo)})) {
    if (!desc.opaque)
        scene.uploadAtlases(AtlasContent::AlphaMaps);
    update();
}

void SceneBvh::update() {
    if (sceneVersion_ == scene_.getVersion())
        return;
    const auto start = std::chrono::steady_clock::now();
    const Bounds& bounds = scene_.bounds();
    if (!(bounds.diagonal() <= kMaxSceneDiagonal))
        throw Error("a scene {:.3g} m across is too large to trace: the limit is {:g} m", bounds.diagonal(),
                    kMaxSceneDiagonal);
    // An update that threw has left no version, so the next one starts again.
    const double extent = computeExtent(bounds, origin_);
    const bool resets =
        !std::exchange(sceneVersion_, std::nullopt) ||
        extent > kMaxGrowthFactor * std::min<double>(builtExtent_, computeExtent(bounds, originNear(bounds)));
    if (resets)
        reset(bounds);
    extent_ = static_cast<float>(computeExtent(bounds, origin_));
    meshBlases_.resize(scene_.getMeshes().getSlots().size());
    meshTemplates_.resize(meshBlases_.size());
    instances_.resize(scene_.getInstances().getSlots().size());

    followMaterials();
    followInstances();
    scene_.getMeshChanges().forEachChange(meshVersion_, [&](uint32_t index) {
        meshBlases_[index] = {};
        meshTemplates_[index].reset();
    });
    attachQueued();
    refit_.run();
    tlas_->commit(kBoxPadding * extent_);
    if (resets)
        records_.write(0, std::array{gpu::BvhRecord{}, makeInstanceRecord(mat3(1), vec3(0), gpu::kNone, gpu::kNone)});
    device_.commands().write(info_, gpu::BvhInfo{scene_.uploadInstances(origin_), extent_, maxInstanceSize_});

    buildSeconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    sceneVersion_ = scene_.getVersion();
}

Occluders SceneBvh::getOccluders() const {
    return {.variant = kBvhShadows,
            .traceAggregates = spirv::trace_aggregates_comp[0],
            .traceSamples = spirv::trace_samples_comp[0],
            .tracePixels = spirv::trace_pixels_comp[0],
            .constants = getConstants(),
            .bindings = getBindings(),
            .space = {origin_, 1}};
}

std::vector<rhi::Constant> SceneBvh::getConstants() const {
    // These are rounded up, so that most scenes and most edits share their pipelines.
    constexpr uint32_t kStackStep = 32;
    constexpr uint32_t kMinStackSize = 64;
    constexpr uint32_t kMinRecordBits = 21;
    const uint32_t required = 2 + tlas_->getStackSize() + maxBlasStack_; // With kEndOfTraversal and kLeaveInstance.
    const uint32_t stackSize = std::max(divideRoundingUp(required, kStackStep) * kStackStep, kMinStackSize);
    const bool packsStack = hasSlowLocalArrays(device_.info());
    const SceneFeatures& features = scene_.getFeatures();
    return {{"kBvhInTexture", records_.isInTexture()},
            {"kRecordBits", std::max<uint32_t>(std::bit_width(records_.getEnd() / kRecordEntries - 1), kMinRecordBits)},
            {"kStackSize", packsStack ? 1 : stackSize},
            {"kPackedStackSize", packsStack ? stackSize / 4 : 1},
            {"kHasInstances", hasInstanceLeaves_},
            {"kHasPosedInstances", hasPosedInstances_},
            {"kHasAlphaTest", features.hasAlphaTest && !desc_.opaque},
            {"kHasMaps", features.hasMaps},
            {"kHasVertexExtras", features.hasVertexExtras}};
}

rhi::Bindings SceneBvh::getBindings() const {
    return scene_.getBindings() +
           rhi::Bindings{{"Bvh", info_}, {"BvhRecords", records_.getBuffer()}, {"bvhTexture", records_.getTexture()}};
}

std::optional<uint32_t> SceneBvh::getFirstTriangle(uint32_t index) const {
    const InstanceState& state = instances_.at(index);
    return state.flattened || state.leaf != gpu::kNone ? std::optional(state.firstTriangle) : std::nullopt;
}

BvhStats SceneBvh::getStats() const {
    BvhStats stats{.bytes = records_.getEnd() * sizeof(uvec4), .buildSeconds = buildSeconds_};
    std::set<const ResidentBlas*> flattened;
    for (const InstanceState& state : instances_)
        if (state.flattened && flattened.insert(state.flattened.get()).second)
            stats.triangles += state.flattened->triangleCount;
    for (const ResidentBlas& blas : meshBlases_)
        stats.triangles += blas.triangleCount;
    for (const std::unique_ptr<BlasTemplate>& tree : meshTemplates_)
        stats.triangles += tree ? tree->triangleCount : 0;
    return stats;
}

void SceneBvh::reset(const Bounds& bounds) {
    instances_.clear();
    meshBlases_.clear();
    meshTemplates_.clear();
    materialFlags_.clear();
    queue_.clear();
    tlas_.emplace(records_);
    meshVersion_ = instanceVersion_ = materialVersion_ = 0;
    maxBlasStack_ = 0;
    maxInstanceSize_ = 0;
    origin_ = originNear(bounds);
    builtExtent_ = static_cast<float>(computeExtent(bounds, origin_));
}

// Quads hold their material's flags, so the triangles of a material whose flags change are built again.
void SceneBvh::followMaterials() {
    const MaterialTable& materials = scene_.getMaterials();
    materialFlags_.resize(materials.getMaterials().size(), gpu::kNone);
    std::set<uint32_t> changed;
    materials.getChanges().forEachChange(materialVersion_, [&](uint32_t index) {
        const uint32_t flags = computeQuadFlags(materials.getMaterials()[index]);
        if (const uint32_t old = std::exchange(materialFlags_[index], flags); old != flags && old != gpu::kNone)
            changed.insert(index);
    });
    for (uint32_t index = 0; index < meshBlases_.size() && !changed.empty(); ++index) {
        if (const GpuMesh& mesh = scene_.getMeshes()[index]; changed.contains(mesh.material)) {
            for (const uint32_t instance : mesh.instances)
                detach(instance);
            meshBlases_[index] = {};
            meshTemplates_[index].reset();
        }
    }
}

void SceneBvh::followInstances() {
    constexpr size_t kPrefetchDistance = 8;
    changed_.clear();
    scene_.getInstanceChanges().forEachChange(instanceVersion_, [&](uint32_t index) { changed_.push_back(index); });
    for (size_t i = 0; i < changed_.size(); ++i) {
        if (i + kPrefetchDistance < changed_.size()) {
            const uint32_t next = changed_[i + kPrefetchDistance];
            __builtin_prefetch(&instances_[next]);
            __builtin_prefetch(&scene_.getInstanceBounds(next));
        }
        followInstance(changed_[i]);
    }
}

void SceneBvh::followInstance(uint32_t index) {
    InstanceState& state = instances_[index];
    const uint32_t generation = scene_.getInstances().getId(index).generation;
    state.hasMoved = std::exchange(state.generation, generation) == generation;
    const GpuInstance& instance = scene_.getInstances()[index];
    if (!state.hasMoved || state.leaf == gpu::kNone || !instance.posed != !state.posedRecords ||
        !isInvertible(instance.worldFromMesh))
        return detach(index);
    tlas_->update(state.leaf, measureInstance(index), packInstance(index));
    if (instance.posed)
        followPose(index);
}

void SceneBvh::detach(uint32_t index) {
    InstanceState& state = instances_[index];
    if (state.leaf != gpu::kNone)
        tlas_->remove(std::exchange(state.leaf, gpu::kNone));
    state.posedRecords.reset();
    std::vector<uint32_t> leafRecords = std::exchange(state.leafRecords, {});
    if (const std::shared_ptr<ResidentBlas> blas = std::move(state.flattened); blas.use_count() == 1) {
        tlas_->remove(blas->leaf);
    } else if (blas) {
        // The BLAS stays for its other instances, and this one's quads become nodes with no children.
        for (uint32_t& record : leafRecords)
            record *= kRecordEntries;
        records_.scatter(leafRecords, std::vector(leafRecords.size(), makeNodeRecord()));
    }
    if (scene_.getInstances().isUsed(index) && !std::exchange(state.isQueued, true))
        queue_.push_back(index);
}

void SceneBvh::attachQueued() {
    if (queue_.empty())
        return;
    ++layoutVersion_;
    std::vector<uint32_t> toFlatten;
    std::vector<uint32_t> toInstance;
    std::set<uint32_t> unbuiltMeshes;
    for (const uint32_t index : std::exchange(queue_, {})) {
        instances_[index].isQueued = false;
        const GpuInstance& instance = scene_.getInstances()[index];
        const GpuMesh& mesh = scene_.getMeshes()[instance.mesh];
        if (!hasTriangles(mesh) || glm::dmat3(instance.worldFromMesh) == glm::dmat3(0))
            continue;
        if (instance.posed) {
            attachPosed(index);
            continue;
        }
        const bool hasBlas = meshBlases_[instance.mesh].records != nullptr;
        const bool isStaticAndUnique = !hasBlas && !instances_[index].hasMoved && mesh.instances.size() == 1;
        if (isStaticAndUnique || !isInvertible(instance.worldFromMesh)) {
            toFlatten.push_back(index);
            continue;
        }
        toInstance.push_back(index);
        if (!hasBlas)
            unbuiltMeshes.insert(instance.mesh);
    }
    if (!toFlatten.empty())
        flatten(toFlatten);
    buildMeshBlases(std::vector(unbuiltMeshes.begin(), unbuiltMeshes.end()));
    for (const uint32_t index : toInstance) {
        const ResidentBlas& blas = meshBlases_[scene_.getInstances()[index].mesh];
        instances_[index].firstTriangle = static_cast<uint32_t>(blas.triangles->first);
        instances_[index].leaf = tlas_->insert(measureInstance(index), packInstance(index));
        hasInstanceLeaves_ = true;
    }
}

void SceneBvh::flatten(std::span<const uint32_t> indices) {
    std::vector<BlasInput> inputs;
    for (const uint32_t index : indices) {
        const GpuInstance& instance = scene_.getInstances()[index];
        const GpuMesh& mesh = scene_.getMeshes()[instance.mesh];
        inputs.push_back(
            {&mesh, instance.worldFromMesh,
             materialFlags_[mesh.material] | (instance.isMirrored ? gpu::kMirrored : 0) | index << gpu::kQuadFlagBits});
        inputs.back().transform[3] -= dvec4(origin_, 0);
        measureInstance(index);
    }
    Blas blas(inputs, kBoxPadding * extent_);
    if (blas.box.empty())
        return;
    const auto resident = std::make_shared<ResidentBlas>(allocate(blas));
    upload(blas, *resident);
    resident->leaf = tlas_->insert(blas.box, blas.records[0]);
    auto firstTriangle = static_cast<uint32_t>(resident->triangles->first);
    for (size_t i = 0; i < indices.size(); ++i) {
        InstanceState& state = instances_[indices[i]];
        state.flattened = resident;
        state.leafRecords = std::move(blas.leafRecords[i]);
        state.firstTriangle = firstTriangle;
        firstTriangle += static_cast<uint32_t>(inputs[i].mesh->source->indices.size() / 3);
    }
}

void SceneBvh::buildMeshBlases(std::span<const uint32_t> meshIndices) {
    std::vector<std::optional<Blas>> blases(meshIndices.size());
    tbb::parallel_for(size_t{0}, meshIndices.size(), [&](size_t i) {
        const GpuMesh& mesh = scene_.getMeshes()[meshIndices[i]];
        float padding = 0;
        for (const uint32_t instance : mesh.instances)
            padding = std::max(padding, computePadding(mesh.bounds, scene_.getInstances()[instance].worldFromMesh));
        const BlasInput input{.mesh = &mesh, .flags = materialFlags_[mesh.material]};
        blases[i].emplace(std::span(&input, 1), padding);
    });
    for (size_t i = 0; i < meshIndices.size(); ++i)
        meshBlases_[meshIndices[i]] = allocate(*blases[i]);
    for (size_t i = 0; i < meshIndices.size(); ++i)
        upload(*blases[i], meshBlases_[meshIndices[i]]);
}

void SceneBvh::attachPosed(uint32_t index) {
    const GpuInstance& instance = scene_.getInstances()[index];
    const GpuMesh& mesh = scene_.getMeshes()[instance.mesh];
    if (!isInvertible(instance.worldFromMesh))
        return;
    std::unique_ptr<BlasTemplate>& tree = meshTemplates_[instance.mesh];
    if (!tree) {
        const BlasInput input{.mesh = &mesh, .flags = materialFlags_[mesh.material], .deforms = true};
        const Blas blas(std::span(&input, 1), 0);
        if (blas.box.empty())
            return;
        tree = std::make_unique<BlasTemplate>(scene_.getData(), blas);
        maxBlasStack_ = std::max(maxBlasStack_, blas.stackSize);
    }
    InstanceState& state = instances_[index];
    state.posedRecords = records_.allocate(size_t{tree->recordCount} * kRecordEntries);
    state.poseVersion = 0;
    state.firstTriangle = static_cast<uint32_t>(tree->triangles->first);
    state.leaf = tlas_->insert(measureInstance(index), packInstance(index));
    hasInstanceLeaves_ = hasPosedInstances_ = true;
    followPose(index);
}

void SceneBvh::followPose(uint32_t index) {
    const GpuInstance& instance = scene_.getInstances()[index];
    InstanceState& state = instances_[index];
    if (std::exchange(state.poseVersion, instance.posed->version) != instance.posed->version)
        refit_.add(*meshTemplates_[instance.mesh], static_cast<uint32_t>(state.posedRecords->first / kRecordEntries),
                   instance.vertexOffset, computePadding(instance.posed->bounds, instance.worldFromMesh));
}

// A ray's origin brings its rounding error from world space into the mesh, where the instance may magnify it.
float SceneBvh::computePadding(const Bounds& bounds, const dmat4& worldFromMesh) const {
    const glm::dmat3 inverse = isInvertible(worldFromMesh) ? glm::inverse(glm::dmat3(worldFromMesh)) : glm::dmat3(0);
    const double magnification = computeMaxColumnLength(inverse);
    return kBoxPadding * static_cast<float>(computeExtent(bounds, dvec3(0)) + extent_ * magnification);
}

SceneBvh::ResidentBlas SceneBvh::allocate(const Blas& blas) {
    return {records_.allocate(blas.records.size() * kRecordEntries), scene_.getData().allocate(blas.triangles.size()),
            blas.triangles.size()};
}

void SceneBvh::upload(Blas& blas, const ResidentBlas& resident) {
    blas.relocate(resident.getRoot(), static_cast<uint32_t>(resident.triangles->first));
    records_.write(resident.records->first, blas.records);
    scene_.getData().write(resident.triangles->first, blas.triangles);
    maxBlasStack_ = std::max(maxBlasStack_, blas.stackSize);
}

Box SceneBvh::measureInstance(uint32_t index) {
    const Bounds& bounds = scene_.getInstanceBounds(index);
    maxInstanceSize_ = std::max(maxInstanceSize_, static_cast<float>(getMaxComponent(bounds.size())));
    return {bounds.min - origin_, bounds.max - origin_};
}

gpu::BvhRecord SceneBvh::packInstance(uint32_t index) const {
    const GpuInstance& instance = scene_.getInstances()[index];
    const DataPool::Allocation& records =
        instance.posed ? instances_[index].posedRecords : meshBlases_[instance.mesh].records;
    return makeInstanceRecord(glm::inverse(glm::dmat3(instance.worldFromMesh)),
                              dvec3(instance.worldFromMesh[3]) - origin_, index,
                              static_cast<uint32_t>(records->first / kRecordEntries));
}

} // namespace myriad
