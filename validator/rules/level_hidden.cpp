// Objects that were hidden in Blender's viewport, perhaps only to see past them.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"
#include "validator/level/unrendered.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace levelcook {

namespace {

void check_hidden(const Model& model, const LevelMetadata& metadata,
                  std::initializer_list<std::string_view> collider_prefixes, Diagnostics& out) {
    constexpr const char* kHowToShow =
        "show it again (Alt+H, or the eye or the screen in the Outliner)";

    std::vector<std::string> rendered;
    Location first_rendered;
    for (const ModelNode& object : model.hidden_objects) {
        if (is_meant_for_the_game(object, metadata, collider_prefixes)) {
            out.add(Code::marker_hidden, model.at(object),
                    quote(object.name) + " is hidden in the viewport, so it is not in the level",
                    fmt::format("{}; or, if that is meant, exclude its collection", kHowToShow));
        } else if (object.helper == Helper::none) {
            if (rendered.empty()) first_rendered = model.at(object);
            rendered.push_back(object.name);
        }
    }
    if (rendered.empty()) return;

    out.add(Code::object_hidden, first_rendered,
            fmt::format("{} {} hidden in the viewport, and so not in the level",
                        quote_list(rendered), rendered.size() == 1 ? "is" : "are"),
            fmt::format("{}; or, if that is meant, disable it in renders too", kHowToShow));
}

} // namespace

void check_level_hidden(const LevelSource& level, const AssembledLevel& assembled,
                        Diagnostics& out) {
    const LevelMetadata& metadata = level.metadata;
    check_hidden(*level.model, metadata, {metadata.collider_prefix}, out);
    for (const LevelModel& prop : assembled.prop_models)
        check_hidden(*prop.model, metadata, {metadata.collider_prefix, kUsualPrefix}, out);
}

} // namespace levelcook
