// A name is one line within a left-to-right key, so little of Unicode's algorithm applies to it.

#include "cooker/reports/picture/visual_order.hpp"

#include "validator/base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace levelcook::picture {
namespace {

constexpr std::size_t kAbsent = std::u32string_view::npos;

const utf8proc_property_t& properties_of(char32_t letter) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(letter));
}

bool runs_leftward(char32_t letter) {
    const auto direction = properties_of(letter).bidi_class;
    return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
}
bool runs_rightward(char32_t letter) {
    return properties_of(letter).bidi_class == UTF8PROC_BIDI_CLASS_L;
}
bool is_digit(char32_t letter) { return properties_of(letter).category == UTF8PROC_CATEGORY_ND; }
bool is_accent(char32_t letter) { return properties_of(letter).category == UTF8PROC_CATEGORY_MN; }

/// By a plain letter, and by which of `UTF8PROC_DECOMP_TYPE_INITIAL` and its like is wanted.
using JoinedForms = std::map<std::pair<char32_t, int>, char32_t>;

JoinedForms joined_forms() {
    constexpr char32_t kFirstArabicForm = 0xFB50;
    constexpr char32_t kLastArabicForm = 0xFEFC;
    constexpr auto kToPlainLetters =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);

    JoinedForms forms;
    for (char32_t form = kFirstArabicForm; form <= kLastArabicForm; ++form) {
        std::array<utf8proc_int32_t, 2> parts{};
        const auto count =
            utf8proc_decompose_char(static_cast<utf8proc_int32_t>(form), parts.data(), parts.size(),
                                    kToPlainLetters, nullptr);
        if (count < 1 || std::cmp_greater(count, parts.size())) continue;

        std::string plain;
        for (const utf8proc_int32_t part : std::span(parts).first(static_cast<std::size_t>(count)))
            append_letter(plain, static_cast<char32_t>(part));
        const std::u32string letters = letters_of(composed_form(plain));
        if (letters.size() == 1) forms[{letters.front(), properties_of(form).decomp_type}] = form;
    }
    return forms;
}

std::u32string joined(const std::u32string& letters) {
    static const JoinedForms forms = joined_forms();

    std::vector<std::size_t> bases;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if (!is_accent(letters[i])) bases.push_back(i);
    }
    const auto joins_the_next = [&](std::size_t base) {
        return base + 1 < bases.size() &&
               forms.contains({letters[bases[base]], UTF8PROC_DECOMP_TYPE_INITIAL}) &&
               forms.contains({letters[bases[base + 1]], UTF8PROC_DECOMP_TYPE_FINAL});
    };

    std::u32string shaped = letters;
    for (std::size_t base = 0; base < bases.size(); ++base) {
        const bool is_joined_before = base > 0 && joins_the_next(base - 1);
        const bool is_joined_after = joins_the_next(base);
        if (!is_joined_before && !is_joined_after) continue;

        int kind = UTF8PROC_DECOMP_TYPE_MEDIAL;
        if (!is_joined_before) kind = UTF8PROC_DECOMP_TYPE_INITIAL;
        if (!is_joined_after) kind = UTF8PROC_DECOMP_TYPE_FINAL;
        const auto form = forms.find({letters[bases[base]], kind});
        if (form != forms.end()) shaped[bases[base]] = form->second;
    }
    return shaped;
}

/// Arabic has no way to write a lam and the alef after it as two shapes.
std::u32string with_ligatures(const std::u32string& shaped) {
    constexpr std::u32string_view kLams = U"\uFEDF\uFEE0"; // initial, and medial
    constexpr std::u32string_view kFinalAlefs = U"\uFE82\uFE84\uFE88\uFE8E";
    constexpr char32_t kFirstLigature = 0xFEF5; // then one for each lam, alef by alef

    std::u32string result;
    for (const char32_t letter : shaped) {
        const std::size_t lam = result.empty() ? kAbsent : kLams.find(result.back());
        const std::size_t alef = kFinalAlefs.find(letter);
        if (lam == kAbsent || alef == kAbsent) {
            result += letter;
        } else {
            result.back() = static_cast<char32_t>(kFirstLigature + alef * kLams.size() + lam);
        }
    }
    return result;
}

using Place = std::u32string::iterator;

constexpr std::u32string_view kBrackets = U"()[]{}<>"; // in pairs

char32_t mirrored(char32_t letter) {
    const std::size_t bracket = kBrackets.find(letter);
    return bracket == kAbsent ? letter : kBrackets[bracket ^ 1U];
}

/// Whether a run that starts at `first` takes in the letter at `last`.
bool can_end_a_run(Place first, Place last) {
    if (runs_leftward(*last) || is_digit(*last) || is_accent(*last)) return true;
    return mirrored(*last) != *last &&
           std::count(first, last, mirrored(*last)) > std::count(first, last, *last);
}

/// Its numbers still read from the left.
void turn_round(Place first, Place end) {
    std::reverse(first, end);
    std::transform(first, end, first, mirrored);
    while (first != end) {
        const Place number = std::find_if(first, end, is_digit);
        first = std::find_if_not(number, end, is_digit);
        std::reverse(number, first);
    }
}

} // namespace

std::u32string in_visual_order(std::string_view name) {
    std::u32string letters = letters_of(composed_form(name));
    if (std::ranges::none_of(letters, runs_leftward)) return letters;

    letters = with_ligatures(joined(letters));
    auto first = std::ranges::find_if(letters, runs_leftward);
    while (first != letters.end()) {
        auto end = std::find_if(first, letters.end(), runs_rightward);
        while (!can_end_a_run(first, end - 1))
            --end;
        turn_round(first, end);
        first = std::find_if(end, letters.end(), runs_leftward);
    }
    return letters;
}

} // namespace levelcook::picture
