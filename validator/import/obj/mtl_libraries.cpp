#include "validator/import/obj/mtl_libraries.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/obj/mtl_material.hpp"
#include "validator/import/obj/obj_file_names.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook::obj {

using namespace levelpack;

struct MaterialLibraries::Library {
    Library(const std::string& path, const SharedBytes& bytes)
        : file(TextFile::decode(path, *bytes.content, findings)) {
        std::string_view* current = nullptr;
        for (std::string_view lines = file.text(); !lines.empty();) {
            std::string_view rest = take_line(lines);
            if (fold_case(take_word(rest)) == "newmtl") {
                // Of two with one name, the first counts.
                const auto [entry, is_new] =
                    statements.try_emplace(composed_form(text::trim(rest)), lines.substr(0, 0));
                current = is_new ? &entry->second : nullptr;
            } else if (current != nullptr) {
                *current = {current->begin(), lines.begin()};
            }
        }
    }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

    Diagnostics findings;
    TextFile file;
    std::map<std::string, std::string_view>
        statements; ///< Views of `file`, by each material's name.
};

namespace {

/// Whether this is what an exporter writes after `usemtl` for faces that have no material.
bool means_no_material(std::string_view name) {
    return name.empty() || name == "(null)" || name == "None" || name == "default";
}

} // namespace

void MaterialLibraries::load(std::string_view names) {
    constexpr std::string_view kRole = "the material file";
    ImportContext& context = source_.context;
    SourceFiles& files = context.files;
    const Location asked_at = source_.at(names);

    for (const std::string& reference : libraries_meant_by(files, context.folder(), names)) {
        const Located file = context.locate_side_file(context.folder(), reference);
        if (!file.is_file())
            files.report(file, Code::material_missing, kRole, asked_at, context.out);
        const auto bytes =
            file.is_file() ? files.read_shared(file, kMaxTextBytes, kRole, asked_at, context.out)
                           : std::nullopt;
        if (!bytes) {
            lacks_one_ = true;
            continue;
        }

        const auto index = [&] { return Library(file.path, *bytes); };
        libraries_.push_back(&files.memo().remember<Library>(file.path, index));
        for (const Diagnostic& finding : libraries_.back()->findings.sorted())
            context.out.add(finding);
    }
}

int MaterialLibraries::find(std::string_view name) {
    const auto [entry, is_new] = indices_.try_emplace(name, -1);
    if (!is_new) return entry->second;

    for (const Library* library : libraries_) {
        const auto found = library->statements.find(composed_form(name));
        if (found == library->statements.end()) continue;
        entry->second = add_mtl_material(source_.context, library->file, name, found->second);
        return entry->second;
    }

    // Without its libraries every material is missing, and to name each would not help.
    if (!libraries_.empty() && !lacks_one_ && !means_no_material(name)) {
        source_.context.out.add(
            Code::material_missing, source_.at(name),
            fmt::format("the material {} is not in the material file", quote(name)),
            "export the model again, with its materials");
    }
    return -1;
}

} // namespace levelcook::obj
