#include "setup/inputs.h"

#include "diagnostics.h"
#include "progress_bar.h"

namespace myriad::app {

Inputs::Inputs(const Options& options)
    : loading_(std::async(std::launch::async, loadSceneSource, options, showProgress)), device(options.device),
      source(loading_.get()) {
    printWarnings(source.scene);
}

} // namespace myriad::app
