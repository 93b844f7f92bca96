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

std::vector<platform::FolderEntry> listing_of(const fs::path& folder) {
    std::error_code ignored;
    return platform::entries_of(folder, ignored);
}

/// From the folder above its own.
std::string name_with_folder(const fs::path& file) {
    return platform::to_utf8(file.parent_path().filename() / file.filename());
}

} // namespace

std::set<fs::path> packs_under(const fs::path& folder) {
    std::set<fs::path> packs;
    for (std::vector<fs::path> unlisted{folder}; !unlisted.empty();) {
        const auto entries = listing_of(unlisted.back());
        unlisted.pop_back();
        for (const platform::FolderEntry& entry : entries) {
            if (entry.is_folder) unlisted.push_back(entry.path);
            if (entry.path.extension() == levelpack::format::kExtension &&
                !levelpack::format::is_shared_file(name_with_folder(entry.path)))
                packs.insert(entry.path);
        }
    }
    return packs;
}

std::vector<fs::path> unused_shared_packs(const fs::path& folder, const Manifest& manifest) {
    std::set<std::string> unused;
    for (const platform::FolderEntry& entry :
         listing_of(folder / levelpack::format::kSharedFolder)) {
        const std::string name = name_with_folder(entry.path);
        if (levelpack::format::is_shared_file(name)) unused.insert(name);
    }
    for (const auto& [pack, entry] : manifest) {
        for (const std::string& name : entry.shared)
            unused.erase(name);
    }
    if (unused.empty()) return {};

    for (const fs::path& file : packs_under(folder)) {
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
