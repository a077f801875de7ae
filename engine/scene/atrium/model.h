#pragma once

#include <myriad/scene/atrium/materials.h>

#include <array>

namespace myriad::atrium {

/// Parts merged into one mesh a finish, so that the whole atrium takes a dozen draw calls.
struct Model {
    std::array<Mesh, kFinishCount> meshes;

    /// `placement` may translate, rotate and scale uniformly.
    void add(Finish finish, const Mesh& part, const mat4& placement = mat4(1));
    void add(const Model& part, const mat4& placement = mat4(1));
};

} // namespace myriad::atrium
