#pragma once

#include "program.h"

namespace myriad::test {

/// The directory holds wall.gltf: a square that faces +Z, from (-1, -1, 0) to (3, 3, 0), and no light.
class WallTest : public ProgramTest {
protected:
    WallTest();

    static constexpr vec3 kAlbedo{0.75F, 0.5F, 0.25F};

    /// The scene and a view of it. The middle pixel sees the origin from 2 m, and pixels are 0.16 m apart there.
    static inline const std::string kWall = " wall.gltf --size 41x25 --eye=0,0,2 --target=0,0,0 --fov 90 ";
    static constexpr uvec2 kSize{41, 25};
};

} // namespace myriad::test
