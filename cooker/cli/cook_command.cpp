#include "cooker/cli/commands.hpp"
#include "cooker/cli/commentary.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/progress_bar.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/project_cook.hpp"
#include "cooker/project/request.hpp"
#include "cooker/project/watch.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/routes.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

void write_results(JsonWriter& json, const CookedProject& project, bool verbose) {
    const auto results = json.array("results");
    for (std::size_t i = 0; i < project.tasks.size(); ++i) {
        const Task& task = project.tasks[i];
        const Outcome& outcome = project.outcomes[i];
        const auto result = json.object();
        json.member("source", task.source.label());
        json.member(
            "pack",
            relative_within(task.pack, task.source.root).value_or(platform::to_utf8(task.pack)));
        json.member("status", name_of(outcome.status));
        if (task.options.playtest) write_playtest(json, outcome.play, task.options.reach);
        if (verbose) json.member_unless_empty("reason", outcome.story);
    }
}

/// Prints as it goes, in the formats that allow that.
CookedProject cook_aloud(const CookRequest& request, const Output& output) {
    const auto start = std::chrono::steady_clock::now();
    const bool has_commentary = output.format == Format::text || output.format == Format::github;
    Commentary commentary(output, request.options.deny_warnings);
    ProgressBar bar(/*prints_meanwhile=*/has_commentary);

    CookListener listener;
    listener.finished = [&](const Task& task, const Outcome& outcome) {
        bar.clear();
        if (has_commentary) commentary.tell(task, outcome);
    };
    listener.progress = [&](const Headway& headway, const Task& task) {
        bar.show(headway, task.source.label());
    };
    CookedProject project = cook_project(request, listener);

    bar.clear();
    if (has_commentary) commentary.summarize(project, std::chrono::steady_clock::now() - start);
    return project;
}

/// Prints the formats that need the whole result, and gives the exit status.
int conclude(const CookedProject& project, bool warnings_fail, const Output& output) {
    std::vector<SourceFindings> all = project.problems;
    for (std::size_t i = 0; i < project.tasks.size(); ++i)
        all.push_back(findings_of(project.tasks[i], project.outcomes[i]));

    if (output.format == Format::sarif) {
        std::ranges::transform(all, all.begin(), from_repository);
        print(render_sarif(all, LEVELCOOK_VERSION));
    }
    if (output.format == Format::junit) print(render_junit(all, warnings_fail));
    if (output.format == Format::json) {
        print_json([&](JsonWriter& json) {
            write_diagnostics(json, all);
            write_results(json, project, output.verbose);
        });
    }

    const bool any_failed =
        std::ranges::count(project.outcomes, Status::failed, &Outcome::status) > 0;
    return std::max(exit_status_of(all, warnings_fail), any_failed ? kInputFault : kSuccess);
}

} // namespace

int run_cook(const CookRequest& request, const Output& output, bool watch) {
    for (;;) {
        const CookedProject project = cook_aloud(request, output);
        const int status = conclude(project, request.options.deny_warnings, output);
        if (!watch) return status;
        print_error("watching for changes; press Ctrl+C to stop\n");
        wait_for_change(request, project);
    }
}

} // namespace levelcook
