#pragma once

namespace myriad::platform {

/// From now on, a signal that ends the process first removes its temporary files. A write to a closed pipe or past the
/// file size limit fails with an error, and raises no signal.
void installSignalHandlers();

/// After installSignalHandlers, makes the first Ctrl-C only set `wasInterrupted`. A second ends the process.
void catchInterrupt();
/// Does the same as catchInterrupt for SIGTERM.
void catchTermination();
bool wasInterrupted();

} // namespace myriad::platform
