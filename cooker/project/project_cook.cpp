#include "cooker/project/project_cook.hpp"

#include "cooker/project/depfile.hpp"
#include "cooker/project/manifest.hpp"
#include "validator/base/parallel.hpp"

#include <thread>

namespace levelcook {

using namespace levelpack;

namespace {

Outcome failure(const Task& task, Code code, std::string message, std::string help) {
    return {.diagnostics = {
                {code, {.file = task.source.label()}, std::move(message), std::move(help)}}};
}

class ProjectCook {
public:
    ProjectCook(const CookRequest& request, const CookListener& listener)
        : request_(request), listener_(listener) {}

    CookedProject run() {
        plan();
        consult_cache();
        run_workers();
        if (request_.mode == CookRequest::Mode::check) check_outputs(request_, project_);
        if (publishes()) tidy_outputs();
        for (const auto& [folder, store] : stores_)
            store.trim(request_.cache_bytes);
        if (publishes() && !request_.depfile.empty()) write_depfile(request_, project_);
        return std::move(project_);
    }

private:
    [[nodiscard]] bool publishes() const { return request_.mode == CookRequest::Mode::cook; }

    [[nodiscard]] fs::path cache_of(const Task& task) const {
        return request_.cache_folder.empty() ? task.source.root / ".levelcook-cache"
                                             : request_.cache_folder;
    }
    [[nodiscard]] const Store* store_of(const Task& task) const {
        return request_.use_cache ? &stores_.at(cache_of(task)) : nullptr;
    }

    void plan() {
        const Discovery& found = project_.discovery =
            discover(request_.paths, request_.root, request_.output);
        project_.problems = found.problems;
        if (request_.names_one_pack() && found.sources.size() > 1)
            throw UsageError(
                fmt::format("-o names one pack, but there are {} sources; name a folder instead",
                            found.sources.size()));
        // Case is ignored, since the packs must also be able to live on Windows.
        const auto place_of = [&](const Source& source) {
            return fold_case(platform::to_utf8(request_.pack_of(source)));
        };
        std::map<std::string, std::vector<std::string>> claims;
        for (const Source& source : found.sources)
            claims[place_of(source)].push_back(
                shown_path(source.root / platform::from_utf8(source.path)));

        for (std::size_t i = request_.shard - 1; i < found.sources.size();
             i += request_.shard_count) {
            const Task& task = project_.tasks.emplace_back(
                Task{found.sources[i], request_.pack_of(found.sources[i])});
            std::optional<Outcome>& outcome = outcomes_.emplace_back();
            if (const auto& rivals = claims[place_of(task.source)]; rivals.size() > 1)
                outcome = failure(task, Code::pack_conflict,
                                  fmt::format("{} would write the same pack, {}",
                                              quote_list(rivals), quote(shown_path(task.pack))),
                                  "rename one of them");
            if (found.broken_roots.contains(task.source.root)) outcome.emplace();
            if (request_.use_cache)
                stores_.try_emplace(cache_of(task), cache_of(task),
                                    request_.mode == CookRequest::Mode::check);
        }
        reasons_.assign(outcomes_.size(), "the cache is off");
    }

    // On threads, since a hit runs no importer and is cheaper than starting a process.
    void consult_cache() {
        parallel_for(request_.use_cache ? outcomes_.size() : 0, request_.threads,
                     [&](std::size_t i) {
                         const Task& task = project_.tasks[i];
                         if (!outcomes_[i])
                             outcomes_[i] = finish_from_cache(
                                 task, request_.options, *store_of(task), publishes(), reasons_[i]);
                     });
        announce();
    }

