#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/project/choices.hpp"
#include "cooker/project/places.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

auto lists_of_props(const Choices& choices) {
    return std::array{std::pair{"assets", &choices.assets}, std::pair{"models", &choices.models}};
}

auto lists_of_names(const Choices& choices) {
    return std::array{std::pair{"surfaces", &choices.surfaces}, std::pair{"zones", &choices.zones},
                      std::pair{"objects", &choices.objects},
                      std::pair{"spawn_tags", &choices.spawn_tags},
                      std::pair{"levels", &choices.levels}};
}

void write_choices(JsonWriter& json, const Source& level, const Choices& choices) {
    json.member("root", platform::to_utf8(level.root));
    json.member("source", level.label());
    json.member("collider_prefix", choices.collider_prefix);
    for (const auto& [key, props] : lists_of_props(choices)) {
        const auto list = json.array(key);
        for (const PropChoice& prop : *props) {
            const auto entry = json.object();
            json.member("name", prop.name).member("path", prop.path).member("scale", prop.scale);
        }
    }
    for (const auto& [key, names] : lists_of_names(choices)) {
        const auto list = json.array(key);
        for (const std::string& name : *names)
            json.value(name);
    }
}

void print_choices(const Choices& choices) {
    const auto print_line = [](std::string_view key, const std::vector<std::string>& names) {
        const std::string list = names.empty() ? "none" : quote_list(names, names.size());
        print(fmt::format("{:<11}{}\n", key, text::printable(list)));
    };
    for (const auto& [key, props] : lists_of_props(choices)) {
        std::vector<std::string> names;
        for (const PropChoice& prop : *props)
            names.push_back(prop.name);
        print_line(key, names);
    }
    for (const auto& [key, names] : lists_of_names(choices))
        print_line(key, *names);
}

} // namespace

int run_choices(const std::filesystem::path& folder, const std::filesystem::path& root,
                const Output& output) {
    const Source level = level_in(folder, root);
    if (!platform::is_folder(folder)) {
        return output.fail(Code::source_not_found,
                           quote(platform::to_utf8(folder)) + " is not a folder",
                           "name a level's folder");
    }

    const Choices choices = choices_for(level);
    if (output.format == Format::json) {
        print_json([&](JsonWriter& json) { write_choices(json, level, choices); });
    } else {
        print_choices(choices);
    }
    return kSuccess;
}

} // namespace levelcook
