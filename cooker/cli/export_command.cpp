#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/project/request.hpp"
#include "cooker/reports/export_obj.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/paths.hpp"

#include <filesystem>

namespace levelcook {

using namespace levelpack;

int run_export(const std::filesystem::path& pack, const std::filesystem::path& file,
               const Output& output) {
    if (extension_of(platform::to_utf8(file)) != ".obj")
        throw UsageError("-o must name an .obj file");
    const VerifiedPack opened = open_verified(pack);
    if (!opened.pack) return output.fail(opened.findings);
    return output.save(file, collision_as_obj(*opened.pack), "the collision");
}

} // namespace levelcook
