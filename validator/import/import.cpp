#include "validator/import/import.hpp"

#include "validator/import/readers.hpp"

namespace levelcook {

void ImportContext::refuse_limit(std::string_view what) const {
    throw ModelRefusal(
        {Code::limit_exceeded, whole(),
         fmt::format("{} is over the limit of {}", quote(file_name_of(model.file)), what),
         "simplify it, or split it into smaller levels"});
}

void ImportContext::check_node_count(std::size_t count) const {
    if (count > kMaxModelNodes) refuse_limit("1,000,000 nodes (objects)");
}

void ImportContext::check_depth(std::size_t depth) const {
    if (depth > kMaxHierarchyDepth) refuse_limit("256 levels of hierarchy");
}

void ImportContext::check_triangle_count(std::uint64_t count) const {
    if (count > kMaxTriangles) refuse_limit("100,000,000 triangles, counting every copy");
}

void ImportContext::note_not_carried(const std::vector<std::string>& things) const {
    if (things.empty()) return;
    std::string list;
    for (const std::string& thing : things)
        list += (list.empty() ? "" : "; ") + thing;
    out.add(Code::model_not_carried, whole(),
            fmt::format("{} has things that a pack does not hold: {}",
                        quote(file_name_of(model.file)), list),
            "its meshes are cooked as they look with nothing playing; load the rest in the game if "
            "you need it");
}

int ImportContext::load_image(std::string_view from, const std::string& reference,
                              const Location& asked_at) {
    const auto [entry, is_new] =
        image_of_reference.try_emplace(fmt::format("{}\n{}", from, reference), -1);
    if (!is_new) return entry->second;
    Located file = files.locate(from, reference);
    const bool leads_nowhere =
        file.is_absent() || (file.status == Located::Status::outside && !file.is_link);
    const bool is_url = reference.find("://") != std::string::npos;
    if (leads_nowhere && (stale_image_paths || (is_absolute_reference(reference) && !is_url))) {
        const Located beside = files.locate(from, file_name_of(reference));
        if (!beside.is_absent() || (stale_image_paths && !file.is_absent())) file = beside;
    }
    if (!file.is_file()) {
        files.report(file, Code::texture_missing, "the texture", asked_at, out);
    } else if (auto bytes = files.read(file, kMaxModelBytes, "the texture", asked_at, out)) {
        entry->second = static_cast<int>(model.images.size());
        model.images.push_back({std::string(file_name_of(file.path)), *std::move(bytes)});
    }
    return entry->second;
}

std::optional<Model> import_model(SourceFiles& files, const Located& file,
                                  RunConverter run_converter, Diagnostics& out) {
    ImportContext context{files, out, run_converter};
    context.model.file = file.path;
    auto bytes = files.read(file, kMaxModelBytes, "the model", context.whole(), out);
    if (!bytes) return std::nullopt;
    try {
        const std::string extension = extension_of(file.path);
        if (bytes->empty())
            throw ModelRefusal({Code::model_unreadable, context.whole(),
                                quote(file_name_of(file.path)) + " is empty", "export it again"});
        if (extension == ".blend" || bytes->starts_with("BLENDER"))
            throw ModelRefusal(
                {Code::model_unsupported, context.whole(),
                 quote(file_name_of(file.path)) + " is Blender's own file, not an export",
                 "use File > Export > glTF 2.0, with Apply Modifiers and Custom Properties "
                 "ticked"});
        if (bytes->starts_with("glTF") || extension == ".glb" || extension == ".gltf")
            read_gltf(context, *std::move(bytes));
        else if (extension == ".obj")
            read_obj(context, *std::move(bytes));
        else if (extension == ".bam")
            read_bam(context, *bytes);
        else
            read_with_assimp(context, *std::move(bytes));
    } catch (const ModelRefusal& refusal) {
        if (refusal.why) out.add(*refusal.why);
        return std::nullopt;
    }
    return std::move(context.model);
}

} // namespace levelcook
