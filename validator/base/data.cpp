#include "validator/base/data.hpp"

#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/value.hpp>

#include <fmt/format.h>

#include <bit>

namespace levelcook {

using namespace levelpack;

Data Data::from(const Json& json) {
    Data data{.kind = json.kind(), .text = std::string(json.string())};
    if (json.is_number() || json.kind() == Json::Kind::boolean) data.bits = json.bits();
    for (const Json& child : json.is_array() ? json.items() : json.members())
        data.add(child.key(), from(child));
    return data;
}

Data Data::from(double number) { return {Value::Kind::real, std::bit_cast<std::uint64_t>(number)}; }

const Data* Data::find(std::string_view name) const {
    for (const Data& child : children)
        if (child.key == name) return &child;
    return nullptr;
}

std::optional<double> Data::number() const {
    switch (kind) {
    case Value::Kind::integer: return static_cast<double>(static_cast<std::int64_t>(bits));
    case Value::Kind::big_unsigned: return static_cast<double>(bits);
    case Value::Kind::real: return std::bit_cast<double>(bits);
    default: return std::nullopt;
    }
}

std::optional<std::string_view> Data::name() const {
    if (is_string()) return text;
    const Data* pointed_at = find("name");
    const bool is_pointer = pointed_at != nullptr && pointed_at->is_string() &&
                            children.size() == 2 && find("type") != nullptr;
    if (!is_pointer) return std::nullopt;
    return pointed_at->text;
}

std::string Data::describe() const {
    if (const auto value = number()) return fmt::format("{:g}", *value);
    if (const auto words = name()) return words->empty() ? "empty" : quote(*words);
    if (kind == Value::Kind::boolean) return bits != 0 ? "true" : "false";
    if (is_array()) return "a list of " + count_of(children.size(), "item");
    return kind == Value::Kind::object ? "a group of keys" : "null";
}

} // namespace levelcook
