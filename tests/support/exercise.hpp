#pragma once

#include <levelpack/pack.hpp>

#include <cstddef>
#include <cstdint>

namespace support {

/// What a game would have met in a pack.
struct Exercised {
    std::size_t views = 0;       ///< Names and buffers that were not empty.
    std::size_t stray_views = 0; ///< Those of them that do not lie inside the pack.
    std::size_t stray_links = 0; ///< Indices of things that it lacks.
    std::size_t hits = 0;        ///< Queries that found something.
    std::uint32_t checksum = 0;  ///< Of all the bytes of the views.

    /// This holds for any bytes that open, however damaged.
    [[nodiscard]] bool stayed_inside() const { return stray_views == 0 && stray_links == 0; }
    friend bool operator==(const Exercised&, const Exercised&) = default;
};

/// Reads all that a pack offers and runs each kind of query, as a game might with a pack that was
/// never verified.
[[nodiscard]] Exercised exercise(const levelpack::Pack& pack);

} // namespace support
