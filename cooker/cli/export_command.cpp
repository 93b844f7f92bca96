#include "cooker/cli/commands.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/reports/export_obj.hpp"

namespace levelcook {

using namespace levelpack;

int run_export(const fs::path& pack, const fs::path& file, const Output& output) {
    if (extension_of(platform::to_utf8(file)) != ".obj")
        throw UsageError("-o must name an .obj file");
    const VerifiedPack opened = open_verified(pack);
    if (!opened.pack) return output.fail(opened.findings);
    return output.save(file, collision_as_obj(*opened.pack), "the collision");
}

} // namespace levelcook
