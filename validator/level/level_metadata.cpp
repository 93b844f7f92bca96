#include "validator/level/level_metadata.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/unicode.hpp"
#include "validator/json_schema/built_in.hpp"
#include "validator/json_schema/schema.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <utility>

namespace levelcook {

using namespace levelpack;

NamedEntries::NamedEntries(const Json& section) : section_(section), names_(section.keys()) {
    for (const Json& entry : section.members()) {
        by_name_[entry.key()] = &entry;
        by_composed_form_[composed_form(entry.key())] = entry.key();
    }
}

std::string_view NamedEntries::spelling_of(std::string_view name) const {
    if (by_name_.empty() || has(name)) return name;
    const auto found = by_composed_form_.find(composed_form(name));
    return found == by_composed_form_.end() ? name : found->second;
}

const Json& NamedEntries::operator[](std::string_view name) const {
    static constexpr Json kAbsent;
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? kAbsent : *found->second;
}

LevelMetadata::LevelMetadata(std::shared_ptr<const JsonDocument> parsed)
    : document(std::move(parsed)), root(document->root()),
      collider_prefix(root["collision"]["node_prefix"].string()),
      visible_collides(root["collision"]["use_visible"].flag()),
      collision_surfaces(root["collision_surfaces"]), surface_types(root["surface_types"]),
      assets(root["assets"]), objects(root["objects"]), object_types(root["object_types"]),
      zones(root["zones"]) {
    if (collider_prefix.empty()) collider_prefix = kUsualPrefix;
}

const Json& LevelMetadata::surface_entry(std::string_view collider) const {
    if (const Json& own = collision_surfaces[collider]) return own;
    return collision_surfaces[text::base_name(collider)];
}

std::string_view LevelMetadata::surface_of(const Json& entry) const {
    return surface_types.spelling_of(entry["surface"].string(kDefaultSurface));
}

std::uint32_t LevelMetadata::mask_of(const Json& entry) const {
    // The metadata gives the number of one bit.
    constexpr std::int64_t kUsualBit = 1;
    constexpr std::int64_t kLastBit = 31;
    const std::int64_t level_bit = root["collision"]["mask"].integer(kUsualBit);
    const std::int64_t bit = entry["mask"].integer(level_bit);

    // The schema has reported a number out of range, which must still make a defined shift.
    return 1U << (bit & kLastBit);
}

std::optional<LevelMetadata> read_level_metadata(const ReadContext& context,
                                                 const std::string& folder) {
    const Located file = context.files.locate(folder, kMetadataName);
    const Location itself{.file = file.path};
    if (file.is_absent()) {
        context.out.add(Code::source_not_found, itself, "this level has no level_metadata.json",
                        "run `levelcook init` on its folder to write one");
        return std::nullopt;
    }

    auto text = context.files.read_text(file, kMaxTextBytes, "the metadata", itself, context.out);
    if (!text) return std::nullopt;

    auto document = JsonDocument::parse(*std::move(text), context.out);
    if (!document) return std::nullopt;

    if (context.config) document->inherit(context.config, kInheritedSections);
    check_schema(*document, BuiltInSchema::level_metadata, context.out);
    if (!document->root().is_object()) return std::nullopt;
    return LevelMetadata(std::move(document));
}

Matrix heading_of(const Json& entry) {
    constexpr int kUpAxis = 2; // Z
    return turning(kUpAxis, entry["heading"].number());
}

PropScale scale_of(const Json& entry) {
    return {.factors = entry["scale"].vector().value_or(Vec3d{1, 1, 1}),
            .inherits = entry["use_placeholder_scale"].flag()};
}

} // namespace levelcook
