#include "validator/base/paths.hpp"

#include "validator/base/unicode.hpp"

#include <algorithm>
#include <cstddef>

namespace levelcook {

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view file_name_of(std::string_view path) {
    const std::size_t slash = path.find_last_of("/\\");
    return slash == std::string_view::npos ? path : path.substr(slash + 1);
}

std::string extension_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? "" : fold_case(name.substr(dot));
}

std::string path_in(std::string_view folder, std::string_view name) {
    std::string path(folder);
    if (!path.empty()) path += '/';
    path += name;
    return path;
}

std::string_view take_name(std::string_view& rest, std::string_view separators) {
    const std::string_view name = rest.substr(0, rest.find_first_of(separators));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    return name;
}

bool is_absolute_reference(std::string_view reference) {
    const std::size_t mark = reference.find_first_of(":/\\");
    if (mark == std::string_view::npos) return false;
    if (reference[mark] != ':') return mark == 0;

    const bool has_drive = mark == 1;
    const bool has_scheme =
        reference.substr(mark).starts_with(":/") || reference.starts_with("file:");
    return has_drive || has_scheme;
}

std::optional<std::string> follow_reference(std::string_view folder, std::string_view reference) {
    if (is_absolute_reference(reference)) return std::nullopt;
    std::string path(folder);
    while (!reference.empty()) {
        const std::string_view name = take_name(reference, "/\\");
        if (name == "..") {
            if (path.empty()) return std::nullopt;
            path.resize(folder_of(path).size());
        } else if (!name.empty() && name != ".") {
            path = path_in(path, name);
        }
    }
    return path;
}

} // namespace levelcook
