#include "validator/scene_text/entity.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <cassert>

namespace levelcook {

using namespace levelpack;

std::optional<std::size_t> Component::find_field(std::string_view name) const {
    assert(fields.size() == spec->fields.size());
    for (std::size_t index = 0; index < spec->fields.size(); ++index) {
        if (spec->fields[index].name == name) return index;
    }
    return std::nullopt;
}

std::size_t Component::index_of(std::string_view name) const {
    const std::optional<std::size_t> index = find_field(name);
    assert(index.has_value());
    return index.value();
}

float Component::number(std::string_view name) const {
    const std::string_view written = text::trim((*this)[name].text);
    return text::parse_float(written).value_or(0);
}

Vec3 Component::vector(std::string_view name) const {
    const std::string_view written = text::trim((*this)[name].text);
    return text::parse_vec3(written).value_or(Vec3{});
}

const Component* Entity::find(std::string_view type) const {
    for (const Component& component : components) {
        if (component.spec->name == type) return &component;
    }
    return nullptr;
}

std::string Entity::label(const JsonDocument& json) const {
    if (!name.empty()) return quote(name);
    return fmt::format("the unnamed entity on line {}", json.at(*source).line);
}

const Json& Entity::anchor() const {
    const Json& written_name = (*source)["name"];
    return written_name ? written_name : *source;
}

} // namespace levelcook
