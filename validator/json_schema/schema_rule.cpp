#include "validator/json_schema/schema_rule.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace levelcook::schema_rule {
namespace {

bool is_of_type(const Json& value, std::string_view type) {
    if (type == "object") return value.is_object();
    if (type == "array") return value.is_array();
    if (type == "string") return value.is_string();
    if (type == "number") return value.is_number();
    if (type == "integer") return value.is_whole();
    if (type == "boolean") return value.kind() == Json::Kind::boolean;
    return type == "null" && value.kind() == Json::Kind::null;
}

std::string number_expectation(const Json& rule, std::string noun) {
    const Json& minimum = rule["minimum"];
    const Json& maximum = rule["maximum"];
    if (minimum && maximum) {
        noun += fmt::format(" from {} to {}", rounded(minimum.number()), rounded(maximum.number()));
    } else if (minimum || maximum) {
        noun += minimum ? fmt::format(", {} or more", minimum.number())
                        : fmt::format(", {} or less", maximum.number());
    }
    if (const Json& limit = rule["exclusiveMinimum"])
        noun += fmt::format(", above {}", limit.number());
    if (const Json& limit = rule["exclusiveMaximum"])
        noun += fmt::format(", below {}", limit.number());
    if (const Json& step = rule["multipleOf"])
        noun += fmt::format(", in steps of {}", step.number());
    return noun;
}

/// Such as " of 2 to 4 items".
std::string size_expectation(const Json& least, const Json& most, std::string_view unit) {
    if (!least && !most) return "";
    const std::string limit =
        count_of(static_cast<std::size_t>((most ? most : least).integer()), unit);
    if (!least || !most) return (most ? " of at most " : " of at least ") + limit;
    if (least.integer() == most.integer()) return " of " + limit;
    return fmt::format(" of {} to {}", least.integer(), limit);
}

std::string text_expectation(const Json& rule) {
    const bool only_not_empty = rule["minLength"].integer() == 1 && !rule["maxLength"];
    std::string words = "text in double quotes";
    words += only_not_empty ? ", and not empty"
                            : size_expectation(rule["minLength"], rule["maxLength"], "letter");
    if (const Json& pattern = rule["pattern"]) words += " that matches " + quote(pattern.string());
    return words;
}

std::string expectation_of_type(const Json& rule, std::string_view type) {
    if (type == "object") return "an object, in { }";
    if (type == "boolean") return "true or false";
    if (type == "null") return "null";
    if (type == "string") return text_expectation(rule);
    if (type != "array")
        return number_expectation(rule, type == "integer" ? "a whole number" : "a number");

    const std::string size = size_expectation(rule["minItems"], rule["maxItems"], "item");
    return fmt::format("a list{}, in [ ]{}", size,
                       rule["uniqueItems"].flag() ? ", with nothing twice" : "");
}

std::string scalar_in_words(const Json& value) {
    if (value.is_string()) return std::string(value.string());
    if (value.is_number()) return fmt::format("{}", value.number());
    if (value.kind() == Json::Kind::boolean) return value.flag() ? "true" : "false";
    return value.kind() == Json::Kind::null ? "null" : "...";
}

/// As RFC 6901 asks, within a URI.
std::string unescaped_step(std::string_view step) {
    std::string plain;
    while (!step.empty()) {
        const bool is_escape = step.starts_with("~0") || step.starts_with("~1");
        const bool is_space = step.starts_with("%20");
        if (is_escape) plain += step[1] == '0' ? '~' : '/';
        if (!is_escape) plain += is_space ? ' ' : step[0];
        step.remove_prefix(is_space ? 3 : 1 + std::size_t{is_escape});
    }
    return plain;
}

} // namespace

const Json& resolve(const Json& rule, const Json& schema) {
    static constexpr Json kAbsent;
    std::string_view rest = rule["$ref"].string();
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a rule lives in its schema
    if (!rule["$ref"].is_string()) return rule;
    if (take_name(rest, "/") != "#") return kAbsent;

    const Json* at = &schema;
    while (!rest.empty()) {
        const std::string step = unescaped_step(take_name(rest, "/"));
        const auto index = static_cast<std::size_t>(levelpack::text::parse_int(step).value_or(-1));
        at = index < at->items().size() ? &at->items()[index] : &(*at)[step];
    }
    return *at;
}

bool names_type(const Json& rule, std::string_view type) {
    const auto is_it = [&](const Json& choice) { return choice.string() == type; };
    return is_it(rule["type"]) || std::ranges::any_of(rule["type"].items(), is_it);
}

bool allows_type_of(const Json& rule, const Json& value) {
    const Json& type = rule["type"];
    if (!type) return true;
    if (!type.is_array()) return is_of_type(value, type.string());

    const auto fits = [&](const Json& choice) { return is_of_type(value, choice.string()); };
    return std::ranges::any_of(type.items(), fits);
}

bool allows_length_of(const Json& rule, const Json& value) {
    if (!value.is_array()) return true;
    const std::int64_t length = std::ssize(value.items());
    return length >= rule["minItems"].integer(0) && length <= rule["maxItems"].integer(INT64_MAX);
}

bool requires_key(const Json& rule, std::string_view key) {
    const auto is_key = [&](const Json& required) { return required.string() == key; };
    return std::ranges::any_of(rule["required"].items(), is_key);
}

std::vector<std::string> choices(const Json& rule) {
    std::vector<std::string> texts;
    for (const Json& choice : rule["enum"].items())
        texts.push_back(scalar_in_words(choice));
    if (const Json& only = rule["const"]) texts.push_back(scalar_in_words(only));
    return texts;
}

std::string expectation(const Json& rule) {
    if (const Json& words = rule["x-expected"]) return std::string(words.string());

    const std::vector<std::string> allowed = choices(rule);
    if (!allowed.empty()) return quote_list(allowed, allowed.size(), "or");

    const Json& type = rule["type"];
    if (!type.is_array()) return expectation_of_type(rule, type.string());

    std::string words;
    for (const Json& choice : type.items())
        words += (words.empty() ? "" : "; or ") + expectation_of_type(rule, choice.string());
    return words;
}

} // namespace levelcook::schema_rule
