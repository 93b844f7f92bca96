#pragma once

// The `lc_` keys, and what each may hold.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

inline constexpr std::string_view kMarkPrefix = "lc_";

enum class MarkKey : std::uint8_t {
    surface,
    mask,
    solid,
    moves,
    travel,
    seconds,
    door,
    needs,
    ladder,
    teleport,
    kill,
    swim,
    goal,
    exit,
    arrive,
    spawn,
    priority,
    path,
    accept,
};
inline constexpr std::size_t kMarkKeyCount = static_cast<std::size_t>(MarkKey::accept) + 1;

/// Such as `lc_door`.
std::string_view name_of(MarkKey key);

/// A sound value of one key. The key says which of the members holds it.
struct MarkValue {
    MarkKey key{};
    Location where{};
    bool is_on = true; ///< False for `false`, which takes back what an object would inherit.
    double number = 0;
    std::vector<std::string> words{};
    std::vector<levelpack::Vec3> points{}; ///< One for a vector.
    std::vector<Code> codes{};             ///< Empty for all that may be accepted.

    /// Of `lc_mask`, whose number is that of one bit.
    [[nodiscard]] std::uint32_t mask() const { return 1U << static_cast<unsigned>(number); }
};

/// What some keys are written on: an object, a material, or an entry of the metadata.
struct MarkOwner {
    std::string subject{}; ///< As a message names it.
    std::function<Location(std::string_view key)> locate{};
    bool holds_only_text = false; ///< As a scene's properties do.
    /// Whether `surface` or `mask` there would be a slip for our key.
    bool warns_of_plain_keys = false;
};

/// Those of an object's keys that are marks. It reports the bad ones, and leaves them out.
std::vector<MarkValue> read_marks(const Data& keys, const MarkOwner& owner, Diagnostics& out);

/// Blender has no list of texts, so one text may hold several between commas or semicolons.
std::vector<std::string> split_list(std::string_view list);

/// Whether `read_marks` may have anything to say of the key. It is quick to tell.
bool may_be_a_mark(std::string_view key);

} // namespace levelcook
