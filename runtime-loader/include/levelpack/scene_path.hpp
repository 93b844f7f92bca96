#pragma once

// SparkEngine's code holds paths as wide strings. Outside Windows, `std::filesystem::path` does not
// turn into one by itself, and GCC 12's throws on a letter that is not ASCII.

#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace levelpack {

template <class T>
concept WideText = std::is_convertible_v<const T&, std::wstring_view>;

/// A path that is also a `std::wstring`.
class ScenePath : public std::filesystem::path {
public:
    using path::path;
    using path::operator=;
    ScenePath() = default;
    explicit ScenePath(path other) : path(std::move(other)) {}

    [[nodiscard]] static ScenePath from_wide(std::wstring_view text);
    operator std::wstring() const;
};

/// Paths that are also a list of UTF-8 strings.
struct ScenePaths : std::vector<std::filesystem::path> {
    using vector::vector;
    using vector::operator=;

    operator std::vector<std::string>() const;
};

} // namespace levelpack
