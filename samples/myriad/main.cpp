#include "command_line/command_line.h"
#include "outputs.h"

#include <myriad/platform/process.h>
#include <myriad/platform/signals.h>

#include <algorithm>
#include <cstdio>

namespace {

int reportError(std::string message, int status) {
    std::ranges::replace_if(
        message, [](unsigned char c) { return std::iscntrl(c); }, ' ');
    std::fprintf(stderr, "myriad: %s\n", message.c_str());
    return status;
}

/// Returns the given options that affect memory use, for an out-of-memory message.
std::string formatMemoryOptions(const myriad::app::Options& options) {
    std::string given;
    if (options.size)
        given += fmt::format(" --size {}x{}", options.size->x, options.size->y);
    if (options.samples > 1)
        given += fmt::format(" --msaa {}", options.samples);
    if (options.lights)
        given += fmt::format(" --lights {}", *options.lights);
    if (options.resolution)
        given += fmt::format(" --resolution {}", *options.resolution);
    if (options.shadowResolution > 0)
        given += fmt::format(" --shadow-resolution {}", options.shadowResolution);
    return given.empty() ? given : ", with" + given;
}

} // namespace

int main(int argc, char** argv) {
    using namespace myriad::app;
    myriad::platform::reserveStandardStreams();
    myriad::platform::installSignalHandlers();
    Options options;
    try {
        const Command command = parseCommandLine(argc, argv, options);
        requireDistinctOutputs(options);
        const int status = command ? command(options) : 0;
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            return reportError("cannot write to standard output", 1);
        return status;
    } catch (const UsageError& error) {
        return reportError(error.what(), 2);
    } catch (const myriad::OutOfMemory& error) {
        return reportError(error.what() + formatMemoryOptions(options), 1);
    } catch (const std::bad_alloc&) {
        return reportError("out of memory" + formatMemoryOptions(options), 1);
    } catch (const std::exception& error) {
        return reportError(error.what(), 1);
    }
}
