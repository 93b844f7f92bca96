#include "cooker/job/job.hpp"

#include "cooker/job/history.hpp"
#include "cooker/job/importing.hpp"
#include "validator/level/project_config.hpp"
#include "validator/rules/rules.hpp"

namespace levelcook {

using namespace levelpack;

struct SharedImport {
    Inputs inputs;
    std::vector<Diagnostic> diagnostics;
    std::optional<Model> model;
};
LEVELCOOK_MEMBERS(SharedImport, inputs, diagnostics, model)

namespace {

// The first job to need a prop imports it, while the others wait and then read its result.
std::optional<Model> import_through(const Store& store, SourceFiles& files, const Located& file,
                                    Diagnostics& out, std::vector<std::string>& imported) {
    const Digest key = Store::key("import", file.path);
    const auto lock = store.lock(key);
    auto entry = store.get<SharedImport>(key);
    if (!entry || entry->inputs.first_change(files.root())) {
        SourceFiles own(files.root(), digest_of);
        Diagnostics found;
        auto model = import_file(own, own.locate("", file.path), found);
        entry = {Inputs::of(own.record()), found.sorted(), std::move(model)};
        if (is_repeatable(entry->diagnostics)) store.put(key, *entry);
        imported.push_back(file.path);
    }
    files.adopt(entry->inputs.record);
    for (const Diagnostic& each : entry->diagnostics)
        out.add(each);
    return std::move(entry->model);
}

} // namespace

Digest JobOptions::digest() const {
    std::string severities;
    for (const auto& [code, severity] : overrides)
        severities += fmt::format("{}={} ", info_of(code).name, name_of(severity));
    return digest_of_all(lenient, deny_warnings, playtest, render, profile, severities);
}

Pack open_baked(const std::string& bytes) {
    return Pack::open(std::as_bytes(std::span(bytes))).value();
}

JobResult run_job(const Source& source, const JobOptions& options, const JobMeans& means) {
    SourceFiles files(source.root, digest_of);
    Diagnostics reported_once_for_the_project;
    SourceSettings settings =
        ProjectConfig(files, reported_once_for_the_project).settings_for(source.label());
    settings.policy.lenient = options.lenient;
    settings.policy.of_command_line = options.overrides;

    JobResult result;
    Diagnostics out(settings.policy);
    ReadContext context{.files = files,
                        .out = out,
                        .import_own = import_file,
                        .import_shared = import_file,
                        .play = settings.play,
                        .profile = options.profile == Profile::by_name ? settings.profile
                                                                       : options.profile,
                        .threads = means.threads};
    if (means.store != nullptr)
        context.import_shared = [&](SourceFiles& from, const Located& file, Diagnostics& to) {
            return import_through(*means.store, from, file, to, result.imported);
        };

    if (const auto assembly =
            source.is_level ? read_level(context, source.path) : read_scene(context, source.path)) {
        CachingBaker baker(means.threads, means.store);
        result.pack = bake(*assembly, {options.render, &baker});
        result.trees = baker.counts();
        const Pack pack = open_baked(result.pack);
        // After a bad value the body's size may be nonsense.
        const bool can_play = assembly->play.applies && assembly->play.has_sound_body();
        if (can_play && (assembly->kind == PackKind::scene || !pack.collision().bounds().empty()))
            check_spawns(*assembly, pack, out);
        if (can_play && options.playtest)
            result.reach = playtest(*assembly, pack, means.threads, means.progress, out);
    }
    result.diagnostics = out.sorted();
    result.record = files.record();
    result.succeeded =
        !result.pack.empty() && std::ranges::none_of(result.diagnostics, [&](const Diagnostic& d) {
            return d.severity >= (options.deny_warnings ? Severity::warning : Severity::error);
        });
    return result;
}

} // namespace levelcook
