#pragma once

#include <myriad/core/error.h>

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace myriad {

/// Reads the little-endian values of a binary file. Throws Error rather than pass the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : left_(bytes) {}

    bool empty() const { return left_.empty(); }

    std::string_view take(size_t count) {
        if (count > left_.size())
            throw Error("the file is cut short");
        return std::exchange(left_, left_.substr(count)).substr(0, count);
    }

    template <class T = uint32_t>
    T next() {
        T value;
        std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
        return value;
    }

private:
    std::string_view left_;
};

} // namespace myriad
