#include "validator/level/markup/mark_values.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <optional>
#include <span>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr double kFarthestMark = 1e6;  // metres, as for any coordinate
constexpr double kLongestTravel = 1e6; // seconds
constexpr double kLastMaskBit = 31;

enum class Shape : std::uint8_t { flag, word, words, bit, whole, duration, vector, path, codes };

struct KeyInfo {
    std::string_view name;
    Shape shape;
    std::string_view expected;
};

constexpr std::string_view kFlag = "true or false (or 1 or 0)";

/// In the order of `MarkKey`.
constexpr std::array<KeyInfo, kMarkKeyCount> kKeys{{
    {"lc_surface", Shape::word, "the name of a surface"},
    {"lc_mask", Shape::bit, "a bit number from 0 to 31"},
    {"lc_solid", Shape::flag, kFlag},
    {"lc_moves", Shape::flag, kFlag},
    {"lc_travel", Shape::vector, "three numbers, like [0, 0, 4]"},
    {"lc_seconds", Shape::duration, "a number of seconds, more than 0"},
    {"lc_door", Shape::flag, kFlag},
    {"lc_needs", Shape::words, "an object's name, or a list of names"},
    {"lc_ladder", Shape::flag, kFlag},
    {"lc_teleport", Shape::word, "an object's name"},
    {"lc_kill", Shape::flag, kFlag},
    {"lc_swim", Shape::flag, kFlag},
    {"lc_goal", Shape::flag, kFlag},
    {"lc_exit", Shape::word, "a level's folder, like levels/crypt"},
    {"lc_arrive", Shape::word, "the name of a spawn"},
    {"lc_spawn", Shape::word, "a tag, like default or enemy"},
    {"lc_priority", Shape::whole, "a whole number"},
    {"lc_path", Shape::path, "true, or a list of two or more points"},
    {"lc_accept", Shape::codes, "true, a finding's code, or a list of codes"},
}};

/// Each `read` is false for a value of the wrong kind.
class ValueReader {
public:
    ValueReader(const Data& data, bool is_text, MarkValue& value)
        : data_(data), is_text_(is_text && data.is_string()), value_(value) {}

    bool read(Shape shape) {
        switch (shape) {
        case Shape::flag: return read_flag();
        case Shape::word: return read_word(data_);
        case Shape::words: return read_words();
        case Shape::bit: return read_whole(0, kLastMaskBit);
        case Shape::whole: return read_whole(INT_MIN, INT_MAX);
        case Shape::duration:
            return read_number(0, kLongestTravel) && static_cast<float>(value_.number) > 0;
        case Shape::vector: return read_points() && value_.points.size() == 1;
        case Shape::path: return read_flag() || (read_points() && value_.points.size() > 1);
        case Shape::codes: return read_flag() || read_words();
        }
        return false;
    }

private:
    bool read_flag() {
        std::optional<bool> flag;
        if (is_text_) flag = text::parse_bool(text::trim(data_.text));
        if (data_.kind == Value::Kind::boolean) flag = data_.bits != 0;
        if (data_.number() == 0.0 || data_.number() == 1.0) flag = data_.number() == 1.0;
        if (flag) value_.is_on = *flag;
        return flag.has_value();
    }

    bool read_number(double least, double most) {
        std::optional<double> number = data_.number();
        if (is_text_) number = text::parse_float(text::trim(data_.text));
        if (const auto whole = text::parse_int(text::trim(data_.text)); whole && is_text_)
            number = *whole;
        value_.number = number.value_or(NAN);
        return value_.number >= least && value_.number <= most;
    }

    bool read_whole(double least, double most) {
        return read_number(least, most) && value_.number == std::trunc(value_.number);
    }

    bool read_word(const Data& item) {
        const std::string_view word = item.name().value_or("");
        if (text::trim(word).empty()) return false;
        value_.words.emplace_back(word);
        return true;
    }

    bool read_words() {
        if (!data_.is_array()) return read_word(data_);
        const auto read_item = [&](const Data& item) { return read_word(item); };
        value_.is_on = !data_.children.empty();
        return std::ranges::all_of(data_.children, read_item);
    }

    /// Blender's arrays are flat, so the points need not have brackets of their own.
    bool read_points() {
        std::vector<double> numbers;
        if (is_text_) {
            std::string plain = data_.text;
            std::ranges::replace_if(
                plain,
                [](char c) { return std::string_view("[]() ").find(c) != std::string_view::npos; },
                ',');
            for (const std::string& word : split_list(plain))
                numbers.push_back(text::parse_float(word).value_or(NAN));
        } else if (data_.is_array()) {
            for (const Data& item : data_.children) {
                const bool is_point =
                    item.is_array() && item.children.size() == 3 && numbers.size() % 3 == 0;
                for (const Data& part : is_point ? std::span(item.children) : std::span(&item, 1))
                    numbers.push_back(part.number().value_or(NAN));
            }
        }

        const auto is_in_range = [](double number) { return std::abs(number) <= kFarthestMark; };
        if (numbers.size() % 3 != 0 || !std::ranges::all_of(numbers, is_in_range)) return false;
        for (std::size_t i = 0; i < numbers.size(); i += 3)
            value_.points.push_back(Vec3d{numbers[i], numbers[i + 1], numbers[i + 2]}.as<float>());
        return true;
    }

