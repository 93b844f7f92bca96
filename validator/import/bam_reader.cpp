// Panda3D's BAM, which only Panda3D reads: its Python turns the file into a .glb.

#include "validator/import/bam_reader.hpp"

#include "validator/import/readers.hpp"

#include <cstdlib>

namespace levelcook {
namespace embedded {
extern const std::string_view bam_to_glb;
}

namespace {

constexpr int kNoPanda = 3, kUnreadable = 4, kTooDeep = 5, kNotStarted = 127; // see bam_to_glb.py

std::string python() {
    const char* chosen = std::getenv("LEVELCOOK_PYTHON");
    return chosen != nullptr && *chosen != '\0' ? chosen : "python3";
}

std::vector<std::string> script_command(std::string_view mode) {
    return {python(), "-c", std::string(embedded::bam_to_glb), std::string(mode)};
}

} // namespace

std::string panda_version(RunConverter run_converter) {
    const ConverterResult finished = run_converter(script_command("version"), "");
    return finished.exit_status == 0 ? finished.output : "none";
}

void read_bam(ImportContext& context, const std::string& bytes) {
    const std::string name = quote(file_name_of(context.model.file));
    ConverterResult finished = bytes.starts_with("pbj")
                                   ? context.run_converter(script_command("convert"), bytes)
                                   : ConverterResult{true, kUnreadable};
    if (!finished.started || finished.exit_status == kNoPanda ||
        finished.exit_status == kNotStarted)
        throw ModelRefusal(
            {Code::model_needs_panda, context.whole(),
             fmt::format("{} can only be read through Panda3D, and {} does not have it", name,
                         quote(python())),
             "run `python3 -m pip install panda3d`, or set LEVELCOOK_PYTHON to your game's Python; "
             "or export the model from Blender as .glb"});
    if (finished.exit_status == kTooDeep) context.check_depth(kMaxHierarchyDepth + 1);
    if (finished.exit_status != 0)
        throw ModelRefusal({Code::model_unreadable, context.whole(),
                            name + " cannot be read: it is damaged, or from a newer Panda3D",
                            "write it again, or export a .glb"});
    context.stale_image_paths = true;
    read_gltf(context, std::move(finished.output));
}

} // namespace levelcook
