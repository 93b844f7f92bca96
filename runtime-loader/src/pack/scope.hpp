#pragma once

// What a `Collision` searches. A world fills in the parts that a pack alone leaves empty.

#include <levelpack/contents.hpp>

namespace levelpack::detail {

struct PackData;
struct Site;
class BoxTree;
class WorldState;

struct Scope {
    /// A pack that stands as it was cooked, and is searched at its full speed. Never null.
    const PackData* home = nullptr;
    const Site* home_site = nullptr;
    const BoxTree* pieces = nullptr; ///< All else. Null when there is nothing.
    const WorldState* world = nullptr;
    UpAxis up = UpAxis::z;
};

} // namespace levelpack::detail
