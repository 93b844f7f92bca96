#include "cooker/job/inputs.hpp"

#include "cooker/cache/changes.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/job/importing.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/blend/blender_program.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace levelcook {

Inputs Inputs::of(std::vector<Observation> record) {
    const auto has_read = [&](std::string_view extension) {
        return std::ranges::any_of(record, [&](const Observation& seen) {
            return seen.kind == Observation::Kind::read && extension_of(seen.path) == extension;
        });
    };
    std::string panda = has_read(".bam") ? installed_panda_version() : "";
    std::string blender = has_read(".blend") ? identity_of_blender() : "";
    return {std::move(record), std::move(panda), std::move(blender)};
}

std::optional<std::string> Inputs::first_change(const SourceFiles& disk, KnownDigests& known) {
    if (const auto path = first_change_of_content(disk, record, known))
        return path->empty() ? "." : *path;
    if (!panda.empty() && panda != installed_panda_version()) return "Panda3D";
    if (!blender.empty() && blender != identity_of_blender()) return "Blender";
    return std::nullopt;
}

bool is_repeatable(std::span<const Diagnostic> diagnostics) {
    return std::ranges::none_of(
        diagnostics, [](const Diagnostic& each) { return is_never_the_sources_fault(each.code); });
}

} // namespace levelcook
