#pragma once

#include "support/files.h"

#include <myriad/core/image.h>

#include <nlohmann/json.hpp>

namespace myriad::test {

/// The built `myriad`.
extern const char* const kProgram;

/// What one run of the program did.
struct Outcome {
    int status = 0; ///< As a shell gives it: above 128 where a signal ended the program.
    std::string out, err;
};

/// Runs the real `myriad` in an empty directory of its own.
class ProgramTest : public testing::Test {
protected:
    /// Both strings are words of a shell's command line. `environment` is such as "NAME=value".
    Outcome run(const std::string& arguments, const std::string& environment = "") const;

    Outcome runProgram(const std::string& program, const std::string& arguments, const std::string& environment) const;

    /// Succeeds where the program exits with 0 and says nothing on standard error.
    testing::AssertionResult succeeds(const std::string& arguments, const std::string& environment = "") const;

    /// Succeeds where the program exits with `status`, says one line on standard error that holds `cause`, and
    /// leaves every file of the directory as it was.
    testing::AssertionResult fails(const std::string& arguments, int status, const std::string& cause,
                                   const std::string& environment = "") const;

    Image image(const std::string& name) const;
    nlohmann::json json(const std::string& name) const;

    TemporaryDirectory directory;
};

/// Environments in which an API's loader finds no driver.
inline const std::string kWithoutVulkan = "VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json ";
inline const std::string kWithoutEgl = "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json DISPLAY= ";

} // namespace myriad::test
