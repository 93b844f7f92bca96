#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/reports/inspect.hpp"

#include <filesystem>

namespace levelcook {

int run_inspect(const std::filesystem::path& pack, const Output& output) {
    const VerifiedPack opened = open_verified(pack);
    if (!opened.pack) return output.fail(opened.findings);
    print(output.format == Format::json ? inspect_as_json(*opened.pack)
                                        : inspect_as_text(*opened.pack));
    return kSuccess;
}

} // namespace levelcook
