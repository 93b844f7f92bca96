#include "cooker/job/history.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/job/archived.hpp"
#include "cooker/job/inputs.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/source.hpp"
#include "validator/base/digest_value.hpp"
#include "validator/base/source_files.hpp"
#include "validator/scene_text/fps_mesh_files.hpp"

#include <cstddef>
#include <utility>

namespace levelcook {
namespace {

/// Enough to switch between a few branches or sets of options without cooking again.
constexpr std::size_t kMostRemembered = 8;

/// The newest first.
using History = std::vector<PastCook>;

// Without the root, so that a project that is moved or cloned keeps its cache.
Digest history_key(const Source& source) {
    return Store::key("history", source.path, source.is_level);
}

History history_of(const Store& store, const Source& source) {
    return store.get<History>(history_key(source)).value_or(History());
}

Digest options_digest(const Source& source, const JobOptions& options) {
    // The fps profile resolves paths differently in a folder called Scenes, which may be the root.
    const bool root_is_scenes = source.root.filename() == kScenesFolder;
    return digest_of_all(options, root_is_scenes);
}

} // namespace

std::optional<PastCook> recall(const Store& store, const Source& source, const JobOptions& options,
                               KnownDigests& known, std::string& why_not) {
    History history = history_of(store, source);
    const Digest wanted = options_digest(source, options);
    const SourceFiles disk(source.root, digest_of);
    std::optional<std::string> newest_change;
    for (PastCook& past : history) {
        if (past.options != wanted) continue;
        const auto change = past.inputs.first_change(disk, known);
        if (!change) return std::move(past);
        if (!newest_change) newest_change = change;
    }

    if (newest_change) {
        why_not = *newest_change + " changed";
    } else {
        why_not = history.empty() ? "this build of levelcook has not cooked it yet"
                                  : "the options or its settings changed";
    }
    return std::nullopt;
}

void memorize(const Store& store, const Source& source, const JobOptions& options,
              const JobResult& result, const Digest& pack) {
    if (!is_repeatable(result.diagnostics)) return;
    if (result.succeeded) store.save(pack, result.pack);
    for (const BakedSharedPack& shared : result.shared)
        if (result.succeeded) store.save_unless_present(shared.id, shared.bytes);

    History history = history_of(store, source);
    history.insert(history.begin(), {.options = options_digest(source, options),
                                     .inputs = Inputs::of(result.record),
                                     .diagnostics = result.diagnostics,
                                     .objects_met = result.objects_met,
                                     .play = result.play,
                                     .succeeded = result.succeeded,
                                     .pack = pack,
                                     .pack_size = result.pack.size(),
                                     .shared = ids_of(result.shared)});
    if (history.size() > kMostRemembered) history.resize(kMostRemembered);
    store.put(history_key(source), history);
}

} // namespace levelcook