    const Data& data_;
    bool is_text_;
    MarkValue& value_;
};

std::string help_for(const Data& data, const KeyInfo& info, const MarkOwner& owner) {
    MarkValue unused;
    const bool would_do_unquoted =
        !owner.holds_only_text && ValueReader(data, true, unused).read(info.shape);
    const bool is_a_word_for_true = fold_case(data.text) == "true" && info.shape != Shape::word;
    if (would_do_unquoted || (is_a_word_for_true && !owner.holds_only_text))
        return "it is text now: remove the quotes, or in Blender change the property's Type";
    if (info.shape == Shape::word || info.shape == Shape::words)
        return "write it as text; in Blender, set the property's Type to String";
    if (info.shape == Shape::bit)
        return "write the number of the bit, not its value: 0 for the first, 31 for the last";
    return fmt::format("change it to {}", info.expected);
}

/// False after a report.
bool read_codes(MarkValue& value, const MarkOwner& owner, Diagnostics& out) {
    std::vector<std::string_view> known;
    for (const CodeInfo& info : all_codes())
        known.push_back(info.name);

    for (const std::string& list : value.words) {
        for (const std::string& word : split_list(list)) {
            const std::optional<Code> code = find_code(word);
            if (code && info_of(*code).can_be_lowered()) {
                value.codes.push_back(*code);
                continue;
            }
            const char* fault = code ? "cannot be accepted, since it leaves no correct pack"
                                     : "is not a finding's code";
            out.add(
                Code::markup_invalid, value.where,
                fmt::format("lc_accept of {} has {}, which {}", owner.subject, quote(word), fault),
                code ? "fix its cause instead"
                     : out.suggest(word, known, "`levelcook explain` lists them"));
            return false;
        }
    }
    return value.words.empty() || !value.codes.empty();
}

void check_other_key(std::string_view key, const MarkOwner& owner, Diagnostics& out) {
    std::vector<std::string> names;
    names.reserve(kKeys.size());
    for (const KeyInfo& info : kKeys)
        names.emplace_back(info.name);

    const Location where = owner.locate(key);
    if (key == "surface" || key == "mask") {
        if (!owner.warns_of_plain_keys) return;
        const std::string ours = std::string(kMarkPrefix).append(key);
        out.add(Code::markup_unknown, where,
                fmt::format("the property {} of {} has no effect on its collision", quote(key),
                            owner.subject),
                Advice{"if it should, rename it to " + quote(ours), respell_key(where, key, ours)});
        return;
    }

    // The game's own `lcd` or `lcount` is none of our business.
    const auto is_slip = [&](const std::string& name) {
        return edit_distance(text::trim(key), name, 1) <= 1;
    };
    if (!key.starts_with(kMarkPrefix) && std::ranges::none_of(names, is_slip)) return;

    out.add(Code::markup_unknown, where,
            fmt::format("{} has the key {}, which means nothing to levelcook", owner.subject,
                        quote(key)),
            out.advise(text::trim(key), names, respelling_key(where, key),
                       {"the keys are " + quote_list(names, names.size())}));
}

} // namespace

std::vector<std::string> split_list(std::string_view list) {
    std::vector<std::string> words;
    while (!list.empty()) {
        const std::size_t end = std::min(list.find_first_of(",;"), list.size());
        const std::string_view word = text::trim(list.substr(0, end));
        if (!word.empty()) words.emplace_back(word);
        list.remove_prefix(std::min(end + 1, list.size()));
    }
    return words;
}

std::string_view name_of(MarkKey key) { return kKeys.at(static_cast<std::size_t>(key)).name; }

bool may_be_a_mark(std::string_view key) {
    const std::string_view word = text::trim(key);
    const bool starts_as_ours = word.size() > 2 && text::ascii_lower(word[1]) == 'c' &&
                                std::string_view("lLI1").find(word[0]) != std::string_view::npos;
    return starts_as_ours || key == "surface" || key == "mask";
}

std::vector<MarkValue> read_marks(const Data& keys, const MarkOwner& owner, Diagnostics& out) {
    std::vector<MarkValue> values;
    for (const Data& data : keys.children) {
        if (!may_be_a_mark(data.key)) continue;
        const auto info = std::ranges::find(kKeys, data.key, &KeyInfo::name);
        if (info == kKeys.end()) {
            check_other_key(data.key, owner, out);
            continue;
        }

        MarkValue value{.key = static_cast<MarkKey>(info - kKeys.begin()),
                        .where = owner.locate(data.key)};
        if (!ValueReader(data, owner.holds_only_text, value).read(info->shape)) {
            out.add(Code::markup_invalid, value.where,
                    fmt::format("{} of {} is {}, but it must be {}", data.key, owner.subject,
                                data.describe(), info->expected),
                    help_for(data, *info, owner));
        } else if (info->shape != Shape::codes || read_codes(value, owner, out)) {
            if (value.key == MarkKey::spawn)
                value.words = {std::string(text::trim(value.words[0]))};
            values.push_back(std::move(value));
        }
    }
    return values;
}

} // namespace levelcook
