#pragma once

#include <cstddef>

namespace myriad::platform {

/// Whether standard error goes to a terminal.
bool hasTerminal();

/// Occupies each standard stream that is closed, so that a write to it fails and cannot reach a file opened later.
void reserveStandardStreams();

/// Returns the peak resident memory in bytes since the last call, or since the process started.
std::size_t takePeakMemory();

} // namespace myriad::platform
