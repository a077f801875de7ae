#include "support/files.h"

#include <myriad/core/error.h>

#include <cstdlib>
#include <random>

namespace myriad::test {

TemporaryDirectory::TemporaryDirectory()
    : path_(std::filesystem::temp_directory_path() / fmt::format("myriad-test-{:08x}", std::random_device()())) {
    std::filesystem::create_directory(path_);
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path getDataDirectory() {
    const char* directory = std::getenv("MYRIAD_TEST_DATA");
    return directory ? directory : "";
}

testing::AssertionResult failsWith(const std::function<void()>& work, const std::string& expected) {
    try {
        work();
    } catch (const Error& error) {
        const std::string message = error.what();
        if (message.find(expected) != std::string::npos && message.find('\n') == std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the message is: " << message;
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace myriad::test
