#include "validator/import/obj/mtl_material.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/image_merging.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/model.hpp"
#include "validator/import/obj/obj_file_names.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook::obj {

using namespace levelpack;

namespace {

constexpr float kMostShininess = 1000; // the top of the range of `Ns`, a specular exponent

/// Removes up to `most` numbers from the front of `rest`, and returns them.
std::vector<float> take_numbers(std::string_view& rest, std::size_t most) {
    std::vector<float> numbers;
    while (numbers.size() < most) {
        std::string_view ahead = rest;
        const std::optional<float> number = text::parse_float(take_word(ahead));
        if (!number) break;

        numbers.push_back(*number);
        rest = ahead;
    }
    return numbers;
}

/// Takes an option's U, V and W. What is left out stays as it is, and W has no use.
void take_uv(std::string_view& rest, Uv& uv) {
    const std::vector<float> numbers = take_numbers(rest, 3);
    std::copy_n(numbers.begin(), std::min(numbers.size(), uv.size()), uv.begin());
}

struct MapStatement {
    std::string_view file{}; ///< Spaces and all.
    Uv scale{1, 1};
    Uv offset{0, 0};
    Wrap wrap = Wrap::repeat;
    float bump_strength = 1;
    std::vector<std::string_view> lost_options{};
};

constexpr auto kMapOptions = std::to_array<std::string_view>(
    {"-s", "-o", "-t", "-mm", "-bm", "-clamp", "-blendu", "-blendv", "-boost", "-cc", "-texres",
     "-imfchan", "-type", "-colorspace"});

bool starts_with_option(std::string_view rest) {
    return std::ranges::find(kMapOptions, take_word(rest)) != kMapOptions.end();
}

void take_map_options(std::string_view& rest, MapStatement& map) {
    while (starts_with_option(rest)) {
        const std::string_view option = take_word(rest);
        if (option == "-s") {
            take_uv(rest, map.scale);
        } else if (option == "-o") {
            take_uv(rest, map.offset);
        } else if (option == "-t") { // turbulence
            const auto is_zero = [](float number) { return number == 0; };
            if (!std::ranges::all_of(take_numbers(rest, 3), is_zero))
                map.lost_options.push_back(option);
        } else if (option == "-mm") { // brightness and contrast
            if (take_numbers(rest, 2) != std::vector{0.0F, 1.0F})
                map.lost_options.push_back(option);
        } else {
            const std::string_view argument = take_word(rest); // every other option has one
            if (option == "-clamp" && argument == "on") map.wrap = Wrap::clamp;
            if (option == "-bm") map.bump_strength = text::parse_float(argument).value_or(1);
            if (option == "-imfchan" && argument != "l" && argument != "m")
                map.lost_options.push_back(option);
        }
    }
}

/// The specification has the options before the file's name, and Maya writes some after it.
MapStatement parse_map(std::string_view rest) {
    MapStatement map;
    take_map_options(rest, map);

    const std::string_view start = text::trim(rest);
    while (!text::trim(rest).empty() && !starts_with_option(rest))
        take_word(rest);
    if (start.empty()) return map;
    map.file = text::trim(std::string_view(start.begin(), rest.begin()));

    take_map_options(rest, map);
    return map;
}

/// Blender's mapping.
float roughness_of_shininess(float shininess) {
    return 1 - std::sqrt(std::clamp(shininess, 0.0F, kMostShininess) / kMostShininess);
}

/// A statement that changes the look and has no place in a `Material`, in words. Else empty.
std::string_view lost_statement(std::string_view keyword) {
    static const std::map<std::string_view, std::string_view> kLost{
        {"map_ks", "a specular map"},
        {"map_ns", "a shininess map"},
        {"map_ka", "an ambient map"},
        {"map_ps", "a sheen map"},
        {"map_tr", "a transparency map"},
        {"map_tf", "a transmission map"},
        {"map_rma", "a packed map"},
        {"map_orm", "a packed map"},
        {"disp", "a displacement map"},
        {"map_disp", "a displacement map"},
        {"decal", "a decal"},
        {"refl", "a reflection map"},
        {"map_refl", "a reflection map"},
        {"ps", "sheen"},
        {"pc", "a clear coat"},
        {"aniso", "anisotropy"}};
    const auto found = kLost.find(keyword);
    return found == kLost.end() ? "" : found->second;
}

/// The one spelling of a statement that has several.
std::string usual_keyword(std::string_view written, bool is_from_blender) {
    const std::string keyword = fold_case(written);
    if (is_from_blender && keyword == "map_ns") return "map_pr";
    if (is_from_blender && (keyword == "map_refl" || keyword == "refl")) return "map_pm";
    if (keyword == "map_bump") return "bump";
    if (keyword == "map_kn" || keyword == "map_norm") return "norm";
    return keyword == "map_opacity" ? "map_d" : keyword;
}

/// Passes over a statement that it does not know, since every exporter has its own.
class MaterialReader {
public:
    MaterialReader(ImportContext& context, const TextFile& file, std::string_view lines)
        : context_(context), file_(file), is_from_blender_(file.text().starts_with("# Blender")) {
        while (!lines.empty()) {
            const std::string_view line = text::trim(take_line(lines));
            std::string_view rest = line;
            statements_[usual_keyword(take_word(rest), is_from_blender_)] = line;
        }
    }

