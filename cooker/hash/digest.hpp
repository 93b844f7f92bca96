#pragma once

// XXH128, in its canonical byte order.

#include "validator/base/digest_value.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

Digest digest_of(std::string_view bytes);
/// Nothing when the file cannot be read.
std::optional<Digest> digest_of_file(const std::filesystem::path& file);
std::string to_hex(const Digest& digest);

/// The digest of bytes that come in pieces.
class Hasher {
public:
    Hasher();

    void add(std::string_view bytes);
    [[nodiscard]] Digest digest() const;

private:
    std::shared_ptr<void> state_;
};

/// The bytes of values that have no padding and own nothing.
template <class T> std::string_view bytes_of(std::span<const T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T> std::string_view bytes_of_one(const T& value) {
    return bytes_of(std::span<const T>(&value, 1));
}

} // namespace levelcook
