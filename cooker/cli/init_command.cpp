#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "cooker/project/starter_metadata.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/read_context.hpp"

#include <filesystem>
#include <string>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

int run_init(const fs::path& folder, const fs::path& root, bool force, const Output& output) {
    const fs::path place = resolved(folder);
    const fs::path project = root.empty() ? default_root(place, true) : resolved(root);
    const auto inside = relative_within(place, project);
    if (!inside) throw UsageError("the folder lies outside --root");

    if (std::error_code error; !fs::is_directory(place, error)) {
        return output.fail(Code::source_not_found,
                           quote(platform::to_utf8(folder)) + " is not a folder",
                           "name the folder that holds level_model.glb");
    }
    const fs::path file = folder / kMetadataName;
    if (!force && is_present(file)) {
        return output.fail(Code::file_exists,
                           quote(platform::to_utf8(file)) +
                               " already exists, and was left as it is",
                           "to replace it, add --force");
    }

    Diagnostics out;
    const auto starter = draft_metadata({.root = project, .path = *inside}, out);
    if (!starter) return output.fail({*inside, prefix_of(project), out.sorted()});
    const int status = output.save(file, starter->json, starter->summary);
    if (status != kSuccess || output.format == Format::json) return status;

    print("\nLeft to fill in:\n");
    for (const std::string& task : starter->to_do)
        print("  - " + text::printable(task) + "\n");
    print("\nThen check it with `levelcook validate`.\n");
    return kSuccess;
}

} // namespace levelcook
