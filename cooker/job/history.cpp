#include "cooker/job/history.hpp"

#include "cooker/job/importing.hpp"

namespace levelcook {
namespace {

/// Enough to switch between a few branches or sets of options without cooking again.
constexpr std::size_t kMostRemembered = 8;

using History = std::vector<PastCook>;

Digest history_key(const Source& source) {
    return Store::key("history", source.path, source.is_level);
}

// The fps profile resolves paths differently in a folder called Scenes, and the root may be that
// folder.
Digest options_digest(const Source& source, const JobOptions& options) {
    return digest_of_all(options.digest(), source.root.filename() == "Scenes");
}

} // namespace

Inputs Inputs::of(std::vector<Observation> record) {
    const bool uses_panda = std::ranges::any_of(record, [](const Observation& o) {
        return o.kind == Observation::Kind::read && extension_of(o.path) == ".bam";
    });
    return {std::move(record), uses_panda ? installed_panda_version() : ""};
}

std::optional<std::string> Inputs::first_change(const fs::path& root) {
    if (auto path = levelcook::first_change(root, record)) return path->empty() ? "." : *path;
    return panda.empty() || panda == installed_panda_version()
               ? std::nullopt
               : std::optional<std::string>("Panda3D");
}

bool is_repeatable(std::span<const Diagnostic> diagnostics) {
    return std::ranges::none_of(diagnostics, [](const Diagnostic& d) {
        return d.code == Code::system_failure || d.code == Code::model_needs_panda;
    });
}

std::optional<PastCook> recall(const Store& store, const Source& source, const JobOptions& options,
                               std::string& why_not) {
    History history = store.get<History>(history_key(source)).value_or(History());
    why_not =
        history.empty() ? "this build of levelcook has not cooked it yet" : "the options changed";
    bool explained = false;
    for (PastCook& past : history) {
        if (past.options != options_digest(source, options)) continue;
        const auto change = past.inputs.first_change(source.root);
        if (!change) return std::move(past);
        if (!std::exchange(explained, true)) why_not = *change + " changed";
    }
    return std::nullopt;
}

void memorize(const Store& store, const Source& source, const JobOptions& options,
              const JobResult& result, const Digest& pack) {
    if (!is_repeatable(result.diagnostics)) return;
    if (result.succeeded) store.save(pack, result.pack);
    History history = store.get<History>(history_key(source)).value_or(History());
    history.insert(history.begin(),
                   {options_digest(source, options), Inputs::of(result.record), result.diagnostics,
                    result.succeeded, pack, result.pack.size()});
    history.resize(std::min(history.size(), kMostRemembered));
    store.put(history_key(source), history);
}

} // namespace levelcook
