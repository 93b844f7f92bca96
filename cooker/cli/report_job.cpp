#include "cooker/cli/report_job.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cli/commands.hpp"
#include "cooker/cli/progress_bar.hpp"
#include "cooker/job/archived.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/task.hpp"
#include "cooker/job/workers.hpp"
#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/page/level_page.hpp"
#include "cooker/reports/picture/map_data.hpp"
#include "cooker/reports/picture/map_png.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/pack.hpp>

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

namespace levelcook {

namespace page {
LEVELCOOK_MEMBERS(Exit, name, target, arrive)
LEVELCOOK_MEMBERS(LevelFacts, title, has_passed, playtest, exits)
} // namespace page

LEVELCOOK_MEMBERS(ReportOrder, source, options, threads, is_picture, index_address)
LEVELCOOK_MEMBERS(ReportReply, bytes, diagnostics, record, facts)

namespace {

ReportReply make_report(const ReportOrder& order, const StepListener& on_step) {
    JobResult result =
        run_job(order.source, order.options, {.threads = order.threads, .on_step = on_step});
    std::optional<levelpack::Pack> opened;
    if (!result.pack.empty()) opened = open_baked(result.pack);
    const levelpack::Pack* pack = opened ? &*opened : nullptr;

    ReportReply reply{.diagnostics = result.diagnostics,
                      .record = result.record,
                      .facts = page::facts_of(pack, result)};
    result.diagnostics = gravest_first(std::move(result.diagnostics));
    reply.bytes =
        order.is_picture
            ? map_as_png(gather_map(order.source.label(), pack, result), result.diagnostics)
            : page::level_page(order.source.label(), pack, result, order.index_address);
    return reply;
}

} // namespace

std::string serve_report(std::string_view description, const StepListener& on_step) {
    const ReportOrder order = unflatten<ReportOrder>(description).value();
    if (!order.is_picture) stop_shortening_lists();
    try {
        return flatten(make_report(order, on_step));
    } catch (const std::exception&) {
        return flatten(ReportReply{.diagnostics = outcome_of_exception(order.source).diagnostics});
    }
}

void make_reports(std::vector<ReportOrder> orders, unsigned threads,
                  const std::function<void(std::size_t, ReportReply)>& take) {
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(orders.size(), threads));
    for (ReportOrder& order : orders)
        order.threads = threads / workers;

    ProgressBar bar(/*prints_meanwhile=*/orders.size() > 1);
    WorkerJobs jobs{.kind = kReportWorker, .count = orders.size()};
    jobs.describe = [&](std::size_t job) { return flatten(orders[job]); };
    jobs.finished = [&](std::size_t job, const WorkerResult& result) {
        bar.clear();
        if (result.reply)
            take(job, unflatten<ReportReply>(*result.reply).value());
        else
            take(job,
                 {.diagnostics = outcome_of_crash(orders[job].source, result.ending).diagnostics});
    };
    jobs.progress = [&](const Headway& headway) {
        bar.show(headway, orders[headway.job].source.label());
    };
    run_in_workers(jobs, workers);
}

} // namespace levelcook
