#pragma once

// XXH128, in its canonical byte order.

#include "cooker/cache/archive.hpp"

namespace levelcook {

Digest digest_of(std::string_view bytes);
/// Nothing when the file cannot be read.
std::optional<Digest> digest_of_file(const fs::path& file);
std::string to_hex(const Digest& digest);

class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    [[nodiscard]] Digest digest() const;

private:
    std::shared_ptr<void> state_;
};

template <class... T> Digest digest_of_all(const T&... values) {
    Hasher hasher;
    flatten_into([&](std::string_view bytes) { hasher.add(bytes); }, values...);
    return hasher.digest();
}

} // namespace levelcook
