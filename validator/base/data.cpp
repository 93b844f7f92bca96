#include "validator/base/data.hpp"

#include "validator/base/json.hpp"

#include <levelpack/value.hpp>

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

} // namespace levelcook
