#include "runtime-loader/src/level_manager/cooked_level.hpp"

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/platform/disk.hpp"

namespace levelpack {

namespace fs = std::filesystem;

fs::path detail::pack_of_level(const fs::path& cooked_root, const fs::path& level) {
    fs::path name = level.has_filename() ? level : level.parent_path();
    name += format::kExtension; // appended, since a folder such as "cave.v2" has none to replace
    if (!name.is_absolute() || platform::is_reachable(name)) return cooked_root / name;

    // The project's root is one of the folders above the cooked root.
    const fs::path target = platform::real_path(name);
    for (fs::path root = platform::real_path(cooked_root); root.has_relative_path();) {
        root = root.parent_path();
        const fs::path from_root = target.lexically_relative(root);
        const bool is_inside = !from_root.empty() && *from_root.begin() != "..";
        if (is_inside && platform::is_reachable(cooked_root / from_root))
            return cooked_root / from_root;
    }
    return name;
}

} // namespace levelpack
