#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>

namespace myriad::test {

/// An empty directory that lasts as long as this object.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// The directory that MYRIAD_TEST_DATA names, or an empty path.
std::filesystem::path getDataDirectory();

/// Succeeds where `work` throws a myriad::Error of one line that holds `expected`.
testing::AssertionResult failsWith(const std::function<void()>& work, const std::string& expected);

} // namespace myriad::test

/// Skips the test unless the data has the subdirectory `name`.
#define SKIP_WITHOUT_DATA(name)                                                                                        \
    if (::myriad::test::getDataDirectory().empty() || !exists(::myriad::test::getDataDirectory() / (name)))            \
    GTEST_SKIP() << "MYRIAD_TEST_DATA has no " << (name) << "/: see docs/testing.md"
