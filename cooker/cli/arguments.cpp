#include "cooker/cli/arguments.hpp"

#include "cooker/cli/output.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/read_context.hpp"

#include <cassert>
#include <cstddef>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

void add_overrides(const std::vector<std::string>& codes, Severity severity, Overrides& overrides) {
    for (const std::string& name : codes) {
        if (const auto refusal = refuse_override(name, severity))
            throw UsageError(refusal->message + "; " + refusal->help);
        overrides[find_code(name).value()] = severity;
    }
}

void set_shard(std::string_view typed, CookRequest& request) {
    const std::size_t slash = typed.find('/');
    const int part = text::parse_int(typed.substr(0, slash)).value_or(0);
    const int parts =
        slash == std::string_view::npos ? 0 : text::parse_int(typed.substr(slash + 1)).value_or(0);
    if (part < 1 || part > parts)
        throw UsageError("--shard takes I/N, with I from 1 to N, such as 2/4");
    request.shard = static_cast<std::size_t>(part);
    request.shard_count = static_cast<std::size_t>(parts);
}

Format format_named(std::string_view name) {
    if (name == "json") return Format::json;
    if (name == "github") return Format::github;
    if (name == "sarif") return Format::sarif;
    if (name == "junit") return Format::junit;
    if (name == "markdown") return Format::markdown;
    assert(name == "text"); // the parser takes no other
    return Format::text;
}

} // namespace

std::vector<std::filesystem::path> Arguments::given_paths() const {
    std::vector<std::filesystem::path> given;
    given.reserve(paths.size());
    for (const std::string& path : paths)
        given.push_back(platform::from_utf8(path));
    return given;
}

CookRequest Arguments::cook_request(Mode mode) const {
    CookRequest request{.mode = mode,
                        .paths = given_paths(),
                        .root = platform::from_utf8(root),
                        .output = platform::from_utf8(output_path),
                        .cache_folder = platform::from_utf8(cache_folder),
                        .depfile = platform::from_utf8(depfile),
                        .options = options,
                        .threads = threads,
                        .use_cache = !no_cache,
                        .cache_mib = cache_mib};
    if (request.paths.empty()) request.paths.emplace_back(".");
    request.options.render = !no_render;
    if (!profile.empty())
        request.options.profile = profile == "fps" ? Profile::fps : Profile::general;
    if (!up.empty()) request.pack.up = up == "y" ? UpAxis::y : UpAxis::z;
    if (!handedness.empty())
        request.pack.handedness = handedness == "left" ? Handedness::left : Handedness::right;
    request.pack.navmesh = navmesh;
    request.pack.shared_assets = shared_assets;
    if (request.names_one_pack()) {
        if (shared_assets == true)
            throw UsageError("a pack that -o names is always whole; give --shared-assets a folder");
        request.pack.shared_assets = false;
    }

    // For a code that is named twice, the strictest wins.
    add_overrides(allow, Severity::allowed, request.options.overrides);
    add_overrides(warn, Severity::warning, request.options.overrides);
    add_overrides(deny, Severity::error, request.options.overrides);
    set_shard(shard, request);
    return request;
}

Amendment Arguments::amendment() const {
    if (set.empty() && rename.empty()) throw UsageError("give --set or --rename; see --help");
    if (set.empty()) return {Amendment::Kind::rename, rename.at(0), rename.at(1)};
    return {Amendment::Kind::set, set.at(0), set.at(1)};
}

Output Arguments::output() const {
    return {.format = format_named(format), .color = terminal_wants_color(), .verbose = verbose};
}

} // namespace levelcook
