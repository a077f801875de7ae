#pragma once

#include "options.h"

namespace myriad::app {

/// A command returns the program's exit status.
using Command = int (*)(const Options&);

int runBenchFrame(const Options& given);
int runBenchActors(const Options& options);
int runBenchInstances(const Options& options);
int runBenchLights(const Options& given);
int runBenchLoad(const Options& options);
int runBenchPaths(const Options& given);
int runBenchVoxels(const Options& given);
int runCheck(const Options& options);
int runDevices(const Options& options);
int runDiff(const Options& options);
int runRender(const Options& options);
int runView(const Options& options);
int runVoxelize(const Options& options);

} // namespace myriad::app
