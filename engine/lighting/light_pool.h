#pragma once

#include <myriad/rhi/device.h>
#include <myriad/scene/light.h>
#include <myriad/shaders/lighting/light_types.h>

#include <deque>

namespace myriad {

inline constexpr uint32_t kMaxLights = gpu::kMaxLights;

/// Identifies a light of a LightPool. Its low 22 bits are the light's index, which the cluster lists hold, and the
/// others count how often that index has been reused, so that the ID of a removed light is detected as stale.
using LightId = uint32_t;

/// Returns the index of the light `id`, which is below the pool's capacity.
constexpr uint32_t getLightIndex(LightId id) {
    return id % kMaxLights;
}

struct LightPoolDesc {
    size_t capacity = 0;         ///< The maximum number of lights, up to kMaxLights. Each takes 32 bytes on the GPU.
    dvec3 origin{0};             ///< Shaders' positions are floats relative to this, so keep it near the scene.
    float emitterRadius = 0.01F; ///< In metres. It keeps the illuminance finite close to a light.
};

/// Punctual lights on the GPU. An edit costs the same however many lights there are. Compute shaders can edit lights
/// too, through lighting/light_store.glsl. Every function that takes a LightId throws Error if it is stale.
class LightPool {
public:
    /// Throws Error if `desc.capacity` exceeds kMaxLights.
    LightPool(rhi::Device& device, const LightPoolDesc& desc);

    /// Adds a light. Throws Error if the pool is full. A light with a NaN or infinite value emits nothing.
    LightId add(const Light& light);
    /// Adds `count` lights with consecutive IDs for a shader to fill, and returns the first. They are disabled until
    /// then. `typicalRange` can be rough: it tunes the size of the cells, and never changes the image.
    LightId reserve(uint32_t count, float typicalRange);
    void set(LightId id, const Light& light);
    void setEnabled(LightId id, bool enabled);
    /// Removes a light. A later light can get its index, under another ID.
    void remove(LightId id);
    /// Returns whether `id` is not stale.
    bool contains(LightId id) const;
    /// Returns the ID of the light that has `index` now, such as one that a shader reported. Throws Error if there is
    /// none.
    LightId getId(uint32_t index) const;

    /// Waits for the GPU, and returns the light as it is stored there, with any shader's edits and with the precision
    /// of lighting/light.glsl.
    Light read(LightId id) { return read(id, 1).front(); }
    /// Does the same for `count` lights with consecutive IDs, in one wait.
    std::vector<Light> read(LightId first, uint32_t count);

    /// Makes only `lights` count. Each must be listed once. A shader's activateLight appends to the list.
    void setActive(std::span<const LightId> lights);
    /// Drops the active list, so that every light counts, as at the start.
    void activateAll();

    /// Raises the capacity to `capacity`, and keeps all lights and IDs. It waits for the GPU, and changes the bindings.
    void growCapacity(size_t capacity);

    /// Removes all lights, and applies `desc`. It changes the bindings. If it throws, the pool is unchanged.
    void reset(const LightPoolDesc& desc);

    /// Records the edits made since the last call. Call it before recording a shader that uses the pool.
    void flush();
    rhi::Bindings bindings() const;

    uint32_t count() const { return static_cast<uint32_t>(slots_.size() - freeSlots_.size() - exhaustedSlots_.size()); }
    size_t getCapacity() const { return desc_.capacity; }
    /// Returns the maximum length of the active list.
    uint32_t activeLimit() const { return static_cast<uint32_t>(hasActiveList_ ? desc_.capacity : slots_.size()); }
    /// Returns a range that `fraction` of the lights do not exceed, to within 20%.
    float rangeAt(double fraction) const;
    /// Returns a number that grows with each recorded command that may change a light.
    uint64_t version() const;
    const dvec3& origin() const { return desc_.origin; }
    size_t memoryBytes() const;

private:
    static constexpr uint32_t kNoChange = ~0U;
    static constexpr int kRangeBins = 256;

    struct Slot {
        uint32_t change = kNoChange; ///< Its index in `changes_`.
        uint16_t generation = 0;
        uint8_t rangeBin = 0;
        bool isEnabled : 1 = true;
        bool isUsed : 1 = true;
    };

    /// Appends `count` used slots, and returns the index of the first.
    uint32_t appendSlots(uint32_t count, float range);
    uint32_t requireIndex(LightId id) const;
    gpu::LightChange& getChange(uint32_t index);

    rhi::Device& device_;
    LightPoolDesc desc_;
    rhi::Pipeline changeLights_;
    rhi::Buffer info_, spheres_, emissions_, active_, changeBuffer_;
    std::vector<Slot> slots_;
    std::vector<uint32_t> freeSlots_;
    /// Free slots that have used all their IDs. They are reused only when the pool has no other.
    std::deque<uint32_t> exhaustedSlots_;
    std::vector<gpu::LightChange> changes_;
    std::array<uint32_t, kRangeBins> rangeCounts_{};
    uint16_t firstGeneration_ = 0; ///< Of a new slot. It advances at a reset, past those that were used before.
    bool hasActiveList_ = false;
    bool isInfoChanged_ = true;
};

/// Returns an origin for the LightPool of `scene`: zero, unless the scene lies far from there.
dvec3 originNear(const Bounds& scene);

} // namespace myriad
