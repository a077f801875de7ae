#include "outputs.h"

#include <myriad/core/file.h>

namespace myriad::app {
namespace {

std::vector<std::filesystem::path> listOutputs(const Options& options) {
    std::vector outputs{options.output, options.stats, options.json};
    std::erase(outputs, "");
    return outputs;
}

} // namespace

void requireNotAnOutput(const Options& options, const std::filesystem::path& input) {
    for (const std::filesystem::path& output : listOutputs(options))
        if (isSameFile(output, input))
            throw UsageError("{}: this output would overwrite the input {}", output.string(), input.string());
}

void requireDistinctOutputs(const Options& options) {
    const std::vector<std::filesystem::path> outputs = listOutputs(options);
    for (size_t i = 0; i < outputs.size(); ++i)
        for (size_t previous = 0; previous < i; ++previous)
            if (isSameFile(outputs[i], outputs[previous]))
                throw UsageError("{} and {}: two outputs cannot be the same file", outputs[previous].string(),
                                 outputs[i].string());

    std::vector inputs = options.lightsFiles;
    inputs.insert(inputs.end(),
                  {options.environmentFile, options.paths.apertureFile, options.diff.image, options.diff.reference});
    if (options.scene != "atrium")
        inputs.push_back(options.scene);
    for (const std::filesystem::path& input : inputs)
        if (!input.empty())
            requireNotAnOutput(options, input);
}

} // namespace myriad::app
