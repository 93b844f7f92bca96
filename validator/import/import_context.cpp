#include "validator/import/import_context.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/image_files.hpp"
#include "validator/import/model.hpp"

#include <fmt/format.h>

#include <cassert>
#include <optional>
#include <set>

namespace levelcook {
namespace {

[[noreturn]] void refuse_over_limit(const ImportContext& context, std::string_view limit) {
    throw ModelRefusal(Code::limit_exceeded, context.whole(),
                       fmt::format("{} is over the limit of {}", context.quoted_name(), limit),
                       "simplify it, or split it into smaller levels");
}

template <class T> int append_and_index(std::vector<T>& list, T entry) {
    list.push_back(std::move(entry));
    return static_cast<int>(list.size()) - 1;
}

struct ImageVerdict {
    std::optional<std::string> fault;
};

/// The image's index, or -1 after a report. A game could not load it, so it is left out.
int add_sound_image(ImportContext& context, std::string_view name, std::string_view subject,
                    const SharedBytes& file, const Location& where) {
    const auto judge = [&] { return ImageVerdict{fault_of_image(*file.content, name)}; };
    const std::string key = file.key() + extension_of(name);
    const auto& [fault] = context.files.memo().remember<ImageVerdict>(key, judge);
    if (!fault) return context.add_made_image(name, file);

    context.out.add(Code::texture_damaged, where,
                    fmt::format("{} {}, so it is left out", subject, *fault),
                    "save the image again as a PNG or a JPEG, or fetch it again");
    return -1;
}

/// A path from another machine often ends with the file's path in the project. The longest counts.
std::optional<Located> locate_by_ending(SourceFiles& files, std::string_view rest) {
    while (rest.find_first_of("/\\") != std::string_view::npos) {
        if (!is_absolute_reference(rest)) {
            Located found = files.locate("", rest);
            if (found.is_file() || found.status == Located::Status::wrong_case) return found;
        }
        take_name(rest, "/\\");
    }
    return std::nullopt;
}

/// The image's index, or -1 after a report.
int read_image_file(ImportContext& context, const Located& file, const Location& asked_at) {
    constexpr std::string_view kRole = "the texture";
    if (!file.is_file()) {
        context.files.report(file, Code::texture_missing, kRole, asked_at, context.out);
        return -1;
    }

    const std::optional<SharedBytes> bytes =
        context.files.read_shared(file, kMaxModelBytes, kRole, asked_at, context.out);
    if (!bytes) return -1;
    const std::string subject = fmt::format("{} {}", kRole, quote(file.path));
    return add_sound_image(context, file_name_of(file.path), subject, *bytes, asked_at);
}

} // namespace

ModelRefusal::ModelRefusal(Code code, Location where, std::string message, std::string help)
    : why(std::make_shared<Diagnostic>(Diagnostic{
          .code = code,
          .where = std::move(where),
          .message = std::move(message),
          .help = std::move(help),
      })) {}

std::string ImportContext::quoted_name() const { return quote(file_name_of(model.file)); }

void ImportContext::refuse(Location where, std::string_view problem, std::string help,
                           Code code) const {
    std::string message = fmt::format("{} cannot be read: {}", quoted_name(), problem);
    throw ModelRefusal(code, std::move(where), std::move(message), std::move(help));
}

void ImportContext::check_node_count(std::size_t count) const {
    if (count > kMaxModelNodes) refuse_over_limit(*this, "1,000,000 nodes (objects)");
}

void ImportContext::check_depth(std::size_t depth) const {
    if (depth > kMaxHierarchyDepth) refuse_over_limit(*this, "256 levels of hierarchy");
}

void ImportContext::check_triangle_count(std::uint64_t count) const {
    if (count > kMaxTriangles)
        refuse_over_limit(*this, "100,000,000 triangles, counting every copy");
}

void ImportContext::note_not_carried(const std::vector<std::string>& things) const {
    if (things.empty()) return;

    std::string list;
    for (const std::string& thing : things) {
        if (!list.empty()) list += "; ";
        list += thing;
    }
    out.add(Code::model_not_carried, whole(),
            fmt::format("{} has things that a pack does not hold: {}", quoted_name(), list),
            "its meshes are cooked as they look with nothing playing; load the rest in the game if "
            "you need it");
}

int ImportContext::add_node(ModelNode node) {
    assert(node.parent < static_cast<int>(model.nodes.size()));
    return append_and_index(model.nodes, std::move(node));
}

int ImportContext::add_mesh(ModelMesh mesh) {
    return append_and_index(model.meshes, std::move(mesh));
}

int ImportContext::add_material(ModelMaterial material, std::set<std::string> losses) {
    const int index = append_and_index(model.materials, std::move(material));
    if (!losses.empty()) lost_looks[index] = std::move(losses);
    return index;
}

int ImportContext::add_image(std::string_view name, std::string bytes, const Location& where) {
    const std::string subject =
        name.empty() ? "a texture in " + quoted_name()
                     : fmt::format("the texture {} in {}", quote(name), quoted_name());
    return add_sound_image(*this, name, subject, files.share(std::move(bytes)), where);
}

int ImportContext::add_made_image(std::string_view name, SharedBytes file) {
    return append_and_index(model.images, ModelImage{std::string(name), std::move(file)});
}

Located ImportContext::locate_side_file(std::string_view from, const std::string& reference) {
    Located as_written = files.locate(from, reference);
    const bool leaves_project =
        as_written.status == Located::Status::outside && !as_written.is_link;
    const bool leads_nowhere = as_written.is_absent() || leaves_project;

    const bool is_url =
        reference.find("://") != std::string::npos && !reference.starts_with("file:");
    const bool is_exporters_path = is_absolute_reference(reference) && !is_url;
    if (!leads_nowhere || !(stale_image_paths || is_exporters_path)) return as_written;

    Located beside = files.locate(from, file_name_of(reference));
    std::optional<Located> by_ending;
    if (is_exporters_path && leaves_project) by_ending = locate_by_ending(files, reference);
    if (by_ending && beside.is_file() && beside.actual != by_ending->actual) {
        out.add(Code::path_guessed, whole(),
                fmt::format("{} is on another machine, and could be {} or {}; the first is used",
                            quote(reference), quote(by_ending->path), quote(beside.path)),
                "export with relative paths (Path Mode in Blender), or delete the one that is not "
                "meant");
    }
    if (by_ending) return *std::move(by_ending);

    // Where such paths are usual, the fault to report is that the file is not beside the model.
    const bool blames_bare_name = stale_image_paths && leaves_project;
    if (!beside.is_absent() || blames_bare_name) return beside;
    return as_written;
}

int ImportContext::load_image(std::string_view from, const std::string& reference,
                              const Location& asked_at) {
    const auto [entry, is_new] = loaded_images.try_emplace({std::string(from), reference});
    if (is_new) {
        const Located file = locate_side_file(from, reference);
        entry->second = read_image_file(*this, file, asked_at);
    }
    return entry->second;
}

} // namespace levelcook
