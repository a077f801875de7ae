#pragma once

#include "command_line/values.h"

#include <CLI/CLI.hpp>

namespace myriad::app {

/// Adds options to one command, under one heading of its help.
class OptionGroup {
public:
    OptionGroup(CLI::App& command, std::string heading) : command_(command), heading_(std::move(heading)) {}

    /// Adds an option that stores the result of `parse` in `value`. `metavar` is the value's placeholder in the help. A
    /// ParseError becomes a UsageError that names the option.
    template <class T>
    CLI::Option* add(const std::string& name, const std::string& metavar, const std::string& help, T& value,
                     const auto& parse) {
        const auto store = [name, parse, &value](const std::string& text) {
            translateErrors(name, text, [&] { value = parse(text); });
        };
        return command_.add_option_function<std::string>(name, store, help)
            ->type_name(metavar)
            ->group(heading_)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    /// Adds an option that calls `append` with the text of each of its occurrences.
    void addRepeatable(const std::string& name, const std::string& metavar, const std::string& help,
                       const std::function<void(const std::string&)>& append) {
        const auto store = [name, append](const CLI::results_t& texts) {
            for (const std::string& text : texts)
                translateErrors(name, text, [&] { append(text); });
            return true;
        };
        command_.add_option(name, CLI::callback_t(store), help)
            ->type_name(metavar)
            ->group(heading_)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }

    template <class T, class Choice>
    void addChoice(const std::string& name, const std::string& help, T& value, const Names<Choice>& names) {
        std::string metavar;
        for (const auto& entry : names)
            metavar += (metavar.empty() ? "" : "|") + entry.first;
        add(name, metavar, help, value, [names, metavar](const std::string& text) {
            for (const auto& [choiceName, choiceValue] : names)
                if (choiceName == text)
                    return choiceValue;
            throw ParseError(metavar);
        });
    }

    template <class T>
    void addCount(const std::string& name, const std::string& help, T& value, uint32_t minimum, uint32_t maximum) {
        add(name, "N", help, value, [=](const std::string& text) { return parseCount(text, minimum, maximum); });
    }

    template <class T>
    void addNumber(const std::string& name, const std::string& metavar, const std::string& help, T& value,
                   double minimum, double maximum) {
        add(name, metavar, help, value, [=](const std::string& text) { return parseNumber(text, minimum, maximum); });
    }

    CLI::Option* addFile(const std::string& name, const std::string& help, std::filesystem::path& path) {
        return add(name, "FILE", help, path, [](const std::string& text) {
            if (text.empty())
                throw ParseError("a file name");
            return text;
        });
    }

    void addFlag(const std::string& name, const std::string& help, bool& value) {
        command_.add_flag(name, value, help)->group(heading_);
    }

private:
    static void translateErrors(const std::string& name, const std::string& text, const auto& parse) {
        try {
            parse();
        } catch (const ParseError& expected) {
            throw UsageError("{} {}: expected {}", name, text, expected.what());
        }
    }

    CLI::App& command_;
    std::string heading_;
};

} // namespace myriad::app
