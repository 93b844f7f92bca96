#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/project/metadata_update.hpp"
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

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

int say_up_to_date(const fs::path& file, const Output& output) {
    const std::string name = platform::to_utf8(file);
    if (output.format != Format::json) {
        print(text::printable(quote(name)) +
              " already has an entry for all that is in the model\n");
        return kSuccess;
    }
    print_json([&](JsonWriter& json) {
        json.member("file", name);
        write_diagnostics(json, {});
    });
    return kSuccess;
}

} // namespace

int run_init(const fs::path& folder, const fs::path& root, IfPresent if_present, bool is_bare,
             const Output& output) {
    const Source level = level_in(folder, root);
    if (!platform::is_folder(folder)) {
        return output.fail(Code::source_not_found,
                           quote(platform::to_utf8(folder)) + " is not a folder",
                           "name the folder that holds level_model.glb or level_model.blend");
    }
    const fs::path file = folder / kMetadataName;
    if (if_present == IfPresent::refuse && platform::is_present(file)) {
        return output.fail(Code::file_exists,
                           quote(platform::to_utf8(file)) +
                               " already exists, and was left as it is",
                           "to add what is new to it, use --update; to replace it, --force");
    }

    if (is_bare) return output.save(file, bare_metadata(level), "metadata with no entries");

    Diagnostics out;
    const bool updates = if_present == IfPresent::update && platform::is_present(file);
    const auto starter = updates ? update_metadata(level, out) : draft_metadata(level, out);
    if (!starter) return output.fail({level.path, prefix_of(level.root), out.sorted()});
    if (starter->json.empty()) return say_up_to_date(file, output);

    const int status = output.save(file, starter->json, starter->summary);
    if (status != kSuccess || output.format == Format::json) return status;

    print("\nLeft to fill in:\n");
    for (const std::string& task : starter->to_do)
        print("  - " + text::printable(task) + "\n");
    print("\nThen check it with `levelcook validate` and the same folder.\n");
    return kSuccess;
}

} // namespace levelcook
