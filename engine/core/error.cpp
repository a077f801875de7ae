#include <myriad/core/error.h>

#include <cstdio>
#include <cstdlib>

namespace myriad {

void failAssertion(std::string_view message, const char* file, int line) {
    fmt::print(stderr, "{}:{}: misuse of Myriad: {}\n", file, line, message);
    std::abort();
}

} // namespace myriad
