#include "validator/base/spelling.hpp"

#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace levelcook {
namespace {

/// Bytes. Nobody types a longer name, and comparing two takes the square of their length.
constexpr std::size_t kLongestCompared = 128;
/// A word may have a slip in about every third letter, and still be recognised.
constexpr std::size_t kLettersForEachEdit = 3;
constexpr std::size_t kMostEdits = 3;

/// The optimal string alignment distance, a row of its table at a time.
std::size_t distance_between(std::u32string_view a, std::u32string_view b, std::size_t most) {
    const std::size_t too_far = most + 1;
    if (a.size() > b.size() + most || b.size() > a.size() + most) return too_far;

    std::vector<std::size_t> two_above(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(two_above, above);
        std::swap(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t by_substitution = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, by_substitution});
            const bool are_swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (are_swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
        if (std::ranges::min(row) > most) return too_far;
    }
    return std::min(row.back(), too_far);
}

std::size_t edits_allowed_in(std::string_view word) {
    const std::size_t letters = comparable_letters(word.substr(0, kLongestCompared)).size();
    return std::clamp<std::size_t>((letters + 1) / kLettersForEachEdit, 1, kMostEdits);
}

} // namespace

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
    // The other may be some letters longer, or have its accents apart, and still be near.
    if (a.size() > kLongestCompared || b.size() > 2 * kLongestCompared)
        return a == b ? 0 : most + 1;
    return distance_between(comparable_letters(a), comparable_letters(b), most);
}

Closest::Closest(std::string_view word) : word_(word), most_edits_(edits_allowed_in(word)) {}

void Closest::consider(std::string_view candidate) {
    const std::size_t edits = edit_distance(word_, candidate, most_edits_);
    const bool is_better = best_ ? edits < most_edits_ : edits <= most_edits_;
    if (!is_better) return;
    best_ = candidate;
    most_edits_ = edits;
}

std::string did_you_mean(std::string_view name) { return "did you mean " + quote(name) + "?"; }

} // namespace levelcook
