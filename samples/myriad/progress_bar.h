#pragma once

namespace myriad::app {

/// On a terminal, shows the completed `fraction` and the remaining time. A fraction of 1 clears the bar, and one below
/// the previous value restarts it.
void showProgress(double fraction);

} // namespace myriad::app
