#include "validator/import/gltf/gltf_from_blender.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/data.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

const Json& remarks_on(const Json& owner) { return owner["extensions"]["LEVELCOOK_blender"]; }

void report_not_found(const ImportContext& context, const Json& missing) {
    const std::string_view kind = missing["kind"].string();
    const std::string name = quote(missing["name"].string());
    const std::string file = quote(missing["file"].string());
    const auto add = [&](Code code, std::string message, std::string help) {
        context.out.add(code, context.whole(), std::move(message), std::move(help));
    };

    // The reader of a .blend has looked for its files itself, and knows more of why one is absent.
    const bool is_an_export = extension_of(context.model.file) != ".blend";
    if (kind == "linked") {
        add(Code::link_missing,
            fmt::format("{} is linked from {}, which no longer has it", name, file),
            "give it its old name there, or link it again");
    } else if (kind == "damaged image") {
        add(Code::texture_damaged,
            fmt::format("Blender cannot read the texture {}, so it is left out", file),
            "save the image again as a PNG or a JPEG, or fetch it again");
    } else if (is_an_export) {
        add(kind == "image" ? Code::texture_missing : Code::link_missing,
            fmt::format("Blender did not find {}, so the export lacks it", file),
            "use File > External Data > Find Missing Files, and export again");
    }
}

} // namespace

void add_blenders_remarks(const File& file, const Hierarchy& hierarchy) {
    Model& model = file.context.model;
    for (std::size_t index = 0; index < hierarchy.sources.size(); ++index) {
        const Json& remarks = remarks_on(*hierarchy.sources[index]);
        if (remarks["rendered"].flag(true)) continue;

        ModelNode& node = model.nodes[index];
        node.hidden = true;
        node.helper = remarks["cutter"].flag() ? Helper::cutter : Helper::unrendered;
    }

    for (const Json& object : remarks_on(file.root())["hidden"].items()) {
        const Json& extras = object["extras"];
        model.hidden_objects.push_back({
            .name = std::string(object["name"].string()),
            .world = translation(object["position"].vector().value_or(Vec3d{})),
            .properties = extras.is_object() ? Data::from(extras) : Data{},
            .helper = object["rendered"].flag() ? Helper::none : Helper::unrendered,
        });
    }

    for (const Json& missing : remarks_on(file.root())["missing"].items())
        report_not_found(file.context, missing);
}

} // namespace levelcook::gltf
