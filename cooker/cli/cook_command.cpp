#include "cooker/cli/commands.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

SourceFindings findings_of(const Task& task, const Outcome& outcome) {
    return {task.source.label(), prefix_of(task.source.root), outcome.diagnostics};
}

/// Text and GitHub's annotations, printed as sources finish.
class RunningCommentary {
public:
    RunningCommentary(const CookRequest& request, const Output& output)
        : request_(request), output_(output) {}

    void tell(SourceFindings findings) {
        // A finding about a shared prop comes back with every level that uses it.
        std::erase_if(findings.diagnostics, [&](const Diagnostic& d) {
            return !told_.insert(digest_of_all(findings.root_prefix, d)).second;
        });
        for (const Diagnostic& d : findings.diagnostics)
            counts_[d.severity] += 1 + d.omitted;
        print(output_.format == Format::github
                  ? render_github(findings)
                  : render_text(findings, output_.color, output_.verbose));
    }

    void tell(const Task& task, const Outcome& outcome) {
        tell(findings_of(task, outcome));
        ++statuses_[outcome.status];
        if (outcome.status == Status::cached && !output_.verbose) return;
        std::string line = fmt::format(
            "{:>7} {}", name_of(outcome.status),
            shown_path(resolved(task.source.root) / platform::from_utf8(task.source.path)));
        if (line.ends_with('/')) line.pop_back();
        if (outcome.status == Status::cooked || outcome.status == Status::cached)
            line += fmt::format(" -> {} ({})", shown_path(task.pack), byte_size(outcome.pack_size));
        if (output_.verbose && !outcome.story.empty()) line += ": " + outcome.story;
        say(line);
    }

    void summarize(const CookedProject& project, std::chrono::duration<double> taken) {
        for (const SourceFindings& problem : project.problems)
            tell(problem);
        for (const fs::path& pack : project.removed)
            say(fmt::format("removed {}, whose source is gone", shown_path(pack)));
        std::string sources, findings;
        for (const auto& [status, count] : statuses_)
            sources += fmt::format("{}{} {}", sources.empty() ? "" : ", ", count, name_of(status));
        for (const Severity severity : {Severity::error, Severity::warning, Severity::note})
            if (counts_[severity] > 0)
                findings += (findings.empty() ? "; " : ", ") +
                            count_of(counts_[severity], name_of(severity));
        if (request_.options.deny_warnings && counts_[Severity::warning] > 0)
            findings += ", and warnings are denied";
        say(fmt::format("{}{} ({:.2f} s)", sources.empty() ? "nothing cooked" : sources, findings,
                        taken.count()));
    }

private:
    // A runner would obey a line that starts with "::" or holds "##[", and a path is the user's
    // text.
    void say(const std::string& line) const {
        std::string shown = text::printable(line);
        for (std::size_t at = 0;
             output_.format == Format::github && (at = shown.find("##[")) != std::string::npos;)
            shown.insert(at + 2, " ");
        print(shown + "\n");
    }

    const CookRequest& request_;
    const Output& output_;
    std::set<Digest> told_;
    std::map<Severity, std::size_t> counts_;
    std::map<Status, std::size_t> statuses_;
};

std::string as_json(const CookedProject& project, std::span<const SourceFindings> all,
                    const Output& output) {
    JsonWriter json;
    {
        const auto document = json.object();
        write_diagnostics(json, all);
        const auto results = json.array("results");
        for (std::size_t i = 0; i < project.tasks.size(); ++i) {
            const auto& [source, pack] = project.tasks[i];
            const auto result = json.object();
            json.member("source", source.label())
                .member("pack",
                        relative_within(pack, source.root).value_or(platform::to_utf8(pack)));
            json.member("status", name_of(project.outcomes[i].status));
            if (output.verbose) json.member_unless_empty("reason", project.outcomes[i].story);
        }
    }
    return json.text();
}

int cook_once(const CookRequest& request, const Output& output, CookedProject& project) {
    const auto start = std::chrono::steady_clock::now();
    const bool is_spoken = output.format == Format::text || output.format == Format::github;
    RunningCommentary commentary(request, output);
    ProgressBar bar;
    project = cook_project(request, {[&](const Task& task, const Outcome& outcome) {
                                         bar.clear();
                                         if (is_spoken) commentary.tell(task, outcome);
                                     },
                                     [&](std::string_view what, std::size_t done,
                                         std::size_t total) { bar.show(what, done, total); }});
    bar.clear();
    std::vector<SourceFindings> all = project.problems;
    for (std::size_t i = 0; i < project.tasks.size(); ++i)
        all.push_back(findings_of(project.tasks[i], project.outcomes[i]));

    if (is_spoken) commentary.summarize(project, std::chrono::steady_clock::now() - start);
    if (output.format == Format::json) print(as_json(project, all, output));
    if (output.format == Format::sarif) print(render_sarif(all, LEVELCOOK_VERSION));
    if (output.format == Format::junit) print(render_junit(all, request.options.deny_warnings));
    const bool any_failed = std::ranges::find(project.outcomes, Status::failed, &Outcome::status) !=
                            project.outcomes.end();
    return std::max(exit_status_of(all, request.options.deny_warnings),
                    any_failed ? kInputFault : 0);
}

} // namespace

int run_cook(const CookRequest& request, const Output& output, bool watch) {
    for (CookedProject project;; wait_for_change(request, project)) {
        const int status = cook_once(request, output, project);
        if (!watch) return status;
        print_error("watching for changes; press Ctrl+C to stop\n");
    }
}

} // namespace levelcook
