#include "cooker/project/request.hpp"

#include "cooker/job/source.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/places.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/platform/files.hpp"

namespace levelcook {

namespace fs = std::filesystem;

fs::path CookRequest::output_folder(const Source& source) const {
    if (output.empty()) return source.root / kDefaultOutputFolder;
    return resolved(names_one_pack() ? output.parent_path() : output);
}

fs::path CookRequest::pack_of(const Source& source) const {
    if (names_one_pack()) return output_folder(source) / output.filename();

    const bool is_the_root = source.path.empty();
    fs::path name =
        is_the_root ? source.root.filename() : levelpack::platform::from_utf8(source.path);
    if (!source.is_level) name.replace_extension();
    name += levelpack::format::kExtension;
    return output_folder(source) / name;
}

} // namespace levelcook
