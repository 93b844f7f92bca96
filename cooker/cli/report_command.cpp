#include "cooker/cache/archive.hpp"
#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/progress_bar.hpp"
#include "cooker/job/archived.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/source.hpp"
#include "cooker/job/task.hpp"
#include "cooker/job/workers.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/map_data.hpp"
#include "cooker/reports/map_png.hpp"
#include "cooker/reports/report_html.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/progress.hpp"
#include "validator/base/source_files.hpp"

#include <levelpack/pack.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

using namespace levelpack;

struct ReportOrder {
    Source source;
    JobOptions options;
    unsigned threads = 1;
    bool is_picture = false;
};
LEVELCOOK_MEMBERS(ReportOrder, source, options, threads, is_picture)

struct ReportReply {
    std::string bytes{}; ///< Empty when the machine failed.
    std::vector<Diagnostic> diagnostics{};
    std::vector<Observation> record{};
};
LEVELCOOK_MEMBERS(ReportReply, bytes, diagnostics, record)

namespace {

WorkerResult report_in_a_worker(const ReportOrder& order) {
    ProgressBar bar;
    WorkerResult only_result;
    WorkerJobs jobs{.kind = kReportWorker, .count = 1};
    jobs.describe = [&](std::size_t /*job*/) { return flatten(order); };
    jobs.finished = [&](std::size_t /*job*/, const WorkerResult& result) { only_result = result; };
    jobs.progress = [&](std::size_t done, std::size_t total) { bar.show("playtest", done, total); };
    run_in_workers(jobs, 1);
    ProgressBar::clear();
    return only_result;
}

ReportReply make_report(const ReportOrder& order, const Progress& progress) {
    const JobResult result =
        run_job(order.source, order.options, {.threads = order.threads, .progress = progress});

    std::optional<Pack> opened;
    if (!result.pack.empty()) opened = open_baked(result.pack);
    const Pack* pack = opened ? &*opened : nullptr;
    const MapData map = gather_map(pack, result);

    ReportReply reply{.diagnostics = result.diagnostics, .record = result.record};
    reply.bytes = order.is_picture ? map_as_png(map, result.diagnostics)
                                   : report_as_html(order.source.label(), pack, result, map);
    return reply;
}

bool is_empty_or_a_report(const std::filesystem::path& file) {
    if (!platform::is_file(file)) return true; // the write says what is wrong
    const std::optional<std::string> bytes = read_whole_file(file);
    return bytes && (bytes->empty() || is_report_html(*bytes) || is_map_png(*bytes));
}

bool was_read(const std::filesystem::path& file, const Source& source,
              std::span<const Observation> record) {
    return std::ranges::any_of(record, [&](const Observation& seen) {
        return seen.kind == Observation::Kind::read &&
               platform::is_same_file(file, source.root / platform::from_utf8(seen.path));
    });
}

} // namespace

std::string serve_report(std::string_view description, const Progress& progress) {
    const ReportOrder order = unflatten<ReportOrder>(description).value();
    try {
        return flatten(make_report(order, progress));
    } catch (const std::exception&) {
        return flatten(ReportReply{.diagnostics = outcome_of_exception(order.source).diagnostics});
    }
}

int run_report(const CookRequest& request, const Output& output) {
    const std::string extension = extension_of(platform::to_utf8(request.output));
    const bool is_picture = extension == ".png";
    if (!is_picture && extension != ".html")
        throw UsageError("-o must name an .html or a .png file");

    if (!is_empty_or_a_report(request.output)) return output.refuse_foreign_file(request.output);

    const Discovery found = discover(request.paths, request.root, {});
    for (const SourceFindings& problem : found.problems)
        if (exit_status_of(problem) != kSuccess) return output.fail(problem);
    if (found.sources.size() != 1) {
        throw UsageError(fmt::format("a report is of one level or scene, and there are {} here",
                                     found.sources.size()));
    }

    const Source& source = found.sources[0];
    JobOptions options = request.options;
    options.settings = found.settings_for(source);
    const WorkerResult result = report_in_a_worker({.source = source,
                                                    .options = options,
                                                    .threads = request.threads,
                                                    .is_picture = is_picture});
    if (!result.reply)
        return output.fail(
            {source.label(), "", outcome_of_crash(source, result.ending).diagnostics});

    // The report is written even for a source with errors: it is where they are shown.
    const ReportReply reply = unflatten<ReportReply>(*result.reply).value();
    const SourceFindings findings{source.label(), prefix_of(source.root), reply.diagnostics};
    if (reply.bytes.empty()) return output.fail(findings);
    if (was_read(request.output, source, reply.record))
        return output.refuse_source_file(request.output);

    if (output.format == Format::text) print(render_text(findings, output.color));
    const int status =
        output.save(request.output, reply.bytes, is_picture ? "the map" : "the report", findings);
    return std::max(status, exit_status_of(findings));
}

} // namespace levelcook
