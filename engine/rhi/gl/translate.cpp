#include <myriad/rhi/gl/translate.h>

#include <spirv_glsl.hpp>

namespace myriad::rhi::gl {

std::string translate(const Program& program, const Program::Module& module, const Dialect& dialect) {
    using Glsl = spirv_cross::CompilerGLSL;
    try {
        Glsl compiler(module.spirv);
        Glsl::Options options;
        options.es = dialect.es;
        options.version = dialect.version;
        options.emit_push_constant_as_uniform_buffer = true;
        options.force_zero_initialized_variables = true; // Or Mesa warns of every global that a function reads.
        options.vertex.fixup_clipspace = !dialect.clipControl;
        options.vertex.support_nonzero_base_instance = false;
        options.fragment.default_float_precision = Glsl::Options::Highp;
        compiler.set_common_options(options);
        if (!dialect.es && dialect.version < 430)
            compiler.require_extension("GL_ARB_shader_storage_buffer_object");

        // An unused resource has no slot, and would still count against the driver's limits.
        const auto used = compiler.get_active_interface_variables();
        const spirv_cross::ShaderResources resources = compiler.get_shader_resources(used);
        compiler.set_enabled_interface_variables(used);
        for (const auto* kind : {&resources.uniform_buffers, &resources.storage_buffers, &resources.sampled_images,
                                 &resources.storage_images}) {
            for (const spirv_cross::Resource& resource : *kind) {
                const Slot& slot = program.slots[compiler.get_decoration(resource.id, spv::DecorationBinding)];
                compiler.set_decoration(resource.id, spv::DecorationBinding, slot.unit);
            }
        }
        for (const spirv_cross::Resource& push : resources.push_constant_buffers)
            compiler.set_decoration(push.id, spv::DecorationBinding, kPushUnit);

        // Desktop GL links a block across stages by its instance's name too, and an unnamed one gets a number.
        for (const auto* kind : {&resources.uniform_buffers, &resources.push_constant_buffers})
            for (const spirv_cross::Resource& block : *kind)
                compiler.set_name(block.id, "the" + compiler.get_name(block.base_type_id));
        if (!dialect.es && dialect.version < 450) // The variable is new in GLSL 4.50. A helper covers no sample.
            compiler.add_header_line("#define gl_HelperInvocation (gl_SampleMaskIn[0] == 0)");
        return compiler.compile();
    } catch (const spirv_cross::CompilerError& error) {
        throw Error("{}: cannot be expressed in GLSL {}: {}", module.name, dialect.version, error.what());
    }
}

} // namespace myriad::rhi::gl