    void run_workers() {
        std::vector<std::size_t> left;
        for (std::size_t i = project_.outcomes.size(); i < outcomes_.size(); ++i)
            if (!outcomes_[i]) left.push_back(i);
        const auto workers =
            static_cast<unsigned>(std::clamp<std::size_t>(left.size(), 1, request_.threads));
        std::size_t done = 0;
        const auto work = [&](std::size_t n) {
            const Task& task = project_.tasks[left[n]];
            JobMeans means{request_.threads / workers, store_of(task)};
            if (left.size() == 1 && listener_.progress)
                means.progress = [&](std::size_t at, std::size_t of) {
                    listener_.progress("playtest", at, of);
                };
            try {
                return flatten(run_task(task, request_.options, means, publishes()));
            } catch (const std::bad_alloc&) {
                return flatten(failure(task, Code::system_failure,
                                       "there is not enough memory to cook this",
                                       "cook fewer sources at once, with -j"));
            } catch (const std::system_error& error) {
                return flatten(failure(task, Code::system_failure, error.what(), ""));
            }
        };
        os::run_isolated(
            left.size(), workers, work, [&](std::size_t n, const os::Finished& finished) {
                const std::size_t i = left[n];
                Outcome outcome = unflatten<Outcome>(finished.output)
                                      .value_or(crash_of(project_.tasks[i].source, finished));
                outcome.story = reasons_[i] + (outcome.story.empty() ? "" : "; " + outcome.story);
                outcomes_[i] = std::move(outcome);
                announce();
                if (listener_.progress && left.size() > 1)
                    listener_.progress("cooking", ++done, left.size());
            });
    }

    void announce() {
        for (std::size_t i = project_.outcomes.size(); i < outcomes_.size() && outcomes_[i]; ++i) {
            Outcome& outcome =
                project_.outcomes.emplace_back(std::move(outcomes_[i]).value_or(Outcome{}));
            if (request_.mode == CookRequest::Mode::check) check_pack(project_.tasks[i], outcome);
            if (listener_.finished) listener_.finished(project_.tasks[i], outcome);
        }
    }

    void tidy_outputs() {
        std::set<fs::path> folders;
        for (const Task& task : project_.tasks)
            folders.insert({task.pack.parent_path(), request_.output_folder(task.source)});
        for (const fs::path& folder : folders)
            platform::remove_stray_temporaries(folder);
        update_manifests(request_, project_);
    }

    const CookRequest& request_;
    const CookListener& listener_;
    CookedProject project_;
    std::map<fs::path, Store> stores_;
    std::vector<std::optional<Outcome>> outcomes_;
    std::vector<std::string> reasons_;
};

// What a watcher compares: which sources there are, and the stamps of what they read.
std::string snapshot(const CookRequest& request, const CookedProject& last) {
    std::string state;
    for (const Source& source : discover(request.paths, request.root, request.output).sources)
        state += platform::to_utf8(source.root / source.path) + '\n';
    for (std::size_t i = 0; i < last.tasks.size(); ++i) {
        const Source& source = last.tasks[i].source;
        std::vector<fs::path> files{"levelcook.json"};
        for (const Observation& seen : last.outcomes[i].record)
            if (seen.kind != Observation::Kind::list)
                files.push_back(platform::from_utf8(seen.path));
        if (last.outcomes[i].record.empty())
            files.push_back(platform::from_utf8(source.path)); // it crashed, or was never tried
        for (const fs::path& file : files)
            state += flatten(platform::stamp_of(source.root / file));
    }
    return state;
}

bool is_outdated(const CookRequest& request, const CookedProject& last) {
    for (std::size_t i = 0; i < last.tasks.size(); ++i)
        if (auto record = last.outcomes[i].record;
            first_change(last.tasks[i].source.root, record, true))
            return true;
    return discover(request.paths, request.root, request.output).sources != last.discovery.sources;
}

} // namespace

fs::path CookRequest::output_folder(const Source& source) const {
    return output.empty() ? source.root / "cooked"
                          : resolved(names_one_pack() ? output.parent_path() : output);
}

fs::path CookRequest::pack_of(const Source& source) const {
    if (names_one_pack()) return output_folder(source) / output.filename();
    fs::path name = source.path.empty() ? source.root.filename() : platform::from_utf8(source.path);
    if (!source.is_level) name.replace_extension();
    return output_folder(source) / (name += ".lpak");
}

CookedProject cook_project(const CookRequest& request, const CookListener& listener) {
    return ProjectCook(request, listener).run();
}

void wait_for_change(const CookRequest& request, const CookedProject& last) {
    // Polling works on every file system, WSL's and network ones too, where notifications do not
    // arrive.
    const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(200)); };
    std::string state = snapshot(request, last);
    do
        pause();
    while (!is_outdated(request, last) && snapshot(request, last) == state);
    do {
        state = snapshot(request, last);
        pause();
    } while (snapshot(request, last) != state);
}

} // namespace levelcook
