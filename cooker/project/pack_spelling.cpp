#include "cooker/project/pack_spelling.hpp"

#include "runtime-loader/platform/files.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"

#include <map>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

void respell(fs::path folder, std::string_view spelling, std::string_view wanted) {
    while (!wanted.empty()) {
        const fs::path old_name = folder / platform::from_utf8(take_name(spelling, "/"));
        folder /= platform::from_utf8(take_name(wanted, "/"));
        if (old_name == folder) continue;

        // By way of a third name, since some disks take the two for one and do nothing. If this
        // fails, the pack is reported as left over.
        const fs::path aside = fs::path(folder) += ".respelt";
        if (platform::is_present(aside) || !platform::rename_file(old_name, aside)) return;
        (void)platform::rename_file(aside, folder);
    }
}

} // namespace

void respell_packs(const fs::path& folder, const Manifest& fresh, Manifest& listed) {
    std::map<std::string, std::string> by_folded_name;
    for (const auto& [name, entry] : fresh)
        by_folded_name[fold_case(name)] = name;

    std::erase_if(listed, [&](const Manifest::value_type& old) {
        const auto twin = by_folded_name.find(fold_case(old.first));
        if (twin == by_folded_name.end() || twin->second == old.first) return false;

        // Where case counts, they are two files.
        const auto stamp_of = [&](const std::string& name) {
            return platform::stamp_of(folder / platform::from_utf8(name));
        };
        if (stamp_of(old.first) != stamp_of(twin->second)) return false;

        respell(folder, old.first, twin->second);
        return true;
    });
}

} // namespace levelcook
