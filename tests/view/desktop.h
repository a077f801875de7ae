#pragma once

#include <myriad/core/image.h>

#include <filesystem>
#include <memory>

namespace myriad::test {

/// A private X server. It acts as the window manager and file manager where xdotool cannot.
class Desktop {
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// For a shell's command line.
    std::string environment() const;
    /// Applies to programs that start later.
    void setDotsPerInch(int dots);

    /// These concern the one window that is shown. `window` is 0 while there is none.
    unsigned long window() const;
    Image capture() const;
    void setMinimized(bool minimized);
    void drop(const std::filesystem::path& file);

private:
    struct Server;
    std::unique_ptr<Server> server_;
};

} // namespace myriad::test
