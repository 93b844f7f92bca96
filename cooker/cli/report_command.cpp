#include "cooker/cli/commands.hpp"
#include "cooker/reports/map_data.hpp"

namespace levelcook {

using namespace levelpack;

struct Reply {
    std::string bytes;
    std::vector<Diagnostic> diagnostics;
};
LEVELCOOK_MEMBERS(Reply, bytes, diagnostics)

int run_report(const CookRequest& request, const fs::path& file, const Output& output) {
    const std::string extension = extension_of(platform::to_utf8(file));
    if (extension != ".html" && extension != ".png")
        throw UsageError("-o must name an .html or a .png file");
    const Discovery found = discover(request.paths, request.root, {});
    for (const SourceFindings& problem : found.problems)
        if (exit_status_of({&problem, 1}) != 0) return output.fail(problem);
    if (found.sources.size() != 1)
        throw UsageError(fmt::format("a report is of one level or scene, and there are {} here",
                                     found.sources.size()));
    const Source& source = found.sources[0];

    const auto work = [&](std::size_t) {
        ProgressBar bar;
        JobResult result =
            run_job(source, request.options,
                    {request.threads, nullptr, [&](std::size_t done, std::size_t total) {
                         bar.show("playtest", done, total);
                     }});
        bar.clear();
        const auto pack =
            result.pack.empty() ? std::nullopt : std::optional(open_baked(result.pack));
        const MapData map = gather_map(pack ? &*pack : nullptr, result);
        return flatten(
            Reply{extension == ".png"
                      ? map_as_png(map, result.diagnostics)
                      : report_as_html(source.label(), pack ? &*pack : nullptr, result, map),
                  result.diagnostics});
    };
    int status = 0;
    os::run_isolated(1, 1, work, [&](std::size_t, const os::Finished& finished) {
        const auto reply = unflatten<Reply>(finished.output);
        if (!reply) {
            status = output.fail({source.label(), "", crash_of(source, finished).diagnostics});
            return;
        }
        // The report is written even for a source with errors: it is where they are shown.
        const SourceFindings findings{source.label(), prefix_of(source.root), reply->diagnostics};
        if (output.format == Format::text) print(render_text(findings, output.color));
        status = std::max(output.save(file, reply->bytes,
                                      extension == ".png" ? "the map" : "the report", findings),
                          exit_status_of({&findings, 1}));
    });
    return status;
}

} // namespace levelcook
