#include "cooker/job/job.hpp"

#include "cooker/bake/axes_change.hpp"
#include "cooker/bake/bake.hpp"
#include "cooker/bake/baker.hpp"
#include "cooker/bake/sharing.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/caching_baker.hpp"
#include "cooker/job/importing.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/job/source.hpp"
#include "cooker/navmesh/navmesh_bake.hpp"
#include "runtime-loader/format/axes.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/pack_settings.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/read_context.hpp"
#include "validator/playtest/playtest.hpp"
#include "validator/rules/rules.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Tells a listener, if there is one, which step the job is at.
class StepTeller {
public:
    StepTeller(const StepListener& listener, const JobOptions& options) : listener_(listener) {
        constexpr std::size_t kStepsOfEveryJob = 3; // reading, baking and checking
        step_.step_count = kStepsOfEveryJob;
        if (options.playtest) ++step_.step_count;
        if (options.settings.pack.navmesh == true) ++step_.step_count;
    }

    void begin(std::string name) {
        assert(begun_ < step_.step_count);
        step_.name = std::move(name);
        step_.steps_done = begun_;
        ++begun_;
        count_parts(0, 0);
    }

    void count_parts(std::size_t done, std::size_t total) {
        step_.parts_done = done;
        step_.part_count = total;
        if (listener_) listener_(step_);
    }

private:
    const StepListener& listener_;
    JobStep step_;
    std::size_t begun_ = 0;
};

void meet_objects(const Assembly& assembly, Diagnostics& out) {
    const auto meet_all = [&](const auto& named_things) {
        for (const auto& thing : named_things)
            out.meet(thing.name);
    };
    meet_all(assembly.nodes);
    meet_all(assembly.colliders);
    meet_all(assembly.assets);
    meet_all(assembly.instances);
    meet_all(assembly.spawns);
    meet_all(assembly.zones);
}

/// A pack that is not sound is never the source's fault.
bool verify_baked(const Pack& pack, const Source& source, Diagnostics& out) {
    const Result<void> verified = pack.verify();
    if (verified) return true;
    out.add(Code::system_failure, {.file = source.label()}, verified.error().message(),
            "this is a fault in levelcook or in its cache; try again with --no-cache");
    return false;
}

format::Axes axes_wanted(const Assembly& assembly, const PackSettings& settings) {
    return {settings.up.value_or(assembly.up), settings.handedness.value_or(assembly.handedness)};
}

bool has_axes(const Assembly& assembly, format::Axes axes) {
    return format::Axes{assembly.up, assembly.handedness} == axes;
}

/// In the designer's axes, so that the findings are too.
void bake_and_play(const Assembly& assembly, const Source& source, const JobOptions& options,
                   Baker& baker, StepTeller& steps, Diagnostics& out, JobResult& result) {
    steps.begin("baking");
    const bool is_final = has_axes(assembly, axes_wanted(assembly, options.settings.pack));
    result.pack = bake(assembly, {.render = options.render && is_final, .baker = &baker});

    steps.begin("checking");
    // After an error no pack is published, but the rules on one still have things to say.
    const Pack pack = open_baked(result.pack);
    if (!out.has_errors() && !verify_baked(pack, source, out)) return;

    check_baked(assembly, pack, out);
    if (!options.playtest || !assembly.play.can_be_played()) return;

    steps.begin("playing");
    const auto progress = std::bind_front(&StepTeller::count_parts, &steps);
    if (auto played = playtest(assembly, pack, baker.threads(), progress, out)) {
        result.play = std::move(played->summary);
        if (options.reach) result.play->reach = patches_of(played->reach, pack);
        result.reach = std::move(played->reach);
    }
}

/// Makes a pack that has passed its checks into what the settings ask for.
void finish_pack(Assembly& assembly, const Source& source, const JobOptions& options, Baker& baker,
                 StepTeller& steps, Diagnostics& out, JobResult& result) {
    const PackSettings& settings = options.settings.pack;
    const format::Axes axes = axes_wanted(assembly, settings);
    std::optional<BakedNavigation> navigation;
    if (settings.navmesh == true) {
        steps.begin("finding paths");
        navigation = bake_navigation(assembly, open_baked(result.pack), settings.agents, axes,
                                     baker.threads(), out);
        if (out.has_errors()) return;
    }

    const bool changes_axes = !has_axes(assembly, axes);
    if (changes_axes) {
        change_axes(assembly, axes);
        result.pack = bake(assembly, {.render = options.render, .baker = &baker});
    }

    if (navigation) result.pack = with_navigation(open_baked(result.pack), *navigation);

    if (settings.shared_assets == true) {
        SplitPack split = split_off_shared(open_baked(result.pack));
        result.pack = std::move(split.rest);
        result.shared = std::move(split.shared);
    }

    if (changes_axes || navigation || !result.shared.empty())
        verify_baked(open_baked(result.pack, result.shared), source, out);
}

} // namespace

Pack open_baked(const std::string& bytes, std::span<const BakedSharedPack> shared) {
    std::map<std::string, const std::string*> bytes_of_file;
    for (const BakedSharedPack& each : shared)
        bytes_of_file[file_of_shared_pack(each.id)] = &each.bytes;

    const auto open_shared = [&](std::string_view file) {
        return std::make_shared<const Pack>(open_baked(*bytes_of_file.at(std::string(file))));
    };
    return Pack::open(std::as_bytes(std::span(bytes)), open_shared).value();
}

JobResult run_job(const Source& source, const JobOptions& options, const JobMeans& means) {
    SourceFiles files(source.root, digest_of);
    const SourceSettings& settings = options.settings;
    Diagnostics out(options.policy());
    JobResult result;
    StepTeller steps(means.on_step, options);

    steps.begin("reading");
    const ReadContext context{
        .files = files,
        .out = out,
        .import_own = import_file,
        .import_shared = shared_importer(means.store, result.imported),
        .play = settings.play,
        .profile = options.profile == Profile::by_name ? settings.profile : options.profile,
        .threads = means.threads,
        .config = settings.reads_config ? project_config_of(files).shared_document() : nullptr};
    std::optional<Assembly> assembly = source.is_level ? read_and_check_level(context, source.path)
                                                       : read_and_check_scene(context, source.path);
    if (assembly) {
        CachingBaker baker(means.threads, means.store);
        bake_and_play(*assembly, source, options, baker, steps, out, result);
        if (!out.has_errors()) finish_pack(*assembly, source, options, baker, steps, out, result);
        result.trees_built = baker.trees_built();
        result.trees_reused = baker.trees_reused();

        meet_objects(*assembly, out);
        result.links = assembly->play.links;
        result.accepted_areas = assembly->play.accepted.size();
        result.objects_met = out.objects_met();
    }

    result.diagnostics =
        options.keeps_every_finding ? out.sorted(Diagnostics::kMostHeld) : out.sorted();
    result.record = files.record();
    const auto is_fatal = [&](const Diagnostic& each) {
        return fails(each.severity, options.deny_warnings);
    };
    result.succeeded = assembly && std::ranges::none_of(result.diagnostics, is_fatal);
    return result;
}

} // namespace levelcook
