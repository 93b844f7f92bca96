#include "cooker/project/project_digests.hpp"

#include "cooker/cache/known_digests.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/task.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/source_files.hpp"

#include <cassert>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

void ProjectDigests::load(std::span<const Task> tasks) {
    loaded_at_ = KnownDigests::Clock::now();
    for (const Task& task : tasks) {
        const auto [known, is_new] = by_root_.try_emplace(task.source.root);
        if (is_new && task.cache_folder && task.mode != Mode::check)
            known->second.load(Store(*task.cache_folder), task.source.root);
    }
}

void ProjectDigests::save(std::span<const Task> tasks, std::span<const Outcome> outcomes) {
    assert(tasks.size() == outcomes.size());
    for (std::size_t i = 0; i < tasks.size(); ++i)
        note_files_of(tasks[i], outcomes[i]);
    for (const Task& task : tasks)
        if (task.cache_folder) of(task).save(Store(*task.cache_folder), task.source.root);
}

void ProjectDigests::note_files_of(const Task& task, const Outcome& outcome) {
    KnownDigests& known = of(task);
    // This takes it that nothing wrote into the pack within a tick of its renaming, in mid-cook.
    known.note(task.pack, {outcome.published_stamp, outcome.pack}, KnownDigests::Clock::now());

    // A file that could not be read is on record as an empty one.
    const Digest of_nothing = digest_of("");
    for (const Observation& seen : outcome.record) {
        if (seen.kind != Observation::Kind::read || seen.digest == of_nothing) continue;
        known.note(task.source.root / platform::from_utf8(seen.path), {seen.stamp, seen.digest},
                   loaded_at_);
    }
}

} // namespace levelcook
