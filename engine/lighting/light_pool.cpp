#include <myriad/lighting/light_pool.h>

#include "spirv.h"

#include <myriad/scene/limits.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr size_t kChangesPerDispatch = 32768;
constexpr uint32_t kGenerationCount = 1U << (32 - gpu::kLightIndexBits);

// Ranges are counted in bins of a quarter of an octave, named by their upper edge. The middle one ends at a metre.
constexpr float kBinsPerOctave = 4;
constexpr float kMetreBin = 128;

uint8_t computeRangeBin(float range) {
    const float bin = std::ceil(std::log2(range) * kBinsPerOctave + kMetreBin);
    return range > 0 ? static_cast<uint8_t>(std::clamp(bin, 0.0F, 255.0F)) : 255;
}

rhi::Buffer createArray(rhi::Device& device, const char* name, size_t count, size_t elementBytes) {
    return device.createBuffer({.name = name, .size = std::max<size_t>(count, 1) * elementBytes});
}

/// Returns a buffer of `count` elements that starts with the content of `old`. The rest is zero.
rhi::Buffer growArray(rhi::Device& device, const rhi::Buffer& old, size_t count, size_t elementBytes) {
    rhi::Buffer grown = createArray(device, old.desc().name.c_str(), count, elementBytes);
    device.commands().fill(grown, 0);
    device.commands().write(grown, device.read<std::byte>(old, old.bytes()));
    return grown;
}

/// The inverse of storeLight in lighting/light_store.glsl.
Light unpackLight(const vec4& sphere, const uvec4& emission, const dvec3& origin) {
    constexpr float kInfiniteRange = 1e15F;
    const uvec3 mantissas = uvec3(emission.x, emission.x >> 19U | emission.y << 13U, emission.y >> 6U) & 0x7FFFFU;
    Light light{.position = origin + dvec3(sphere),
                .intensity = vec3(mantissas) * std::ldexp(1.0F, static_cast<int>(emission.y >> 25U) - 83),
                .range = std::abs(sphere.w) < kInfiniteRange ? std::abs(sphere.w) : 0,
                .castsShadows = (emission.z & gpu::kNoShadowsBit) == 0};
    if (emission.w != ~0U) {
        const vec2 p = glm::unpackSnorm2x16(emission.z & ~gpu::kNoShadowsBit);
        const float z = 1 - std::abs(p.x) - std::abs(p.y);
        light.direction = glm::normalize(vec3(p - glm::sign(p) * std::max(-z, 0.0F), z));
        const vec2 degrees = glm::degrees(2.0F * glm::asin(glm::unpackUnorm2x16(emission.w)));
        light.innerDegrees = degrees.x;
        light.outerDegrees = degrees.y;
    }
    return light;
}

} // namespace

LightPool::LightPool(rhi::Device& device, const LightPoolDesc& desc)
    : device_(device), changeLights_(device.createPipeline({.compute = &spirv::change_lights_comp})),
      info_(createArray(device, "light pool", 1, sizeof(gpu::LightPoolInfo))) {
    reset(desc);
}

void LightPool::reset(const LightPoolDesc& desc) {
    requireAtMost(kMaxLights, desc.capacity, "lights");
    MYRIAD_ASSERT(desc.emitterRadius > 0, "the emitter radius must be above 0");
    std::tie(spheres_, emissions_, active_, changeBuffer_) = std::tuple(
        createArray(device_, "light spheres", desc.capacity, sizeof(vec4)),
        createArray(device_, "light emissions", desc.capacity, sizeof(uvec4)),
        device_.createBuffer("no active list", uvec2(0)),
        createArray(device_, "light changes", std::min(desc.capacity, kChangesPerDispatch), sizeof(gpu::LightChange)));
    device_.commands().fill(spheres_, 0);
    device_.commands().fill(emissions_, 0);
    uint32_t usedGenerations = 0;
    for (const Slot& slot : slots_)
        usedGenerations =
            std::max(usedGenerations, (slot.generation + kGenerationCount - firstGeneration_) % kGenerationCount + 1);
    firstGeneration_ = (firstGeneration_ + usedGenerations) % kGenerationCount;
    desc_ = desc;
    slots_.clear();
    freeSlots_.clear();
    exhaustedSlots_.clear();
    changes_.clear();
    rangeCounts_ = {};
    hasActiveList_ = false;
    isInfoChanged_ = true;
}

