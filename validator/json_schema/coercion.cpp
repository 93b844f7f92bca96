#include "validator/json_schema/coercion.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/paths.hpp"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

Data boolean_data(bool flag) { return {.kind = Value::Kind::boolean, .bits = flag ? 1U : 0U}; }

std::optional<Data> from_text(std::string_view written, const RuleSet& rules) {
    const std::string_view word = text::trim(written);
    if (rules.may_be("number") || rules.may_be("integer")) {
        if (const auto number = text::parse_double(word)) return Data::from(*number);
    }
    if (const auto flag = text::parse_bool(word); flag && rules.may_be("boolean"))
        return boolean_data(*flag);
    if (!rules.may_be("array")) return std::nullopt;

    Data list{.kind = Value::Kind::array};
    for (std::string_view rest = word; !rest.empty();)
        list.children.push_back(Data::from(text::trim(take_name(rest, ","))));
    return list;
}

std::optional<Data> retyped(const Data& data, const RuleSet& rules, bool holds_only_text) {
    if (data.is_string()) {
        if (!holds_only_text || rules.may_be("string")) return std::nullopt;
        return from_text(data.text, rules);
    }
    if (data.name() && !rules.may_be("object")) return Data::from(*data.name());

    const bool is_one_or_zero = data.number() == 1.0 || data.number() == 0.0;
    const bool may_be_a_number = rules.may_be("number") || rules.may_be("integer");
    if (is_one_or_zero && rules.may_be("boolean") && !may_be_a_number)
        return boolean_data(data.number() == 1.0);
    return std::nullopt;
}

void write(JsonWriter& json, const Data& data) {
    if (data.is_array()) {
        const auto array = json.array();
        for (const Data& item : data.children)
            write(json, item);
    } else if (data.kind == Value::Kind::object) {
        const auto object = json.object();
        for (const Data& member : data.children)
            write(json.key(member.key), member);
    } else if (data.is_string()) {
        json.value(data.text);
    } else if (data.kind == Value::Kind::boolean) {
        json.value(data.bits != 0);
    } else if (const auto number = data.number()) {
        // Blender's numbers are floats, and its 0.1 must not exceed a maximum of 0.1.
        const bool is_a_float =
            static_cast<float>(*number) == *number && *number != std::trunc(*number);
        if (is_a_float) {
            json.value(static_cast<float>(*number));
        } else {
            json.value(*number);
        }
    } else {
        json.null();
    }
}

} // namespace

void coerce(Data& data, const RuleSet& rules, bool holds_only_text) {
    for (std::size_t index = 0; index < data.children.size(); ++index) {
        Data& child = data.children[index];
        const RuleSet its_rules =
            data.is_array() ? rules.of_item(index) : rules.of_member(child.key);
        if (std::optional<Data> other = retyped(child, its_rules, holds_only_text)) {
            other->key = child.key;
            child = *std::move(other);
        }
        // The items of a list that was one text are no lists themselves.
        coerce(child, its_rules, holds_only_text && !data.is_array());
    }
}

std::string as_json(const Data& data) {
    JsonWriter json;
    write(json, data);
    return json.text();
}

} // namespace levelcook
