#include "validator/level/markup/model_markup.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

namespace levelcook {

void read_own_marks(const Model& model, std::size_t node, bool is_collider, Markup& markup,
                    Diagnostics& out) {
    const ModelNode& object = model.nodes[node];
    if (object.mesh >= 0) {
        const ModelMesh& mesh = model.meshes[static_cast<std::size_t>(object.mesh)];
        for (const std::string& key : mesh.property_names) {
            if (!key.starts_with(kMarkPrefix) || object.properties.find(key) != nullptr) continue;
            out.add(Code::markup_ignored, model.at(object),
                    fmt::format("{} is on the data of {}, where it has no effect", quote(key),
                                quote(model.nodes[model.nearest_named(node)].name)),
                    "add it in the Object tab, and not in the Object Data tab");
        }
    }
    if (!may_hold_marks(object.properties)) return;

    const MarkOwner owner{.subject = quote(model.nodes[model.nearest_named(node)].name),
                          .locate = [&](std::string_view /*key*/) { return model.at(object); },
                          .warns_of_plain_keys = is_collider};
    markup.give(static_cast<int>(node), markup.read(object.properties, owner, out));
}

std::vector<const MarkValue*> read_material_surfaces(const Model& model, Markup& markup,
                                                     Diagnostics& out) {
    std::vector<const MarkValue*> surfaces(model.materials.size());
    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        const ModelMaterial& material = model.materials[index];
        if (!may_hold_marks(material.properties)) continue;

        const Location where = Location{.file = model.file}.about(material.name);
        const MarkOwner owner{.subject = "the material " + quote(material.name),
                              .locate = [&](std::string_view /*key*/) { return Location(where); }};
        for (const MarkValue& value : markup.read(material.properties, owner, out)) {
            if (value.key == MarkKey::surface) {
                surfaces[index] = &value;
                continue;
            }
            out.add(Code::markup_ignored, where,
                    fmt::format("{} of {} has no effect", name_of(value.key), owner.subject),
                    "put it on the object; a material takes only lc_surface");
        }
    }
    return surfaces;
}

const MarkValue* find_upward(const Markup& markup, const Model& model, std::size_t node,
                             MarkKey key, std::optional<std::size_t> last) {
    if (markup.empty()) return nullptr;
    for (;; node = static_cast<std::size_t>(model.nodes[node].parent)) {
        if (const MarkValue* value = markup.find(static_cast<int>(node), key)) return value;
        if (node == last || model.nodes[node].parent < 0) return nullptr;
    }
}

std::optional<bool> marked_solidity(const Markup& markup, const Model& model, std::size_t node) {
    if (markup.empty()) return std::nullopt;
    for (;;) {
        if (const MarkValue* value = markup.find(static_cast<int>(node), MarkKey::solid))
            return value->is_on;
        if (model.nodes[node].parent < 0) return std::nullopt;

        // A torch on a solid wall is not solid for that. A mesh without a name is part of the wall.
        const bool is_own_object = !model.nodes[node].name.empty();
        node = static_cast<std::size_t>(model.nodes[node].parent);
        if (is_own_object && model.nodes[node].mesh >= 0) return std::nullopt;
    }
}

} // namespace levelcook
