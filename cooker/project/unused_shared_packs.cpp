#include "cooker/project/unused_shared_packs.hpp"

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/shared_files.hpp"
#include "runtime-loader/platform/files.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <string>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// From the folder above its own.
std::string name_with_folder(const fs::path& file) {
    return platform::to_utf8(file.parent_path().filename() / file.filename());
}

struct FoundPacks {
    std::set<fs::path> files;
    bool are_all = true; ///< False if more may lie behind a link, or in a folder that is shut.
};

FoundPacks find_packs(const fs::path& folder) {
    FoundPacks found;
    for (std::vector<fs::path> unlisted{folder}; !unlisted.empty();) {
        std::error_code error;
        const auto entries = platform::entries_of(unlisted.back(), error);
        unlisted.pop_back();
        if (error) found.are_all = false;

        for (const platform::FolderEntry& entry : entries) {
            if (entry.is_folder) unlisted.push_back(entry.path);
            if (entry.is_link && platform::is_folder(entry.path)) found.are_all = false;
            if (entry.path.extension() == levelpack::format::kExtension &&
                !levelpack::format::is_shared_file(name_with_folder(entry.path)))
                found.files.insert(entry.path);
        }
    }
    return found;
}

} // namespace

std::set<fs::path> packs_under(const fs::path& folder) { return find_packs(folder).files; }

std::vector<fs::path> unused_shared_packs(const fs::path& folder, const Manifest& manifest) {
    std::set<std::string> unused;
    std::error_code ignored;
    for (const platform::FolderEntry& entry :
         platform::entries_of(folder / levelpack::format::kSharedFolder, ignored)) {
        const std::string name = name_with_folder(entry.path);
        if (levelpack::format::is_shared_file(name)) unused.insert(name);
    }
    for (const auto& [pack, entry] : manifest) {
        for (const std::string& name : entry.shared)
            unused.erase(name);
    }
    if (unused.empty()) return {};

    const FoundPacks packs = find_packs(folder);
    if (!packs.are_all) return {};
    for (const fs::path& file : packs.files) {
        const Result<Pack> pack = Pack::open(file);
        if (!pack) return {};
        for (const SharedFile& needed : pack->shared_files())
            unused.erase(std::string(needed.file));
    }

    std::vector<fs::path> files;
    files.reserve(unused.size());
    for (const std::string& name : unused)
        files.push_back(folder / name);
    return files;
}

} // namespace levelcook
