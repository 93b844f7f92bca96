#include "validator/level/near_misses.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cctype>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kSeparators = "_-. :";
constexpr std::string_view kNamespaceMarks = ":|/";

/// Letters. INS_ is INST_ cut short, but CO_ could be anything.
constexpr std::size_t kShortestCutWord = 3;

bool starts_with_in_any_case(std::string_view name, std::string_view start) {
    return fold_case(name.substr(0, start.size())) == fold_case(start);
}

std::string distinct_letters(std::string word) {
    std::ranges::sort(word);
    word.erase(std::unique(word.begin(), word.end()), word.end());
    return word;
}

/// Of two words that are one edit apart. CLO, COLL and C0L are slips of COL. COW is a cow.
bool is_slip_of(std::string_view word, const Convention& convention) {
    if (fold_case(word) == "cool") return false;

    // "Zone 1" is an ordinary name, so there only capitals count.
    const bool keeps_case = convention.prefix == kZonePrefix;
    std::string written = keeps_case ? std::string(word) : fold_case(word);
    const std::string meant =
        keeps_case ? std::string(convention.word()) : fold_case(convention.word());

    const bool is_cut_short = word.size() >= kShortestCutWord && meant.starts_with(written);
    if (is_cut_short) return true;

    const char letter_o = meant.find('o') != std::string::npos ? 'o' : 'O';
    std::ranges::replace(written, '0', letter_o);
    return distinct_letters(written) == distinct_letters(meant);
}

/// For `CLO_Wall` and `COL-Wall`.
std::optional<std::string> with_first_word_mended(std::string_view name,
                                                  const Convention& convention) {
    const std::string_view first_word = name.substr(0, name.find_first_of(kSeparators));
    const bool has_subject = first_word.size() < text::base_name(name).size();
    if (!has_subject || edit_distance(first_word, convention.word(), 1) > 1) return std::nullopt;

    std::string meant = convention.name_for(name.substr(first_word.size()));
    if (convention.is_listed(meant) || is_slip_of(first_word, convention)) return meant;
    return std::nullopt;
}

bool starts_with_capitalised_word(std::string_view name) {
    if (name.size() < 2) return false;

    const bool first_is_upper = std::isupper(static_cast<unsigned char>(name[0])) != 0;
    const bool second_is_lower = std::islower(static_cast<unsigned char>(name[1])) != 0;
    return first_is_upper && second_is_lower;
}

/// For `COLWall`, but not for `COLUMN`.
std::optional<std::string> with_separator_added(std::string_view name,
                                                const Convention& convention) {
    const std::string_view word = convention.word();
    if (name.size() <= word.size() || !starts_with_in_any_case(name, word)) return std::nullopt;

    const std::string_view subject = name.substr(word.size());
    const bool runs_on = name.starts_with(word) && starts_with_capitalised_word(subject);
    std::string meant = convention.name_for(subject);
    if (runs_on || convention.is_listed(meant)) return meant;
    return std::nullopt;
}

/// The name as it was probably meant, if it is a near miss of the convention.
std::optional<std::string> corrected(std::string_view written, const Convention& convention) {
    const std::string_view name = text::trim(written);
    const std::string_view prefix = convention.prefix;
    if (starts_with_in_any_case(name, prefix))
        return std::string(prefix).append(name.substr(prefix.size()));

    if (auto meant = with_first_word_mended(name, convention)) return meant;
    if (auto meant = with_separator_added(name, convention)) return meant;

    // Maya puts a namespace or a parent's name in front, as in `kit:COL_Wall`.
    const std::size_t last_mark = name.find_last_of(kNamespaceMarks);
    if (last_mark != std::string_view::npos)
        return corrected(name.substr(last_mark + 1), convention);
    return std::nullopt;
}

} // namespace

std::string_view Convention::word() const {
    assert(!prefix.empty());
    const bool has_separator = kSeparators.find(prefix.back()) != std::string_view::npos;
    return has_separator ? prefix.substr(0, prefix.size() - 1) : prefix;
}

std::string Convention::name_for(std::string_view subject) const {
    return std::string(prefix).append(text::trim(subject, kSeparators));
}

std::array<Convention, 3> conventions_of(const LevelMetadata& metadata) {
    const auto lists_collider = [&metadata](std::string_view name) {
        return static_cast<bool>(metadata.surface_entry(name));
    };
    const auto lists_asset = [&metadata](std::string_view name) {
        return metadata.assets.has(subject_of(name));
    };
    const auto lists_zone = [&metadata](std::string_view name) {
        return metadata.zones.has(subject_of(name));
    };

    const Convention collider{
        .prefix = metadata.collider_prefix,
        .consequence = metadata.visible_collides ? "will be drawn" : "will not collide",
        .is_listed = lists_collider,
    };
    const Convention instance{
        .prefix = kInstancePrefix,
        .consequence = "places no prop",
        .is_listed = lists_asset,
    };
    const Convention zone{
        .prefix = kZonePrefix,
        .consequence = "is not a zone",
        .is_listed = lists_zone,
    };
    return {collider, instance, zone};
}

std::optional<NearMiss> find_prefix_near_miss(std::string_view name,
                                              std::span<const Convention> conventions) {
    for (const Convention& convention : conventions) {
        const std::optional<std::string> meant = corrected(name, convention);
        if (!meant) continue;

        return NearMiss{.meant = *meant,
                        .problem = fmt::format("{}: its name must start with exactly {}",
                                               convention.consequence, quote(convention.prefix))};
    }
    return std::nullopt;
}

bool follows_other_convention(std::string_view name) {
    name.remove_prefix(name.find_last_of(kNamespaceMarks) + 1);
    for (std::string_view rest = name; !rest.empty(); take_name(rest, kSeparators)) {
        if (rest.starts_with(kUsualPrefix)) return true; // an OBJ has a namespace as `kit_COL_Wall`
    }

    const std::string lower = fold_case(text::base_name(name));
    const auto starts = [&](std::string_view mark) { return lower.starts_with(mark); };
    const auto holds = [&](std::string_view mark) { return lower.find(mark) != std::string::npos; };
    const auto ends = [&](std::string_view mark) {
        return text::trim(lower, "0123456789_").ends_with(mark);
    };
    const bool is_in_a_grid =
        (holds("_row") || starts("row")) && !lower.ends_with("col"); // tile_row2_col3
    return std::ranges::any_of(std::array{"ucx_", "ubx_", "usp_", "ucp_"}, starts) ||
           std::ranges::any_of(std::array{"collision", "collider", "colonly", "convcol"}, holds) ||
           (!is_in_a_grid &&
            std::ranges::any_of(std::array{"-col", "_col", ".col", " col", "_coll"}, ends));
}

} // namespace levelcook