    int add(std::string_view name) && {
        read_colors();
        read_opacity();
        read_finish();
        read_normal_map();
        note_other_statements();
        return context_.add_material({std::string(name), material_}, std::move(losses_));
    }

private:
    void read_colors() {
        material_.base_color_texture = map("map_kd");
        material_.emissive_texture = map("map_ke");
        material_.occlusion_texture = map("map_ao");

        // A pack multiplies a colour by its map. Exporters write black, or nothing, to mean the map
        // alone.
        const auto factor = [&](std::string_view keyword, const TextureSlot& slot, Vec3 usual) {
            const std::optional<Vec3> stated = color(keyword);
            const bool is_map_alone = slot.texture >= 0 && stated.value_or(Vec3{}) == Vec3{};
            return is_map_alone ? Vec3{1, 1, 1} : stated.value_or(usual);
        };
        const auto [red, green, blue] = factor("kd", material_.base_color_texture, {1, 1, 1});
        material_.base_color = {red, green, blue, 1};
        material_.emissive = factor("ke", material_.emissive_texture, {});
    }

    // Exporters disagree on which way `Tr` runs, so the standard `d` wins.
    void read_opacity() {
        const float clearness = number("tr").value_or(0);
        const float opacity = number("d").value_or(1 - clearness);
        material_.base_color[3] = opacity;
        if (opacity < 1 || statements_.contains("map_d")) material_.alpha_mode = AlphaMode::blend;

        const TextureSlot mask = map("map_d");
        if (mask.texture < 0) return;
        if (const auto merged = with_opacity(context_, material_.base_color_texture, mask)) {
            material_.base_color_texture = *merged;
        } else {
            lose("map_d", "an opacity map that cannot be merged with its colour");
        }
    }

    void read_finish() {
        if (const auto shininess = number("ns"))
            material_.roughness = roughness_of_shininess(*shininess);
        material_.roughness = number("pr").value_or(material_.roughness);
        const float model = is_from_blender_ ? number("illum").value_or(0) : 0;
        const bool ambient_is_metalness = model == 3 || model == 6; // those that reflect
        if (ambient_is_metalness) material_.metallic = number("ka").value_or(0);
        material_.metallic = number("pm").value_or(material_.metallic);

        const TextureSlot metallic = map("map_pm");
        const TextureSlot roughness = map("map_pr");
        if (metallic.texture < 0 && roughness.texture < 0) return;

        const auto merged = metallic_roughness_of(context_, metallic, roughness);
        if (!merged) {
            lose("map_pm", "a metal map that cannot be merged");
            lose("map_pr", "a roughness map that cannot be merged");
            return;
        }
        material_.metallic_roughness_texture = *merged;
        if (metallic.texture >= 0) material_.metallic = 1;
        if (roughness.texture >= 0) material_.roughness = 1;
    }

