#include "validator/base/fix.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"

#include <fmt/format.h>

#include <utility>

namespace levelcook {
namespace {

std::optional<Fix> respell(const Location& where, std::string_view key, std::string_view to,
                           Fix::Kind in_json, Fix::Kind in_model) {
    Fix fix{.file = where.file, .to = std::string(to)};
    if (is_settings_file(where.file) && !where.pointer.empty()) {
        fix.kind = in_json;
        fix.pointer = where.pointer;
    } else if (where.line == 0 && !where.node.empty()) {
        fix.kind = in_model;
        fix.objects = {where.node};
        fix.property = key;
    } else {
        return std::nullopt;
    }
    return fix;
}

} // namespace

std::string_view name_of(Fix::Kind kind) {
    switch (kind) {
    case Fix::Kind::rename_objects: return "rename-objects";
    case Fix::Kind::rename_property: return "rename-property";
    case Fix::Kind::set_property: return "set-property";
    case Fix::Kind::rename_key: return "rename-key";
    case Fix::Kind::set_text: return "set-text";
    case Fix::Kind::add_entry: return "add-entry";
    }
    return {};
}

Fix rename_objects(std::string_view model, std::vector<std::string> objects, std::string_view to) {
    return {.kind = Fix::Kind::rename_objects,
            .file = std::string(model),
            .objects = std::move(objects),
            .to = std::string(to)};
}

Fix add_entry(std::string_view file, std::string_view section, std::string_view name) {
    return {.kind = Fix::Kind::add_entry,
            .file = std::string(file),
            .pointer = fmt::format("/{}/{}", section, escaped_for_pointer(name))};
}

std::optional<Fix> respell_key(const Location& where, std::string_view key, std::string_view to) {
    return respell(where, key, to, Fix::Kind::rename_key, Fix::Kind::rename_property);
}

std::optional<Fix> respell_value(const Location& where, std::string_view key, std::string_view to) {
    return respell(where, key, to, Fix::Kind::set_text, Fix::Kind::set_property);
}

} // namespace levelcook
