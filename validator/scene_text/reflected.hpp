#pragma once

// Reads a reflected .sparkscene in two steps: from JSON to entities, and from those to nodes. The
// reflected_scene schema says the same as the first step does in strict mode.

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace levelcook {

/// The engine's limit on the JSON values of one scene.
inline constexpr std::size_t kMaxReflectedValues = 4'000'000;

// An id is an EnTT handle of 32 bits. One whose low 20 bits are all set is the null handle.
inline constexpr std::int64_t kLargestEntityId = 0xFFFF'FFFE;
inline constexpr std::int64_t kNullHandleBits = 0xF'FFFF;

/// The editor's permissive mode, or the strict mode of the fps profile, whose faults are F4 and F5.
enum class Strictness : std::uint8_t { permissive, strict };

/// Empty when the root is wrong, or in permissive mode after any error. In strict mode the entities
/// come back even with faults, so that the other rules are checked in the same run.
std::optional<std::vector<Entity>> read_entities(const JsonDocument& json, Strictness mode,
                                                 Diagnostics& out);

SceneDocument to_document(const JsonDocument& json, std::span<const Entity> entities,
                          Strictness mode);

} // namespace levelcook
