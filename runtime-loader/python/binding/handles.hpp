#pragma once

// The Python objects that keep a pack alive.

#include <levelpack/collision.hpp>
#include <levelpack/pack.hpp>

#include <pybind11/pybind11.h>

#include <memory>
#include <utility>

namespace levelpack::python {

using SharedPack = std::shared_ptr<const Pack>;

/// What Python knows as `Pack`.
struct PackHandle {
    SharedPack pack; ///< Never null.
};

/// What Python knows as `Collision`.
struct CollisionHandle {
    SharedPack pack; ///< Null when no level is loaded, and then there is nothing to hit.

    [[nodiscard]] Collision queries() const { return pack ? pack->collision() : Collision(); }
};

inline pybind11::object pack_or_none(SharedPack pack) {
    if (!pack) return pybind11::none();
    return pybind11::cast(PackHandle{std::move(pack)});
}

} // namespace levelpack::python
