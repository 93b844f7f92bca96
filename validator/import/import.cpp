#include "validator/import/import.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/lost_looks.hpp"
#include "validator/import/model.hpp"
#include "validator/import/readers.hpp"

#include <string>
#include <utility>

namespace levelcook {
namespace {

/// A file's first bytes, where they say what it is, count for more than its extension.
void read_any_format(ImportContext& context, const Located& file, std::string bytes) {
    if (bytes.empty()) {
        throw ModelRefusal(Code::model_unreadable, context.whole(),
                           context.quoted_name() + " is empty", "export it again");
    }

    const std::string extension = extension_of(context.model.file);
    if (bytes.starts_with("BLENDER") && extension != ".blend") {
        throw ModelRefusal(Code::model_unsupported, context.whole(),
                           context.quoted_name() + " is Blender's own file, not an export",
                           "give it the extension .blend; or use File > Export > glTF 2.0, with "
                           "Apply Modifiers and "
                           "Custom Properties ticked");
    }

    if (bytes.starts_with("glTF") || extension == ".glb" || extension == ".gltf")
        read_gltf(context, std::move(bytes));
    else if (extension == ".obj")
        read_obj(context, std::move(bytes));
    else if (extension == ".blend")
        read_blend(context, file, bytes);
    else if (extension == ".bam")
        read_bam(context, bytes);
    else
        read_with_assimp(context, std::move(bytes));
}

} // namespace

std::optional<Model> import_model(SourceFiles& files, const Located& file,
                                  RunConverter run_converter, Diagnostics& out) {
    ImportContext context{.files = files, .out = out, .run_converter = run_converter};
    context.model.file = file.path;

    std::optional<std::string> bytes =
        files.read(file, kMaxModelBytes, "the model", context.whole(), out);
    if (!bytes) return std::nullopt;

    try {
        read_any_format(context, file, *std::move(bytes));
        report_lost_looks(context);
    } catch (const ModelRefusal& refusal) {
        if (refusal.why) out.add(*refusal.why);
        return std::nullopt;
    }
    return std::move(context.model);
}

} // namespace levelcook