    // By the specification `bump` is a height map, but Blender writes its normal maps there.
    void read_normal_map() {
        const std::string_view keyword = statements_.contains("norm") ? "norm" : "bump";
        const TextureSlot slot = map(keyword);
        if (slot.texture < 0) return;
        if (is_height_map(context_, slot)) {
            lose(keyword, "a grey height map, which is no normal map");
            return;
        }

        const float strength = parse_map(*argument_of(keyword)).bump_strength;
        if (strength == 0) return;
        material_.normal_texture = slot;
        material_.normal_scale = strength;
    }

    void note_other_statements() {
        const std::string_view color_file = parse_map(argument_of("map_kd").value_or("")).file;
        for (const auto& [keyword, line] : statements_) {
            const std::string_view what = lost_statement(keyword);
            if (what.empty()) continue;

            std::string_view rest = *argument_of(keyword);
            const bool repeats_the_color =
                keyword == "map_ka" && parse_map(rest).file == color_file;
            const std::string_view first_word = take_word(rest);
            const bool is_off = first_word.empty() || text::parse_float(first_word) == 0.0F;
            if (!is_off && !repeats_the_color) lose(keyword, what);
        }
    }

    void lose(std::string_view keyword, std::string_view what) {
        const auto statement = statements_.find(keyword);
        if (statement != statements_.end())
            losses_.insert(fmt::format("{} ({})", what, quote(statement->second)));
    }

    [[nodiscard]] std::optional<std::string_view> argument_of(std::string_view keyword) const {
        const auto statement = statements_.find(keyword);
        if (statement == statements_.end()) return std::nullopt;
        std::string_view rest = statement->second;
        take_word(rest);
        return rest;
    }

    TextureSlot map(std::string_view keyword) {
        TextureSlot slot;
        const std::optional<std::string_view> argument = argument_of(keyword);
        if (!argument) return slot;

        const MapStatement stated = parse_map(*argument);
        slot.wrap_u = stated.wrap;
        slot.wrap_v = stated.wrap;
        // An OBJ's V runs up the image, and a model's runs down.
        const float flipped_offset = 1 - stated.scale[1] - stated.offset[1];
        slot.uv_transform = {stated.scale[0], 0, stated.offset[0], 0, stated.scale[1],
                             flipped_offset};
        for (const std::string_view option : stated.lost_options)
            lose(keyword, fmt::format("the option {}", option));

        if (stated.file.empty()) return slot;
        const std::string_view folder = folder_of(file_.path());
        const std::string reference = reference_meant_by(context_.files, folder, stated.file);
        slot.texture = context_.load_image(folder, reference, file_.at(stated.file));
        return slot;
    }

    /// The first number stands for any that is left out. Nothing when it is absent, or after a
    /// report.
    std::optional<Vec3> color(std::string_view keyword) {
        if (!statements_.contains(keyword)) return std::nullopt;
        std::string_view rest = *argument_of(keyword);
        const std::string_view written = text::trim(rest);
        std::vector<float> numbers = take_numbers(rest, 3);

        const std::string_view next_word = take_word(rest);
        const bool line_ends = next_word.empty() || next_word.starts_with('#');
        const bool is_plain = numbers.size() == 3 || (!numbers.empty() && line_ends);
        if (!is_plain) {
            context_.out.add(Code::model_line_ignored, file_.at(written),
                             "this is not a plain number or colour, so it is ignored",
                             number_help(next_word));
            return std::nullopt;
        }

        const float first = numbers[0];
        numbers.resize(3, first);
        return Vec3{numbers[0], numbers[1], numbers[2]};
    }

    /// Where a colour is written in its place, the red.
    std::optional<float> number(std::string_view keyword) {
        const std::optional<Vec3> stated = color(keyword);
        if (!stated) return std::nullopt;
        return stated->x;
    }

    ImportContext& context_;
    const TextFile& file_;
    bool is_from_blender_; ///< Which gives some statements meanings of its own.
    std::map<std::string, std::string_view, std::less<>>
        statements_; ///< The last line of each keyword.
    Material material_;
    std::set<std::string> losses_;
};

} // namespace

int add_mtl_material(ImportContext& context, const TextFile& file, std::string_view name,
                     std::string_view statements) {
    return MaterialReader(context, file, statements).add(name);
}

} // namespace levelcook::obj
