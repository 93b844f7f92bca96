#include "validator/level/level_stored_metadata.hpp"

#include "validator/base/data.hpp"
#include "validator/level/level_metadata.hpp"

#include <levelpack/value.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// Below this, a double holds every whole number exactly.
constexpr double kExactWholeLimit = 1e15;

/// Sections in which every setting is levelcook's.
constexpr std::array<std::string_view, 5> kOwnSections{"collision", "spawn", "player", "playtest",
                                                       "instances"};
/// Sections whose entries may hold the game's keys beside `kOwnEntrySettings`.
constexpr std::array<std::string_view, 2> kSharedSections{"assets", "collision_surfaces"};
constexpr std::array<std::string_view, 3> kOwnEntrySettings{"mask", "lods", "scale"};

bool has_key_among(const Data& data, std::span<const std::string_view> keys) {
    return std::ranges::find(keys, data.key) != keys.end();
}

void store_whole_numbers_as_integers(Data& data) {
    if (data.kind == Value::Kind::real) {
        const auto number = std::bit_cast<double>(data.bits);
        const bool is_whole = number == std::trunc(number) && std::abs(number) < kExactWholeLimit;
        if (is_whole) {
            data.kind = Value::Kind::integer;
            data.bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
        }
    }
    for (Data& child : data.children)
        store_whole_numbers_as_integers(child);
}

/// In each entry of the section, `key` names an entry of `defined`.
void respell_references(Data& section, std::string_view key, const NamedEntries& defined) {
    for (Data& entry : section.children) {
        for (Data& setting : entry.children) {
            if (setting.key == key) setting.text = std::string(defined.spelling_of(setting.text));
        }
    }
}

} // namespace

Data stored_metadata(const LevelMetadata& level) {
    Data metadata = Data::from(level.root);
    for (Data& section : metadata.children) {
        if (has_key_among(section, kSharedSections))
            respell_references(section, "surface", level.surface_types);
        if (section.key == "objects") respell_references(section, "type", level.object_types);
        if (section.key == "instances") respell_references(section, "asset", level.assets);
        if (has_key_among(section, kOwnSections)) store_whole_numbers_as_integers(section);
        if (!has_key_among(section, kSharedSections)) continue;

        for (Data& entry : section.children) {
            for (Data& setting : entry.children) {
                if (has_key_among(setting, kOwnEntrySettings))
                    store_whole_numbers_as_integers(setting);
            }
        }
    }
    return metadata;
}

} // namespace levelcook
