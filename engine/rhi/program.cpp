// Reflects a pipeline's SPIR-V for the backends, and validates it against the portable profile.
#include <myriad/rhi/program.h>

#include <myriad/core/error.h>
#include <myriad/rhi/profile.h>

#include <spirv_cross.hpp>

#include <algorithm>
#include <array>

namespace myriad::rhi {
namespace {

using spirv_cross::SPIRType;

class Reflection : public spirv_cross::Compiler {
public:
    using Compiler::Compiler;

    size_t sharedBytes() const {
        size_t bytes = 0;
        ir.for_each_typed_id<spirv_cross::SPIRVariable>([&](uint32_t, const spirv_cross::SPIRVariable& variable) {
            if (variable.storage == spv::StorageClassWorkgroup)
                bytes += paddedSize(get_type(variable.basetype));
        });
        return bytes;
    }

private:
    // Drivers may give a vec3 the room of a vec4. Structs cannot contain themselves, so the recursion ends.
    size_t paddedSize(const SPIRType& type) const { // NOLINT(misc-no-recursion)
        size_t bytes =
            type.member_types.empty() ? size_t{4} * (type.vecsize == 3 ? 4 : type.vecsize) * type.columns : 0;
        for (const auto member : type.member_types)
            bytes += paddedSize(get_type(member));
        for (size_t i = 0; i < type.array.size(); ++i)
            bytes *= type.array_size_literal[i] ? type.array[i] : evaluate_constant_u32(type.array[i]);
        return bytes;
    }
};

void requireAtMost(std::string_view shader, size_t value, size_t limit, std::string_view what) {
    if (value > limit)
        throw Error("{}: uses {} {}, and the portable profile allows {}", shader, value, what, limit);
}

void requirePortableCapabilities(const Reflection& reflection, std::string_view shader) {
    static constexpr std::array kPortable{spv::CapabilityMatrix, spv::CapabilityShader, spv::CapabilityImageQuery};
    for (const spv::Capability capability : reflection.get_declared_capabilities())
        if (std::ranges::find(kPortable, capability) == kPortable.end())
            throw Error("{}: needs SPIR-V capability {}, which is outside the portable profile", shader,
                        static_cast<int>(capability));
}

void requirePortableImage(const Reflection& reflection, const spirv_cross::Resource& image, std::string_view shader) {
    const spv::ImageFormat format = reflection.get_type(image.base_type_id).image.format;
    const bool oneWay = reflection.has_decoration(image.id, spv::DecorationNonReadable) ||
                        reflection.has_decoration(image.id, spv::DecorationNonWritable);
    if (!oneWay && format != spv::ImageFormatR32f && format != spv::ImageFormatR32ui && format != spv::ImageFormatR32i)
        throw Error("{}: the image {} must be readonly, writeonly or one 32-bit channel in the portable profile",
                    shader, image.name);
}

/// Calls `visit` with each instruction that has the given opcode.
void forEachInstruction(std::span<uint32_t> spirv, spv::Op opcode, const auto& visit) {
    constexpr size_t kHeaderWords = 5;
    for (size_t at = kHeaderWords; at < spirv.size(); at += spirv[at] >> spv::WordCountShift)
        if ((spirv[at] & spv::OpCodeMask) == opcode)
            visit(spirv.subspan(at));
}

/// Writes the values over the defaults in the SPIR-V, so that no backend needs a way of its own to set them.
void setConstants(Program::Module& module, const Reflection& reflection, std::vector<Constant>& unused,
                  std::span<const Constant> constants) {
    forEachInstruction(module.spirv, spv::OpSpecConstant, [&](std::span<uint32_t> instruction) {
        // Its words are the opcode, the type, the constant's id and its value.
        const std::string& name = reflection.get_name(instruction[2]);
        if (const auto constant = std::ranges::find(constants, name, &Constant::name); constant != constants.end())
            instruction[3] = constant->value;
        std::erase_if(unused, [&](const Constant& other) { return other.name == name; });
    });
}

/// Assigns a slot to a resource, shared with the other stage if that uses the same name. The slot index becomes its
/// binding number in the SPIR-V.
Slot& addSlot(Program& program, Program::Module& module, const Reflection& reflection,
              const spirv_cross::Resource& resource, BindingKind kind) {
    auto slot = std::ranges::find(program.slots, resource.name, &Slot::name);
    if (slot == program.slots.end()) {
        const auto unit = static_cast<uint32_t>(std::ranges::count(program.slots, kind, &Slot::kind));
        slot = program.slots.insert(slot, {.name = resource.name, .kind = kind, .unit = unit});
    }
    if (!reflection.get_type(resource.type_id).array.empty())
        throw Error("{}: {} is an array of resources, which is outside the portable profile", module.name,
                    resource.name);
    uint32_t word = 0;
    reflection.get_binary_offset_for_decoration(resource.id, spv::DecorationBinding, word);
    module.spirv[word] = static_cast<uint32_t>(slot - program.slots.begin());
    return *slot;
}

void reflect(Program& program, Program::Module& module, const Reflection& reflection) {
    const auto resources = reflection.get_shader_resources(reflection.get_active_interface_variables());
    const auto getBlockSize = [&](const spirv_cross::Resource& block) {
        return reflection.get_declared_struct_size(reflection.get_type(block.base_type_id));
    };

    for (const auto& block : resources.uniform_buffers) {
        addSlot(program, module, reflection, block, BindingKind::UniformBuffer).bytes = getBlockSize(block);
        requireAtMost(module.name, getBlockSize(block), profile::kUniformBufferBytes, "bytes in a uniform block");
    }
    for (const auto& block : resources.storage_buffers) {
        Slot& slot = addSlot(program, module, reflection, block, BindingKind::StorageBuffer);
        // GL requires space for one element of a runtime-sized array, even if it is not read.
        slot.bytes = reflection.get_declared_struct_size_runtime_array(reflection.get_type(block.base_type_id), 1);
        slot.written = !reflection.get_buffer_block_flags(block.id).get(spv::DecorationNonWritable);
    }
    requireAtMost(module.name, resources.sampled_images.size(), profile::kTextures, "textures");
    for (const auto& texture : resources.sampled_images)
        addSlot(program, module, reflection, texture, BindingKind::Sampled);
    for (const auto& image : resources.storage_images) {
        requirePortableImage(reflection, image, module.name);
        addSlot(program, module, reflection, image, BindingKind::Image).written =
            !reflection.has_decoration(image.id, spv::DecorationNonWritable);
    }
    for (const auto& block : resources.push_constant_buffers)
        program.pushBytes = std::max(program.pushBytes, static_cast<uint32_t>(getBlockSize(block)));

    requirePortableCapabilities(reflection, module.name);
    forEachInstruction(module.spirv, spv::OpImageTexelPointer, [&](std::span<uint32_t>) {
        throw Error("{}: image atomics are outside the portable profile", module.name);
    });
    requireAtMost(module.name, resources.separate_images.size() + resources.separate_samplers.size(), 0,
                  "separate textures and samplers");
    if (module.stage == Stage::Vertex)
        requireAtMost(module.name, resources.storage_buffers.size(), 0, "storage buffers in a vertex shader");
    if (module.stage != Stage::Compute) {
        requireAtMost(module.name, resources.storage_images.size(), 0, "images outside a compute shader");
        return;
    }
    uvec3& group = program.groupSize;
    for (int axis = 0; axis < 3; ++axis)
        group[axis] = reflection.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    requireAtMost(module.name, size_t{group.x} * group.y * group.z, profile::kGroupInvocations, "invocations a group");
    requireAtMost(module.name, group.z, profile::kGroupDepth, "invocations on a group's third axis");
    requireAtMost(module.name, reflection.sharedBytes(), profile::kSharedBytes, "bytes of shared memory");
}

} // namespace

Program::Program(const PipelineDesc& desc) {
    MYRIAD_ASSERT(desc.compute ? !desc.vertex && !desc.fragment : desc.vertex != nullptr,
                  "a pipeline has either a compute or a vertex shader");
    std::vector<Constant> unused = desc.constants;
    for (const auto& [stage, shader] :
         {std::pair{Stage::Compute, desc.compute}, {Stage::Vertex, desc.vertex}, {Stage::Fragment, desc.fragment}}) {
        if (!shader)
            continue;
        modules.push_back({stage, std::string(shader->name), {shader->spirv.begin(), shader->spirv.end()}});
        setConstants(modules.back(), Reflection(modules.back().spirv), unused, desc.constants);
        // Reflects again, since constants may size arrays.
        reflect(*this, modules.back(), Reflection(modules.back().spirv));
    }
    MYRIAD_ASSERT(unused.empty(), "{} has no constant named {}", name(), unused.front().name);

    const auto count = [&](BindingKind kind) { return std::ranges::count(slots, kind, &Slot::kind); };
    requireAtMost(name(), count(BindingKind::UniformBuffer), profile::kUniformBuffers, "uniform blocks");
    requireAtMost(name(), count(BindingKind::StorageBuffer), profile::kStorageBuffers, "storage buffers");
    requireAtMost(name(), count(BindingKind::Sampled), profile::kPipelineTextures, "textures in all");
    requireAtMost(name(), count(BindingKind::Image), profile::kImages, "images");
    requireAtMost(name(), slots.size(), profile::kBindings, "bindings");
    requireAtMost(name(), pushBytes, profile::kPushBytes, "bytes of push constants");
}

} // namespace myriad::rhi