LightId LightPool::add(const Light& light) {
    if (freeSlots_.empty() && slots_.size() == desc_.capacity && !exhaustedSlots_.empty()) {
        freeSlots_.push_back(exhaustedSlots_.front());
        exhaustedSlots_.pop_front();
    }
    if (freeSlots_.empty()) {
        freeSlots_.push_back(appendSlots(1, 0));
    } else {
        Slot& slot = slots_[freeSlots_.back()];
        slot.isUsed = slot.isEnabled = true;
        ++rangeCounts_[slot.rangeBin];
    }
    const LightId id = freeSlots_.back() + slots_[freeSlots_.back()].generation * kMaxLights;
    freeSlots_.pop_back();
    set(id, light);
    return id;
}

LightId LightPool::reserve(uint32_t count, float typicalRange) {
    return appendSlots(count, typicalRange) + firstGeneration_ * kMaxLights;
}

void LightPool::set(LightId id, const Light& light) {
    const uint32_t index = requireIndex(id);
    gpu::LightChange& change = getChange(index);
    change.storesLight = 1;
    change.castsShadows = light.castsShadows;
    change.light = {.position = light.position - desc_.origin,
                    .range = light.range,
                    .intensity = light.intensity,
                    .innerDegrees = light.innerDegrees,
                    .direction = light.direction,
                    .outerDegrees = light.outerDegrees};
    --rangeCounts_[slots_[index].rangeBin];
    slots_[index].rangeBin = computeRangeBin(light.range);
    ++rangeCounts_[slots_[index].rangeBin];
}

void LightPool::setEnabled(LightId id, bool enabled) {
    const uint32_t index = requireIndex(id);
    slots_[index].isEnabled = enabled;
    getChange(index);
}

void LightPool::remove(LightId id) {
    setEnabled(id, false);
    Slot& slot = slots_[getLightIndex(id)];
    --rangeCounts_[slot.rangeBin];
    slot.isUsed = false;
    slot.generation = (slot.generation + 1) % kGenerationCount;
    if (slot.generation == firstGeneration_)
        exhaustedSlots_.push_back(getLightIndex(id));
    else
        freeSlots_.push_back(getLightIndex(id));
}

bool LightPool::contains(LightId id) const {
    const uint32_t index = getLightIndex(id);
    return index < slots_.size() && slots_[index].isUsed && slots_[index].generation == id / kMaxLights;
}

LightId LightPool::getId(uint32_t index) const {
    if (index >= slots_.size() || !slots_[index].isUsed)
        throw Error("there is no light with index {}", index);
    return index + slots_[index].generation * kMaxLights;
}

std::vector<Light> LightPool::read(LightId first, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        requireIndex(first + i);
    flush();
    const std::vector spheres = device_.read<vec4>(spheres_, count, getLightIndex(first) * sizeof(vec4));
    const std::vector emissions = device_.read<uvec4>(emissions_, count, getLightIndex(first) * sizeof(uvec4));
    std::vector<Light> lights(count);
    for (uint32_t i = 0; i < count; ++i)
        lights[i] = unpackLight(spheres[i], emissions[i], desc_.origin);
    return lights;
}

void LightPool::setActive(std::span<const LightId> lights) {
    MYRIAD_ASSERT(lights.size() <= desc_.capacity, "the active list is longer than the pool");
    std::vector<uint32_t> list{static_cast<uint32_t>(lights.size())};
    for (const LightId id : lights)
        list.push_back(requireIndex(id));
    if (active_.bytes() < (1 + desc_.capacity) * sizeof(uint32_t))
        active_ = createArray(device_, "active lights", 1 + desc_.capacity, sizeof(uint32_t));
    device_.commands().write(active_, list);
    isInfoChanged_ |= !std::exchange(hasActiveList_, true);
}

