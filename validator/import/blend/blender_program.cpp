#include "validator/import/blend/blender_program.hpp"

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/disk.hpp"
#include "validator/base/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

#ifdef _WIN32
constexpr std::string_view kProgramEnding = ".exe";
constexpr std::string_view kBetweenFolders = ";";
#else
constexpr std::string_view kProgramEnding{};
constexpr std::string_view kBetweenFolders = ":";
#endif

/// Without the quotation marks that cmd's `set` keeps.
std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return std::string(text::trim(value != nullptr ? value : "", "\" "));
}

fs::path program_in(const fs::path& folder, std::string_view name = "blender") {
    return folder / platform::from_utf8(std::string(name).append(kProgramEnding));
}

std::vector<fs::path> places_on_path(std::string_view name) {
    std::vector<fs::path> places;
    const std::string folders = variable("PATH");
    for (std::string_view rest = folders; !rest.empty();) {
        const std::string_view folder = text::trim(take_name(rest, kBetweenFolders), "\"");
        if (!folder.empty()) places.push_back(program_in(platform::from_utf8(folder), name));
    }
    return places;
}

/// Windows has a folder for each version, such as "Blender 4.2".
std::vector<fs::path> newest_first(const fs::path& foundation) {
    std::map<std::pair<int, int>, fs::path, std::greater<>> by_version;
    std::error_code absent;
    for (const platform::FolderEntry& entry : platform::entries_of(foundation, absent)) {
        const std::string name = platform::to_utf8(entry.path.filename());
        std::string_view version = std::string_view(name).substr(name.rfind(' ') + 1);
        const int major = text::parse_int(take_name(version, ".")).value_or(0);
        const int minor = text::parse_int(take_name(version, ".")).value_or(0);
        by_version[{major, minor}] = program_in(entry.path);
    }

    std::vector<fs::path> places;
    places.reserve(by_version.size());
    for (const auto& [version, program] : by_version)
        places.push_back(program);
    return places;
}

std::vector<fs::path> usual_places() {
    if (kProgramEnding.empty()) {
        return {"/Applications/Blender.app/Contents/MacOS/Blender", "/snap/bin/blender",
                "/var/lib/flatpak/exports/bin/org.blender.Blender"};
    }
    const fs::path programs = platform::from_utf8(variable("ProgramFiles"));
    const fs::path older_programs = platform::from_utf8(variable("ProgramFiles(x86)"));
    std::vector<fs::path> places = newest_first(programs / "Blender Foundation");
    places.push_back(program_in(older_programs / "Steam/steamapps/common/Blender"));
    // Without those variables, the working folder would be searched.
    std::erase_if(places, [](const fs::path& place) { return !place.is_absolute(); });
    return places;
}

std::vector<fs::path> places_to_try() {
    const std::string chosen = chosen_blender();
    if (chosen.empty()) {
        std::vector<fs::path> places = places_on_path("blender");
        std::ranges::copy(usual_places(), std::back_inserter(places));
        return places;
    }

    const fs::path given = platform::from_utf8(chosen);
    if (given.has_parent_path()) return {given, program_in("", chosen), program_in(given)};
    const bool has_ending = !kProgramEnding.empty() && extension_of(chosen) == kProgramEnding;
    return places_on_path(has_ending ? platform::to_utf8(given.stem()) : chosen);
}

std::optional<fs::path> find_blender() {
    const std::vector<fs::path> places = places_to_try();
    const auto found = std::ranges::find_if(places, platform::is_file);
    if (found == places.end()) return std::nullopt;
    return platform::absolute_path(*found);
}

} // namespace

std::string chosen_blender() { return variable("LEVELCOOK_BLENDER"); }

const std::optional<fs::path>& installed_blender() {
    static const std::optional<fs::path> program = find_blender();
    return program;
}

std::string identity_of_blender() {
    const std::optional<fs::path>& program = installed_blender();
    if (!program) return "none";
    const platform::FileStatus status = platform::status_of(*program);
    return fmt::format("{} {}", status.size, status.written_at);
}

} // namespace levelcook
