#include "validator/import/obj/mtl.hpp"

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
#include "validator/import/import_context.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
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

struct MapOptions {
    Uv scale{1, 1};
    Uv offset{0, 0};
    Wrap wrap = Wrap::repeat;
};

/// Removes the options from the front of a map statement. What is left is the file's name, spaces
/// and all.
MapOptions take_map_options(std::string_view& rest) {
    MapOptions options;
    rest = text::trim(rest);
    while (rest.starts_with('-')) {
        const std::string_view option = take_word(rest);
        if (option == "-s") {
            take_uv(rest, options.scale);
        } else if (option == "-o") {
            take_uv(rest, options.offset);
        } else if (option == "-t") {
            take_numbers(rest, 3); // turbulence, which is not carried
        } else if (option == "-mm") {
            take_numbers(rest, 2); // brightness and contrast, likewise
        } else {
            const std::string_view argument = take_word(rest); // every other option has one
            if (option == "-clamp" && argument == "on") options.wrap = Wrap::clamp;
        }
        rest = text::trim(rest);
    }
    return options;
}

/// Blender's mapping.
float roughness_of_shininess(float shininess) {
    return 1 - std::sqrt(std::clamp(shininess, 0.0F, kMostShininess) / kMostShininess);
}

void set_opacity(Material& material, float opacity) {
    material.base_color[3] = opacity;
    if (opacity < 1) material.alpha_mode = AlphaMode::blend;
}

class LibraryReader {
public:
    LibraryReader(ImportContext& context, const TextFile& file) : context_(context), file_(file) {}

    void read() {
        std::vector<ModelMaterial>& materials = context_.model.materials;
        bool is_in_material = false;
        std::string_view lines = file_.text();
        while (!lines.empty()) {
            std::string_view rest = take_line(lines);
            const std::string keyword = fold_case(take_word(rest));
            if (keyword == "newmtl") {
                materials.push_back({.name = std::string(text::trim(rest))});
                is_in_material = true;
            } else if (is_in_material) {
                read_statement(keyword, rest, materials.back().values);
            }
        }
    }

private:
    /// Passes over a statement that it does not know, since every exporter has its own.
    void read_statement(std::string_view keyword, std::string_view rest, Material& material) {
        if (keyword == "map_kd") {
            material.base_color_texture = read_map(rest);
        } else if (keyword == "map_ke") {
            material.emissive_texture = read_map(rest);
        } else if (keyword == "map_bump" || keyword == "bump" || keyword == "norm") {
            material.normal_texture = read_map(rest);
        } else if (keyword == "map_d") {
            material.alpha_mode = AlphaMode::blend;
        } else if (keyword == "kd") {
            if (const auto color = read_color(rest))
                material.base_color = {color->x, color->y, color->z, material.base_color[3]};
        } else if (keyword == "ke") {
            if (const auto color = read_color(rest)) material.emissive = *color;
        } else if (keyword == "d") {
            if (const auto opacity = read_number(rest)) set_opacity(material, *opacity);
        } else if (keyword == "tr") {
            if (const auto clearness = read_number(rest)) set_opacity(material, 1 - *clearness);
        } else if (keyword == "ns") {
            if (const auto shininess = read_number(rest))
                material.roughness = roughness_of_shininess(*shininess);
        } else if (keyword == "pr") {
            if (const auto roughness = read_number(rest)) material.roughness = *roughness;
        } else if (keyword == "pm") {
            if (const auto metallic = read_number(rest)) material.metallic = *metallic;
        }
    }

    TextureSlot read_map(std::string_view rest) {
        const auto [scale, offset, wrap] = take_map_options(rest);

        TextureSlot slot;
        slot.wrap_u = wrap;
        slot.wrap_v = wrap;
        // An OBJ's V runs up the image, and a model's runs down.
        const float flipped_offset = 1 - scale[1] - offset[1];
        slot.uv_transform = {scale[0], 0, offset[0], 0, scale[1], flipped_offset};

        if (!rest.empty()) {
            const std::string reference(text::trim(rest, "\""));
            slot.texture = context_.load_image(folder_of(file_.path()), reference, file_.at(rest));
        }
        return slot;
    }

    /// The first number stands for any that is left out. Nothing after a report.
    std::optional<Vec3> read_color(std::string_view rest) {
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

    /// Where a colour is written in its place, the red. Nothing after a report.
    std::optional<float> read_number(std::string_view rest) {
        const std::optional<Vec3> color = read_color(rest);
        if (!color) return std::nullopt;
        return color->x;
    }

    ImportContext& context_;
    const TextFile& file_;
};

/// The specification has several names between spaces, and Blender writes one name with spaces in
/// it.
std::vector<Located> locate_libraries(ImportContext& context, std::string_view names) {
    const Located as_one_name = context.files.locate(context.folder(), text::trim(names, "\""));
    const bool looks_like_list = fold_case(names).find(".mtl ") != std::string::npos;
    if (!as_one_name.is_absent() || !looks_like_list) return {as_one_name};

    std::vector<Located> libraries;
    for (std::string_view name = take_word(names); !name.empty(); name = take_word(names))
        libraries.push_back(context.files.locate(context.folder(), name));
    return libraries;
}

} // namespace

bool read_material_libraries(ImportContext& context, std::string_view names,
                             const Location& asked_at) {
    constexpr std::string_view kRole = "the material file";
    bool found_all = true;
    for (const Located& library : locate_libraries(context, names)) {
        if (!library.is_file()) {
            context.files.report(library, Code::material_missing, kRole, asked_at, context.out);
            found_all = false;
            continue;
        }

        const std::optional<TextFile> file =
            context.files.read_text(library, kMaxTextBytes, kRole, asked_at, context.out);
        if (file) LibraryReader(context, *file).read();
    }
    return found_all;
}

} // namespace levelcook::obj
