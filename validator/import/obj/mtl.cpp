#include "validator/import/obj/mtl.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

std::vector<float> take_numbers(std::string_view& rest, std::size_t most) {
    std::vector<float> numbers;
    for (std::string_view ahead = rest; numbers.size() < most; rest = ahead) {
        const auto number = text::parse_float(take_word(ahead));
        if (!number) break;
        numbers.push_back(*number);
    }
    return numbers;
}

// Options come first, each with its own count of arguments; the file's name is the rest, spaces and
// all.
TextureSlot read_map(ImportContext& context, const TextFile& file, std::string_view rest) {
    TextureSlot slot;
    Uv scale{1, 1}, offset{0, 0};
    for (rest = text::trim(rest); rest.starts_with('-'); rest = text::trim(rest)) {
        const std::string_view option = take_word(rest);
        if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
            const std::vector<float> numbers = take_numbers(rest, option == "-mm" ? 2 : 3);
            if (option == "-s" || option == "-o")
                std::copy_n(numbers.begin(), std::min<std::size_t>(numbers.size(), 2),
                            (option == "-s" ? scale : offset).begin());
        } else if (take_word(rest) == "on" && option == "-clamp") {
            slot.wrap_u = slot.wrap_v = Wrap::clamp;
        }
    }
    slot.uv_transform = {scale[0], 0,        offset[0],
                         0,        scale[1], 1 - scale[1] - offset[1]}; // V runs the other way here
    if (!rest.empty())
        slot.texture = context.load_image(folder_of(file.path()),
                                          std::string(text::trim(rest, "\"")), file.at(rest));
    return slot;
}

void read_numbers(ImportContext& context, const TextFile& file, const std::string& keyword,
                  std::string_view rest, Material& m) {
    constexpr auto known =
        std::to_array<std::string_view>({"kd", "ke", "d", "tr", "ns", "pr", "pm"});
    if (std::ranges::find(known, keyword) == known.end()) return;
    const std::string_view written = text::trim(rest);
    std::vector<float> v = take_numbers(rest, 3);
    if (const std::string_view extra = take_word(rest);
        v.empty() || (v.size() < 3 && !extra.empty() && extra[0] != '#'))
        return context.out.add(Code::model_line_ignored, file.at(written),
                               "this is not a plain number or colour, so it is ignored",
                               number_help(extra));
    v.resize(3, v[0]);
    if (keyword == "kd") std::ranges::copy(v, m.base_color.begin());
    if (keyword == "ke") m.emissive = {v[0], v[1], v[2]};
    if (keyword == "d" || keyword == "tr") m.base_color[3] = keyword == "d" ? v[0] : 1 - v[0];
    if (keyword == "ns")
        m.roughness = 1 - std::sqrt(std::clamp(v[0], 0.0F, 1000.0F) / 1000); // Blender's mapping
    if (keyword == "pr") m.roughness = v[0];
    if (keyword == "pm") m.metallic = v[0];
    if (m.base_color[3] < 1) m.alpha_mode = AlphaMode::blend;
}

void read_library(ImportContext& context, const TextFile& file) {
    std::vector<ModelMaterial>& materials = context.model.materials;
    const std::size_t first = materials.size();
    for (std::string_view text = file.text(); !text.empty();) {
        std::string_view rest = take_line(text);
        const std::string keyword = fold_case(take_word(rest));
        if (keyword == "newmtl") materials.push_back({std::string(text::trim(rest))});
        if (materials.size() == first) continue;
        Material& m = materials.back().values;
        if (keyword == "map_kd")
            m.base_color_texture = read_map(context, file, rest);
        else if (keyword == "map_ke")
            m.emissive_texture = read_map(context, file, rest);
        else if (keyword == "map_bump" || keyword == "bump" || keyword == "norm")
            m.normal_texture = read_map(context, file, rest);
        else if (keyword == "map_d")
            m.alpha_mode = AlphaMode::blend;
        else
            read_numbers(context, file, keyword, rest, m);
    }
}

} // namespace

bool read_material_libraries(ImportContext& context, std::string_view names,
                             const Location& asked_at) {
    // The specification has several names between spaces, and Blender writes one name with spaces
    // in it.
    std::vector<Located> libraries{context.files.locate(context.folder(), text::trim(names, "\""))};
    if (libraries[0].is_absent() && fold_case(names).find(".mtl ") != std::string::npos) {
        libraries.clear();
        for (std::string_view name = take_word(names); !name.empty(); name = take_word(names))
            libraries.push_back(context.files.locate(context.folder(), name));
    }
    bool complete = true;
    for (const Located& library : libraries) {
        complete = complete && library.is_file();
        if (!library.is_file())
            context.files.report(library, Code::material_missing, "the material file", asked_at,
                                 context.out);
        else if (const auto file = context.files.read_text(
                     library, kMaxTextBytes, "the material file", asked_at, context.out))
            read_library(context, *file);
    }
    return complete;
}

} // namespace levelcook
