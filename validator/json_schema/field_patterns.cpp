#include "validator/json_schema/field_patterns.hpp"

#include "validator/scene_text/field_types.hpp"

#include <fmt/format.h>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace levelcook {
namespace {

constexpr std::string_view kBlanksPattern = R"([ \t\r\n]*)";
constexpr std::string_view kTruePattern = "true|1|yes";
constexpr std::string_view kFalsePattern = "false|0|no";

/// One or more of `digit`, with at most one point among them.
std::string mantissa_pattern(std::string_view digit) {
    return fmt::format("({0}+([.]{0}*)?|[.]{0}+)", digit);
}

std::string decimal_pattern(std::string_view digit) {
    return fmt::format("{}([eE][-+]?[0-9]+)?", mantissa_pattern(digit));
}

std::string hexadecimal_pattern(std::string_view digit) {
    return fmt::format("0[xX]{}([pP][-+]?[0-9]+)?", mantissa_pattern(digit));
}

std::string real_pattern(std::string_view decimal_digit, std::string_view hexadecimal_digit) {
    return fmt::format("^{}[-+]?({}|{})$", kBlanksPattern, decimal_pattern(decimal_digit),
                       hexadecimal_pattern(hexadecimal_digit));
}

std::string vector_pattern(int size) {
    const std::string part =
        fmt::format("{0}[-+]?{1}{0}", kBlanksPattern, decimal_pattern("[0-9]"));
    return fmt::format("^{0}(,{0}){{{1}}}$", part, size - 1);
}

/// The whole numbers from 0 to `largest`. Any other than `largest` itself has fewer digits, or
/// starts as `largest` does and then has a lower digit.
std::string up_to_pattern(std::int64_t largest) {
    const std::string digits = std::to_string(largest);
    assert(digits.size() > 1);

    std::string choices = fmt::format("[0-9]{{1,{}}}", digits.size() - 1);
    for (std::size_t at = 0; at < digits.size(); ++at) {
        if (digits[at] == '0') continue;
        const int lower_digit = digits[at] - '0' - 1;
        const std::size_t remaining = digits.size() - at - 1;
        choices += fmt::format("|{}[0-{}]", digits.substr(0, at), lower_digit);
        if (remaining > 0) choices += fmt::format("[0-9]{{{}}}", remaining);
    }
    return fmt::format("({}|{})", choices, digits);
}

std::string integer_pattern() {
    constexpr std::int64_t kLargest = std::numeric_limits<int>::max();
    return fmt::format("^(-?0*{}|-0*{})$", up_to_pattern(kLargest), kLargest + 1);
}

} // namespace

std::string pattern_of_type(FieldType type) {
    assert(type != FieldType::string);
    switch (type) {
    case FieldType::boolean: return fmt::format("^({}|{})$", kTruePattern, kFalsePattern);
    case FieldType::integer: return integer_pattern();
    case FieldType::real: return real_pattern("[0-9]", "[0-9a-fA-F]");
    default: return vector_pattern(real_count_of(type));
    }
}

std::string pattern_of_value(FieldType type, std::string_view value) {
    switch (type) {
    case FieldType::boolean:
        return fmt::format("^({})$", value == "true" ? kTruePattern : kFalsePattern);
    case FieldType::integer:
        if (value == "0") return "^-?0+$";
        assert(value.starts_with('-'));
        return fmt::format("^-0*{}$", value.substr(1));
    case FieldType::real:
        // Only zero has so few spellings that a pattern can hold them.
        assert(value == "0");
        return real_pattern("0", "0");
    default: return fmt::format("^{}$", value);
    }
}

} // namespace levelcook
