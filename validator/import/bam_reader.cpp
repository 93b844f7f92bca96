// Panda3D's BAM, which only Panda3D reads: its Python turns the file into a .glb.

#include "validator/import/bam_reader.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/model.hpp"
#include "validator/import/readers.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

namespace embedded {
extern const std::string_view bam_to_glb;
}

namespace {

constexpr std::string_view kBamMagic = "pbj";

#ifdef _WIN32
constexpr const char* kUsualPython = "python";
#else
constexpr const char* kUsualPython = "python3";
#endif

/// The exit statuses of bam_to_glb.py that are told apart. Any other is a crash.
enum class ScriptExit : std::uint16_t {
    success = 0,
    no_panda = 3,
    unreadable = 4,
    too_deep = 5,
    no_memory = 6,
    no_python = 127,      ///< From a shell or a launcher that could not find the program.
    not_installed = 9009, ///< From what Windows has in the place of a Python.
};

bool exited_with(const ConverterResult& result, ScriptExit status) {
    return result.exit_status == static_cast<int>(status);
}

std::string python_program() {
    const char* chosen = std::getenv("LEVELCOOK_PYTHON");
    const bool is_set = chosen != nullptr && *chosen != '\0';
    return is_set ? chosen : kUsualPython;
}

std::vector<std::string> script_command(std::string_view mode) {
    return {python_program(), "-c", std::string(embedded::bam_to_glb), std::string(mode)};
}

[[noreturn]] void refuse_without_panda(const ImportContext& context) {
    throw ModelRefusal(
        Code::model_needs_panda, context.whole(),
        fmt::format("{} can only be read through Panda3D, and {} does not have it",
                    context.quoted_name(), quote(python_program())),
        fmt::format(
            "run `{} -m pip install panda3d`, or set LEVELCOOK_PYTHON to your game's Python; "
            "or export the model from Blender as .glb",
            kUsualPython));
}

[[noreturn]] void refuse_unreadable_bam(const ImportContext& context) {
    context.refuse(context.whole(), "it is damaged, or from a newer Panda3D",
                   "write it again, or export a .glb");
}

[[noreturn]] void refuse_after_crash(const ImportContext& context, const ConverterResult& result) {
    const std::string subject = "the Python that was reading " + context.quoted_name();
    if (result.was_killed || exited_with(result, ScriptExit::no_memory)) {
        throw ModelRefusal(Code::system_failure, context.whole(),
                           subject + " was stopped, or ran out of memory",
                           "cook again, with fewer sources at once (-j)");
    }
    throw ModelRefusal(Code::cook_crashed, context.whole(), subject + " ended abruptly",
                       "that is a fault in levelcook or in Panda3D; a .glb needs no Python");
}

} // namespace

std::string panda_version(RunConverter run_converter) {
    const ConverterResult result = run_converter(script_command("version"), "");
    return exited_with(result, ScriptExit::success) ? result.output : "none";
}

void read_bam(ImportContext& context, const std::string& bytes) {
    if (!bytes.starts_with(kBamMagic)) refuse_unreadable_bam(context);

    ConverterResult result = context.run_converter(script_command("convert"), bytes);
    const bool lacks_python = !result.started || exited_with(result, ScriptExit::no_python) ||
                              exited_with(result, ScriptExit::not_installed);
    if (lacks_python || exited_with(result, ScriptExit::no_panda)) refuse_without_panda(context);
    if (exited_with(result, ScriptExit::too_deep)) context.check_depth(kMaxHierarchyDepth + 1);
    if (exited_with(result, ScriptExit::unreadable)) refuse_unreadable_bam(context);
    if (!exited_with(result, ScriptExit::success)) refuse_after_crash(context, result);

    context.stale_image_paths = true;
    read_gltf(context, std::move(result.output));
}

} // namespace levelcook
