#include "runtime-loader/platform/files.hpp"

#include <levelpack/scene_path.hpp>

#include <string>
#include <type_traits>
#include <vector>

namespace levelpack {
namespace {

/// A wide string is UTF-16 on Windows, and UTF-32 elsewhere.
using WideUnit = std::conditional_t<sizeof(wchar_t) == sizeof(char16_t), char16_t, char32_t>;

} // namespace

ScenePath ScenePath::from_wide(std::wstring_view text) {
    return ScenePath(path(std::basic_string<WideUnit>(text.begin(), text.end())));
}

ScenePath::operator std::wstring() const {
    const std::basic_string<WideUnit> units = string<WideUnit>();
    return {units.begin(), units.end()};
}

ScenePaths::operator std::vector<std::string>() const {
    std::vector<std::string> names;
    names.reserve(size());
    for (const std::filesystem::path& each : *this)
        names.push_back(platform::to_utf8(each));
    return names;
}

} // namespace levelpack
