#include <myriad/lighting/directional_lights.h>

#include <myriad/scene/limits.h>

namespace myriad {

std::array<gpu::DirectionalLight, gpu::kMaxDirectionalLights>
packDirectionalLights(std::span<const DirectionalLight> lights) {
    std::array<gpu::DirectionalLight, gpu::kMaxDirectionalLights> packed{};
    requireAtMost(packed.size(), lights.size(), "directional lights");
    for (size_t i = 0; i < lights.size(); ++i)
        packed[i] = {.toLight = -glm::normalize(lights[i].direction),
                     .castsShadows = lights[i].castsShadows,
                     .illuminance = lights[i].illuminance};
    return packed;
}

} // namespace myriad
