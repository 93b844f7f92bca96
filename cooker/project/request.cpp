#include "cooker/project/request.hpp"

#include "cooker/job/source.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/places.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"

#include <string>
#include <utility>

namespace levelcook {

namespace fs = std::filesystem;

fs::path CookRequest::output_folder(const Source& source) const {
    if (output.empty()) return source.root / kDefaultOutputFolder;
    return resolved(names_one_pack() ? output.parent_path() : output);
}

fs::path CookRequest::pack_of(const Source& source) const {
    if (names_one_pack()) return output_folder(source) / output.filename();

    const bool is_the_root = source.path.empty();
    fs::path name =
        is_the_root ? source.root.filename() : levelpack::platform::from_utf8(source.path);
    if (!source.is_level) name.replace_extension();
    name += levelpack::format::kExtension;
    return output_folder(source) / name;
}

void CookedProject::remark(const CookRequest& request, const fs::path& root, std::string subject,
                           Diagnostic finding) {
    JobOptions options = request.options;
    options.settings = discovery.settings_for({.root = root});
    finding.severity = options.policy().severity(finding.code, "");
    if (finding.severity == Severity::allowed) return;

    // A file is named from the root, and a subject without one from the working folder.
    std::string prefix = finding.where.file.empty() ? "" : prefix_of(root);
    problems.push_back({std::move(subject), std::move(prefix), {std::move(finding)}});
}

} // namespace levelcook
