#include "cooker/project/depfile_words.hpp"

#include "cooker/hash/digest.hpp"
#include "cooker/project/places.hpp"
#include "runtime-loader/platform/files.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

// What each tool gives a meaning to, beside blanks, `#`, `$`, `:` and `%`.
constexpr std::string_view kSpecialToMake = ";=*?[|\\";
constexpr std::string_view kSpecialToNinja = ";*?|\\&'\"<>^`"; // it ends a name at any of these

bool has_any_of(std::string_view name, std::string_view letters) {
    const auto is_control = [](char letter) {
        return std::iscntrl(static_cast<unsigned char>(letter)) != 0;
    };
    return name.find_first_of(letters) != std::string_view::npos ||
           std::ranges::any_of(name, is_control);
}

std::string with_backslashes(std::string_view name, std::string_view letters) {
    std::string word;
    for (const char letter : name) {
        if (letters.find(letter) != std::string_view::npos) word += '\\';
        if (letter == '$') word += '$';
        word += letter;
    }
    return word;
}

/// A path as text. Both tools take the colon of a Windows drive as it is.
struct Spelling {
    std::string drive;
    std::string name;
};

Spelling spelling_of(const fs::path& path) {
    const std::string drive = platform::to_utf8(path.root_name());
    return {drive, platform::to_utf8(path).substr(drive.size())};
}

/// Nothing unless both tools read it.
std::optional<std::string> word_for_both(const fs::path& path) {
    const auto [drive, name] = spelling_of(path);
    const bool is_archive_member = name.ends_with(')'); // to Make
    if (name.empty() || is_archive_member || has_any_of(name, ":%")) return std::nullopt;
    if (has_any_of(name, kSpecialToMake) || has_any_of(name, kSpecialToNinja)) return std::nullopt;
    return drive + with_backslashes(name, " #");
}

/// From the working folder, if the way to that is what cannot be spelt.
std::optional<std::string> whole_or_relative(const fs::path& path) {
    if (auto word = word_for_both(path)) return word;
    return word_for_both(path.lexically_relative(resolved(".")));
}

} // namespace

std::optional<std::string> word_for_target(const fs::path& path) {
    // Make needs a backslash before a percent sign, and Ninja would take that as part of the name.
    const bool is_run_by_make = std::getenv("MAKELEVEL") != nullptr;

    const auto [drive, name] = spelling_of(path);
    if (has_any_of(name, is_run_by_make ? kSpecialToMake : kSpecialToNinja)) return std::nullopt;
    return drive + with_backslashes(name, is_run_by_make ? " #:%" : " #:");
}

std::optional<std::string> word_for_dependency(const fs::path& path, const fs::path& depfile) {
    if (auto word = whole_or_relative(path)) return word;

    // Both tools take the time of what a link leads to.
    const fs::path folder = resolved(depfile) += ".links";
    const fs::path link = folder / to_hex(digest_of(platform::to_utf8(path)));
    std::ignore = platform::create_folders(folder);
    const bool has_link = platform::is_present(link) || !platform::create_link(link, path);
    return has_link ? whole_or_relative(link) : std::nullopt;
}

} // namespace levelcook
