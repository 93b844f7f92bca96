#include "cooker/project/places.hpp"

#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/level/project_config.hpp"

#include <cstdlib>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

template <class Test> std::optional<fs::path> nearest_folder(fs::path folder, Test test) {
    while (!test(folder)) {
        if (folder == folder.parent_path()) return std::nullopt;
        folder = folder.parent_path();
    }
    return folder;
}

std::string path_in_repository(const std::string& shown) {
    const fs::path path = platform::normal_path(resolved(".") / platform::from_utf8(shown));
    auto top =
        nearest_folder(path, [](const fs::path& at) { return platform::is_present(at / ".git"); });

    // A checkout without Git has no .git.
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    if (!top && workspace != nullptr) top = resolved(platform::from_utf8(workspace));

    const auto inside = top ? relative_within(path, *top) : std::nullopt;
    if (!inside) return shown;
    return inside->empty() ? "." : *inside;
}

} // namespace

fs::path resolved(const fs::path& path) {
    const fs::path real = platform::real_path(path);
    const bool ends_with_slash = !real.has_filename();
    return ends_with_slash ? real.parent_path() : real;
}

std::optional<std::string> relative_within(const fs::path& path, const fs::path& base) {
    const fs::path relative = path.lexically_relative(base);
    if (relative.empty() || *relative.begin() == "..") return std::nullopt;
    return relative == "." ? "" : platform::to_utf8(relative);
}

std::string shown_path(const fs::path& path) {
    const std::string whole = platform::to_utf8(path);
    const std::string relative = platform::to_utf8(path.lexically_relative(resolved(".")));
    const bool is_shorter = !relative.empty() && relative.size() < whole.size();
    return is_shorter ? relative : whole;
}

std::string prefix_of(const fs::path& root) {
    std::string shown = shown_path(root);
    if (shown == ".") return "";
    if (!shown.ends_with('/')) shown += '/';
    return shown;
}

std::optional<fs::path> configured_root(const fs::path& folder) {
    return nearest_folder(
        folder, [](const fs::path& at) { return platform::is_present(at / kConfigName); });
}

fs::path default_root(const fs::path& folder, bool is_level) {
    return configured_root(folder).value_or(root_by_layout(folder, is_level));
}

fs::path root_by_layout(const fs::path& folder, bool is_level) {
    const auto top_folders = is_level ? std::vector{"levels"} : std::vector{"Assets", "Scenes"};
    for (const char* name : top_folders) {
        const auto top =
            nearest_folder(folder, [&](const fs::path& at) { return at.filename() == name; });
        if (top) return top->parent_path();
    }
    return folder;
}

Source level_in(const fs::path& folder, const fs::path& root) {
    const fs::path place = resolved(folder);
    const fs::path project = root.empty() ? default_root(place, true) : resolved(root);
    const auto inside = relative_within(place, project);
    if (!inside) throw UsageError("the folder lies outside --root");
    return {.root = project, .path = *inside};
}

SourceFindings from_repository(SourceFindings findings) {
    if (findings.diagnostics.empty()) return findings;

    const std::string prefix = std::exchange(findings.root_prefix, "");
    findings.source = path_in_repository(prefix + findings.source);
    for (Diagnostic& each : findings.diagnostics) {
        if (!each.where.file.empty())
            each.where.file = path_in_repository(prefix + each.where.file);
    }
    return findings;
}

} // namespace levelcook
