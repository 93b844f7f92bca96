#pragma once

// The Python objects that keep a pack alive.

#include <levelpack/collision.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/world.hpp>

#include <pybind11/pybind11.h>

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace levelpack::python {

using SharedPack = std::shared_ptr<const Pack>;

/// It keeps the bytes.
inline Result<SharedPack> pack_in_memory(std::string bytes) {
    struct PackWithBytes {
        std::string bytes;
        std::optional<Pack> pack;
    };
    const auto owner = std::make_shared<PackWithBytes>();
    owner->bytes = std::move(bytes);

    // A short string is kept inside the object, where it may be misaligned.
    constexpr std::size_t kAlwaysOnHeap = 64; // bytes
    owner->bytes.reserve(kAlwaysOnHeap);

    auto pack = Pack::open(std::as_bytes(std::span(owner->bytes)));
    if (!pack) return pack.error();

    owner->pack = *std::move(pack);
    return SharedPack(owner, &*owner->pack);
}

/// What Python knows as `Pack`.
struct PackHandle {
    SharedPack pack; ///< Never null.
};

/// What Python knows as `World`.
struct WorldHandle {
    World world;
    int filters_running = 0; ///< A filter is Python code, which must not change the world.

    World& to_change() {
        if (filters_running > 0)
            throw std::runtime_error("a filter cannot change the world that it is asked about");
        return world;
    }
};
using SharedWorld = std::shared_ptr<WorldHandle>;

/// What Python knows as `Collision`. With neither a pack nor a world, there is nothing to hit.
struct CollisionHandle {
    SharedPack pack{};
    SharedWorld world{};

    [[nodiscard]] Collision queries() const {
        if (world) return world->world.collision();
        return pack ? pack->collision() : Collision();
    }
};

inline pybind11::object pack_or_none(SharedPack pack) {
    if (!pack) return pybind11::none();
    return pybind11::cast(PackHandle{std::move(pack)});
}

} // namespace levelpack::python
