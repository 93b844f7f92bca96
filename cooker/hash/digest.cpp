#include "cooker/hash/digest.hpp"

#include "runtime-loader/platform/disk.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <ios>
#include <new>

namespace levelcook {
namespace {

Digest canonical(XXH128_hash_t hash) {
    XXH128_canonical_t bytes;
    XXH128_canonicalFromHash(&bytes, hash);
    return std::bit_cast<Digest>(bytes);
}

} // namespace

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) {
    if (!state_) throw std::bad_alloc();
    XXH3_128bits_reset(static_cast<XXH3_state_t*>(state_.get()));
}

void Hasher::add(std::string_view bytes) {
    XXH3_128bits_update(static_cast<XXH3_state_t*>(state_.get()), bytes.data(), bytes.size());
}
Digest Hasher::digest() const {
    return canonical(XXH3_128bits_digest(static_cast<XXH3_state_t*>(state_.get())));
}
Digest digest_of(std::string_view bytes) {
    return canonical(XXH3_128bits(bytes.data(), bytes.size()));
}

std::optional<Digest> digest_of_file(const std::filesystem::path& file) {
    // Bytes. So much stays in the processor's cache.
    constexpr std::size_t kBlockSize = std::size_t{128} << 10;
    if (!levelpack::platform::is_file(file)) return std::nullopt;

    std::ifstream stream(levelpack::platform::system_path(file), std::ios::binary);
    std::array<char, kBlockSize> block; // filled by read
    Hasher hasher;
    while (stream) {
        stream.read(block.data(), block.size());
        hasher.add({block.data(), static_cast<std::size_t>(stream.gcount())});
    }
    if (!stream.eof() || stream.bad()) return std::nullopt;
    return hasher.digest();
}

std::string to_hex(const Digest& digest) {
    std::string hex;
    for (const std::uint8_t byte : digest)
        hex += fmt::format("{:02x}", byte);
    return hex;
}

} // namespace levelcook
