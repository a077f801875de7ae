#include "program.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <sys/wait.h>

#include <cstdlib>
#include <map>

namespace myriad::test {
namespace {

std::string shellWord(const std::filesystem::path& path) {
    std::string word = "'";
    for (const char c : path.string())
        word += c == '\'' ? R"('\'')" : std::string(1, c);
    return word + "'";
}

std::map<std::filesystem::path, std::string> readDirectoryContents(const TemporaryDirectory& directory) {
    std::map<std::filesystem::path, std::string> contents;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(directory.path()))
        contents[entry.path()] = entry.is_regular_file() ? readFile(entry.path()) : "";
    return contents;
}

testing::AssertionResult unexpected(const Outcome& outcome) {
    return testing::AssertionFailure() << "the status is " << outcome.status << ", and standard error has:\n"
                                       << outcome.err;
}

} // namespace

const char* const kProgram = MYRIAD_PROGRAM;

Outcome ProgramTest::run(const std::string& arguments, const std::string& environment) const {
    return runProgram(kProgram, arguments, environment);
}

Outcome ProgramTest::runProgram(const std::string& program, const std::string& arguments,
                                const std::string& environment) const {
    const TemporaryDirectory streams;
    // Mesa announces that setting on standard error.
    const std::string command =
        fmt::format("unset force_gl_names_reuse; cd {} && {} {} {} >{} 2>{}", shellWord(directory.path()), environment,
                    shellWord(program), arguments, shellWord(streams / "out"), shellWord(streams / "err"));
    const int ending = std::system(command.c_str());
    return {WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending), readFile(streams / "out"),
            readFile(streams / "err")};
}

testing::AssertionResult ProgramTest::succeeds(const std::string& arguments, const std::string& environment) const {
    const Outcome outcome = run(arguments, environment);
    return outcome.status == 0 && outcome.err.empty() ? testing::AssertionSuccess() : unexpected(outcome);
}

testing::AssertionResult ProgramTest::fails(const std::string& arguments, int status, const std::string& cause,
                                            const std::string& environment) const {
    const auto before = readDirectoryContents(directory);
    const Outcome outcome = run(arguments, environment);
    const bool oneLine = outcome.err.starts_with("myriad: ") && outcome.err.find('\n') == outcome.err.size() - 1;
    if (outcome.status != status || !oneLine || outcome.err.find(cause) == std::string::npos)
        return unexpected(outcome);
    if (readDirectoryContents(directory) != before)
        return testing::AssertionFailure() << "it made or changed a file";
    return testing::AssertionSuccess();
}

Image ProgramTest::image(const std::string& name) const {
    return readImage(directory / name);
}

nlohmann::json ProgramTest::json(const std::string& name) const {
    return nlohmann::json::parse(readFile(directory / name));
}

} // namespace myriad::test
