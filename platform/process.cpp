#include <myriad/platform/process.h>

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace myriad::platform {

bool hasTerminal() {
    return isatty(STDERR_FILENO);
}

void reserveStandardStreams() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDONLY); // It takes the lowest free descriptor.
}

std::size_t takePeakMemory() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    std::size_t kibibytes = 0;
    status >> kibibytes;
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5; // Starts the peak anew: see proc(5).
    return kibibytes * 1024;
}

} // namespace myriad::platform
