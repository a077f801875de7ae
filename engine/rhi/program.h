#pragma once

#include <myriad/rhi/resources.h>

namespace myriad::rhi {

enum class Stage { Compute, Vertex, Fragment };

/// One resource that a pipeline's shaders use.
struct Slot {
    std::string name;
    BindingKind kind = BindingKind::UniformBuffer;
    uint32_t unit = 0; ///< The index among the slots of its kind, which is GL's binding number.
    size_t bytes = 0;  ///< The minimum buffer size.
    bool written = false;
};

/// A pipeline's reflected shaders, ready for a backend: specialization constants are applied, and a resource's binding
/// number is its index in `slots`.
struct Program {
    struct Module {
        Stage stage = Stage::Compute;
        std::string name;
        std::vector<uint32_t> spirv;
    };

    /// Throws Error where a shader exceeds the profile.
    explicit Program(const PipelineDesc& desc);

    const std::string& name() const { return modules.back().name; }
    bool isCompute() const { return modules.front().stage == Stage::Compute; }

    std::vector<Module> modules;
    std::vector<Slot> slots;
    uint32_t pushBytes = 0;
    uvec3 groupSize{1};
};

} // namespace myriad::rhi
