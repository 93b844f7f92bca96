#include "validator/scene_text/components.hpp"

#include "validator/base/text_file.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

ComponentSpec parse_row(std::string_view name, std::string_view row) {
    ComponentSpec component{name, {}};
    for (std::string_view word = take_word(row); !word.empty(); word = take_word(row)) {
        const std::size_t colon = word.find(':'), equals = std::min(word.find('='), word.size());
        const std::string_view letters = word.substr(colon + 1, equals - colon - 1);
        constexpr std::array<std::string_view, 7> kLetters{"b", "i", "f", "v2", "v3", "v4", "s"};
        const auto type = static_cast<FieldType>(
            std::ranges::find(kLetters, letters == "e" ? "i" : letters) - kLetters.begin());
        component.fields.push_back(
            {word.substr(0, colon), type, word.substr(std::min(equals + 1, word.size()))});
    }
    return component;
}

bool is_vector(std::string_view text, int size) {
    if (std::ranges::count(text, ',') != size - 1 ||
        text.find_first_of("xX") != std::string_view::npos)
        return false;
    for (int i = 0; i < size; ++i) {
        const std::string_view part = text.substr(0, text.find(','));
        if (!text::parse_float(text::trim(part))) return false;
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return true;
}

} // namespace

std::span<const ComponentSpec> all_components() {
    static const std::vector<ComponentSpec> components = [] {
        constexpr auto kRows = std::to_array<std::pair<std::string_view, std::string_view>>({
#define COMPONENT(name, fields) {name, fields},
#include "validator/scene_text/components.def"
#undef COMPONENT
        });
        std::vector<ComponentSpec> parsed;
        parsed.reserve(kRows.size());
        for (const auto& [name, fields] : kRows)
            parsed.push_back(parse_row(name, fields));
        return parsed;
    }();
    return components;
}

const ComponentSpec* find_component(std::string_view name) {
    const auto all = all_components();
    const auto found = std::ranges::find(all, name, &ComponentSpec::name);
    return found == all.end() ? nullptr : &*found;
}

bool parses_as(FieldType type, std::string_view text) {
    switch (type) {
    case FieldType::boolean: return text::parse_bool(text).has_value();
    case FieldType::integer: return text::parse_int(text).has_value();
    case FieldType::real: // as for strtof, blanks may lead but not trail
        return text::parse_float(
                   text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())))
            .has_value();
    case FieldType::vector2: return is_vector(text, 2);
    case FieldType::vector3: return is_vector(text, 3);
    case FieldType::vector4: return is_vector(text, 4);
    default: return true;
    }
}

std::string_view expectation_of(FieldType type) {
    constexpr std::array<std::string_view, 7> kWords{R"("true" or "false")",
                                                     R"(a whole number in quotes, like "-7")",
                                                     R"(a finite number in quotes, like "0.25")",
                                                     R"(two numbers in quotes, like "1,0.5")",
                                                     R"(three numbers in quotes, like "1,0.5,-2")",
                                                     R"(four numbers in quotes, like "1,1,1,0.5")",
                                                     "text in quotes"};
    return kWords.at(static_cast<std::size_t>(type));
}

std::span<const RequiredValue> strict_spawn_values() {
    static constexpr auto kValues = std::to_array<RequiredValue>({{"enabled", "true"},
                                                                  {"spawnTag", "default"},
                                                                  {"teamID", "0"},
                                                                  {"spawnRadius", "0"},
                                                                  {"respawnDelay", "0"},
                                                                  {"maxConcurrent", "-1"}});
    return kValues;
}

} // namespace levelcook
