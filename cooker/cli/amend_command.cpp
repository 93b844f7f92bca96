#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/project/amendment.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/wording.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace levelcook {

using namespace levelpack;

int run_amend(const std::filesystem::path& file, const Amendment& amendment, const Output& output) {
    const std::string name = platform::to_utf8(file);
    if (!is_settings_file(name))
        throw UsageError("FILE must be a level_metadata.json or a levelcook.json");

    const std::optional<std::string> bytes = read_whole_file(file, kMaxTextBytes);
    if (!bytes) {
        return output.fail(Code::source_not_found, quote(name) + " cannot be read",
                           "check the path; `levelcook init` writes a level's first metadata");
    }

    Diagnostics out;
    const std::optional<std::string> changed = amended(name, *bytes, amendment, out);
    if (!changed) return output.fail({name, "", out.sorted()});
    return output.save(platform::real_path(file), *changed, quote(amendment.pointer));
}

} // namespace levelcook