void LightPool::growCapacity(size_t capacity) {
    requireAtMost(kMaxLights, capacity, "lights");
    if (capacity <= desc_.capacity)
        return;
    flush();
    spheres_ = growArray(device_, spheres_, capacity, sizeof(vec4));
    emissions_ = growArray(device_, emissions_, capacity, sizeof(uvec4));
    if (hasActiveList_)
        active_ = growArray(device_, active_, 1 + capacity, sizeof(uint32_t));
    changeBuffer_ =
        createArray(device_, "light changes", std::min(capacity, kChangesPerDispatch), sizeof(gpu::LightChange));
    desc_.capacity = capacity;
    isInfoChanged_ = true;
}

void LightPool::activateAll() {
    isInfoChanged_ |= std::exchange(hasActiveList_, false);
}

void LightPool::flush() {
    rhi::Commands& commands = device_.commands();
    if (std::exchange(isInfoChanged_, false))
        commands.write(info_, gpu::LightPoolInfo{.emitterRadiusSquared = desc_.emitterRadius * desc_.emitterRadius,
                                                 .size = static_cast<uint32_t>(slots_.size()),
                                                 .activeCapacity = hasActiveList_ ? activeLimit() : 0});
    if (changes_.empty())
        return;
    const auto changed = static_cast<uint32_t>(changes_.size());
    commands.write(changeBuffer_, changes_);
    commands.dispatch(changeLights_, bindings() + rhi::Bindings{{"Changes", changeBuffer_}}, changed, changed);
    for (const gpu::LightChange& record : changes_)
        slots_[record.index].change = kNoChange;
    changes_.clear();
}

rhi::Bindings LightPool::bindings() const {
    return {
        {"LightPool", info_}, {"LightSpheres", spheres_}, {"LightEmissions", emissions_}, {"ActiveLights", active_}};
}

float LightPool::rangeAt(double fraction) const {
    uint32_t counted = 0;
    for (int bin = 0; bin < kRangeBins; ++bin) {
        counted += rangeCounts_[bin];
        if (counted > 0 && counted >= fraction * count())
            return std::exp2((static_cast<float>(bin) - kMetreBin) / kBinsPerOctave);
    }
    return std::numeric_limits<float>::infinity();
}

uint64_t LightPool::version() const {
    return std::max({info_.lastWrite(), spheres_.lastWrite(), emissions_.lastWrite(), active_.lastWrite()});
}

size_t LightPool::memoryBytes() const {
    return info_.bytes() + spheres_.bytes() + emissions_.bytes() + active_.bytes() + changeBuffer_.bytes();
}

uint32_t LightPool::appendSlots(uint32_t count, float range) {
    const auto first = static_cast<uint32_t>(slots_.size());
    if (count > desc_.capacity - first)
        throw Error("{} lights are too many: the pool was made for {}", size_t{first} + count, desc_.capacity);
    slots_.resize(first + count, {.generation = firstGeneration_, .rangeBin = computeRangeBin(range)});
    rangeCounts_[computeRangeBin(range)] += count;
    isInfoChanged_ = true;
    return first;
}

uint32_t LightPool::requireIndex(LightId id) const {
    if (!contains(id))
        throw Error("stale light ID (index {}, generation {}): it was removed or never added", getLightIndex(id),
                    id / kMaxLights);
    return getLightIndex(id);
}

gpu::LightChange& LightPool::getChange(uint32_t index) {
    if (slots_[index].change == kNoChange) {
        if (changes_.size() == kChangesPerDispatch)
            flush();
        slots_[index].change = static_cast<uint32_t>(changes_.size());
        changes_.push_back({.index = index});
    }
    gpu::LightChange& change = changes_[slots_[index].change];
    change.enabled = slots_[index].isEnabled;
    return change;
}

dvec3 originNear(const Bounds& scene) {
    const double step = std::exp2(std::ceil(std::log2(4 * scene.diagonal())));
    return glm::round(scene.centre() / step) * step;
}

} // namespace myriad
