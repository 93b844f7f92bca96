#pragma once

// What the playtest played, for programs and for people.

#include "validator/base/json_writer.hpp"
#include "validator/base/route.hpp"

#include <optional>
#include <span>
#include <string>

namespace levelcook {

/// The member `legs`.
void write_legs(JsonWriter& json, std::span<const Leg> legs);
/// The member `playtest`.
void write_playtest(JsonWriter& json, const std::optional<PlaySummary>& play, bool with_reach);

/// "37%". It says 0% or 100% only when that is so.
std::string floor_share(const PlaySummary& play);
/// "the player reaches 37% of the floor, and 2 goals".
std::string describe(const PlaySummary& play);

} // namespace levelcook
