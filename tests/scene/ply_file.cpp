#include "ply_file.h"

#include <fmt/core.h>

#include <sstream>

namespace myriad::test {

std::string declareProperties(std::string_view type, std::string_view names) {
    std::istringstream words{std::string(names)};
    std::string declarations;
    for (std::string name; words >> name;)
        declarations += fmt::format("property {} {}\n", type, name);
    return declarations;
}

std::string declareVertices(size_t count) {
    return fmt::format("element vertex {}\n", count) + declareProperties("float", "x y z");
}

std::string declareFaces(size_t count) {
    return fmt::format("element face {}\nproperty list uchar uint vertex_indices\n", count);
}

std::string buildPly(std::string_view declarations, std::string_view body, std::string_view format) {
    return fmt::format("ply\nformat {} 1.0\n{}end_header\n{}", format, declarations, body);
}

} // namespace myriad::test
