#include "cooker/project/discovery.hpp"

#include "validator/level/project_config.hpp"
#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

bool is_present(const fs::path& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

// In any case of letters, so that a misspelt name is reported rather than passed over.
bool is_level_file(const fs::path& file) {
    const std::string name = fold_case(platform::to_utf8(file.filename()));
    return name == kMetadataName || std::ranges::find(kModelNames, name) != kModelNames.end();
}

template <class Test> std::optional<fs::path> nearest(fs::path folder, Test test) {
    for (; !test(folder); folder = folder.parent_path())
        if (folder == folder.parent_path()) return std::nullopt;
    return folder;
}

std::optional<fs::path> configured_root(const fs::path& folder) {
    return nearest(folder, [](const fs::path& at) { return is_present(at / kConfigName); });
}

class Finder {
public:
    Finder(const fs::path& root, const fs::path& output)
        : root_(root.empty() ? root : resolved(root)),
          output_(output.empty() ? output : resolved(output)) {}

    void take(const fs::path& given) {
        std::error_code error;
        const std::string name = quote(platform::to_utf8(given));
        if (!is_present(given)) return complain(given, name + " does not exist", "check the path");
        if (fs::is_directory(given, error) && given.extension() != ".sparkscene") {
            const std::size_t before = taken_;
            search(resolved(given), true);
            if (taken_ == before)
                complain(given, name + " holds no level or scene",
                         "a level is a folder with a level_metadata.json, which `levelcook init` "
                         "writes; a scene is a "
                         ".sparkscene, .scene or node .json");
            return;
        }
        // The file's own name is kept, even if it is a link: the fps profile must see that.
        const fs::path file = resolved(fs::absolute(given).parent_path()) / given.filename();
        const std::string extension = extension_of(platform::to_utf8(file));
        const bool is_model = extension == ".glb" || extension == ".gltf" || extension == ".obj" ||
                              extension == ".bam";
        if (is_level_file(file) || (is_model && is_present(file.parent_path() / kMetadataName)))
            add(file.parent_path(), true);
        else if (file.filename() == kConfigName)
            take(file.parent_path());
        else if (extension == ".sparkscene" || extension == ".scene" || extension == ".json")
            add(file, false);
        else
            complain(given, name + " is not a level or a scene",
                     "give a level's folder, its level_metadata.json or level_model, a scene file, "
                     "or a folder to search");
    }

    Discovery finish() {
        std::ranges::sort(found_.sources);
        found_.sources.erase(std::unique(found_.sources.begin(), found_.sources.end()),
                             found_.sources.end());
        return std::move(found_);
    }

private:
    void complain(const fs::path& path, std::string message, std::string help,
                  Code code = Code::source_not_found) {
        found_.problems.push_back(
            {platform::to_utf8(path), "", {{code, {}, std::move(message), std::move(help)}}});
        ++taken_;
    }

    const ProjectConfig& config_of(const fs::path& root) {
        if (const auto known = configs_.find(root); known != configs_.end()) return known->second;
        SourceFiles files(root);
        Diagnostics out;
        const ProjectConfig& config = configs_.try_emplace(root, files, out).first->second;
        if (out.has_errors()) found_.broken_roots.insert(root);
        if (auto all = out.sorted(); !all.empty())
            found_.problems.push_back({std::string(kConfigName), prefix_of(root), std::move(all)});
        return config;
    }

    void add(const fs::path& path, bool is_level) {
        const fs::path root =
            root_.empty() ? default_root(is_level ? path : path.parent_path(), is_level) : root_;
        const auto inside = relative_within(path, root);
        if (!inside)
            return complain(path,
                            fmt::format("{} lies outside the project root {}",
                                        quote(shown_path(path)), quote(shown_path(root))),
                            "give --root a folder above it", Code::path_outside);
        config_of(root);
        found_.sources.push_back({root, *inside, is_level});
        ++taken_;
    }

    void search(const fs::path& folder, bool was_named) {
        std::vector<fs::directory_entry> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error))
            entries.push_back(*entry);
        if (error)
            return complain(
                folder,
                fmt::format("cannot read {}: {}", quote(shown_path(folder)), error.message()), "",
                Code::system_failure);
        std::ranges::sort(entries);
        const bool is_level =
            std::ranges::any_of(entries, is_level_file, &fs::directory_entry::path);
        if (is_level) add(folder, true);
        if (is_level && was_named) return; // naming a level asks for that level alone
        if (was_named) found_.searched.push_back(folder);

        const auto root = root_.empty() ? configured_root(folder) : root_;
        for (const fs::directory_entry& entry : entries) {
            const fs::path& path = entry.path();
            const auto inside = root ? relative_within(path, *root) : std::nullopt;
            if (platform::to_utf8(path.filename()).starts_with('.') || path == output_) continue;
            if (root && inside &&
                ((output_.empty() && *inside == "cooked") || config_of(*root).excludes(*inside)))
                continue;
            if (entry.is_directory(error) && !entry.is_symlink(error))
                search(path, false);
            else if (is_present(path / kMetadataName))
                add(path, true); // a link, which is not searched, as it may loop
            else if (is_scene_file(path))
                add(path, false);
        }
    }

    fs::path root_, output_;
    std::map<fs::path, ProjectConfig> configs_;
    Discovery found_;
    std::size_t taken_ = 0;
};

} // namespace

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path),
                   real = fs::weakly_canonical(absolute, error);
    const fs::path result = error ? absolute.lexically_normal() : real;
    return result.has_filename() ? result : result.parent_path();
}

std::optional<std::string> relative_within(const fs::path& path, const fs::path& base) {
    const fs::path relative = path.lexically_relative(base);
    if (relative.empty() || *relative.begin() == "..") return std::nullopt;
    return relative == "." ? "" : platform::to_utf8(relative);
}

std::string shown_path(const fs::path& path) {
    const std::string whole = platform::to_utf8(path),
                      relative = platform::to_utf8(path.lexically_relative(resolved(".")));
    return !relative.empty() && relative.size() < whole.size() ? relative : whole;
}

std::string prefix_of(const fs::path& root) {
    const std::string shown = shown_path(root);
    return shown == "." ? "" : shown.ends_with('/') ? shown : shown + "/";
}

fs::path default_root(const fs::path& folder, bool is_level) {
    if (const auto configured = configured_root(folder)) return *configured;
    for (const char* name : is_level ? std::vector{"levels"} : std::vector{"Assets", "Scenes"})
        if (const auto found =
                nearest(folder, [&](const fs::path& at) { return at.filename() == name; }))
            return found->parent_path();
    return folder;
}

Discovery discover(const std::vector<fs::path>& paths, const fs::path& root,
                   const fs::path& output) {
    Finder finder(root, output);
    for (const fs::path& path : paths)
        finder.take(path);
    return finder.finish();
}

} // namespace levelcook
