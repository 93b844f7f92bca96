#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "cooker/reports/export_obj.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"
#include "validator/level/read_context.hpp"

#include <filesystem>
#include <fstream>
#include <string>

namespace levelcook {

using namespace levelpack;

namespace {

bool is_empty_or_an_export(const std::filesystem::path& file) {
    if (!platform::is_file(file)) return true; // the write says what is wrong

    std::string start(kExportHeading.size(), '\0');
    std::ifstream(platform::system_path(file), std::ios::binary)
        .read(start.data(), std::ssize(start));
    return start == kExportHeading || platform::status_of(file).size == 0;
}

} // namespace

int run_export(const std::filesystem::path& pack, const std::filesystem::path& file,
               const Output& output) {
    if (extension_of(platform::to_utf8(file)) != ".obj")
        throw UsageError("-o must name an .obj file");

    const bool is_a_levels_model = fold_case(platform::to_utf8(file.stem())) == "level_model";
    const bool is_in_a_level =
        platform::is_present(file) || platform::is_present(file.parent_path() / kMetadataName);
    if (is_a_levels_model && is_in_a_level) return output.refuse_source_file(file);
    if (!is_empty_or_an_export(file)) return output.refuse_foreign_file(file);

    const VerifiedPack opened = open_verified(pack);
    if (!opened.pack) return output.fail(opened.findings);
    const auto write = [&](std::ostream& out) { write_collision_as_obj(*opened.pack, out); };
    return output.save(file, write, "the collision");
}

} // namespace levelcook
