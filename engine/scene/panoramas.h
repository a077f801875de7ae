#pragma once

#include <myriad/core/image.h>
#include <myriad/scene/light.h>

// The built-in environment maps, as equirectangular radiance images.
namespace myriad {

/// Returns a grey room with a bright ceiling and two soft lights, which shows the shape of any model.
Image studioPanorama();

/// Returns a clear sky over grey ground. The image has no sun: kSun is the matching directional light.
Image skyPanorama();
inline constexpr DirectionalLight kSun{.direction = {-0.45F, -0.88F, -0.14F}, .illuminance = {3.0F, 2.8F, 2.5F}};

} // namespace myriad
