#pragma once

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

namespace levelpack::detail {

/// Metres kept between the body and the level, so that rounding never starts a sweep inside
/// something.
inline constexpr float kSkin = 0.005F;

/// `move_and_slide` among things that stand still. It uses the move's mask alone.
MoveResult move_character(const Collision& collision, const Move& move, Filter filter) noexcept;

} // namespace levelpack::detail
