// Panda3D's BAM, which only Panda3D reads: its Python turns the file into a .glb.

#include "model/bam_reader.hpp"
#include "embedded.hpp"
#include "model/readers.hpp"
#include "os/processes.hpp"

#include <cstdlib>

namespace levelcook {
namespace {

constexpr int kNoPanda = 3, kUnreadable = 4, kTooDeep = 5, kNotStarted = 127; // see bam_to_glb.py

std::string python() {
    const char* chosen = std::getenv("LEVELCOOK_PYTHON");
    return chosen != nullptr && *chosen != '\0' ? chosen : "python3";
}

system::Finished run_converter(std::string_view mode, std::string_view input) {
    return system::run_program({python(), "-c", std::string(embedded::bam_to_glb), std::string(mode)}, input);
}

} // namespace

std::string panda_version() {
    const system::Finished finished = run_converter("version", "");
    return finished.exit_status == 0 ? finished.output : "none";
}

void read_bam(ImportContext& context, const std::string& bytes) {
    const std::string name = quote(file_name_of(context.model.file));
    system::Finished finished =
        bytes.starts_with("pbj") ? run_converter("convert", bytes) : system::Finished{kUnreadable};
    if (finished.exit_status == kNoPanda || finished.exit_status == kNotStarted)
        throw ModelRefusal(
            {Code::model_needs_panda, context.whole(),
             fmt::format("{} can only be read through Panda3D, and {} does not have it", name, quote(python())),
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
