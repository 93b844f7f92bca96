#include "validator/level/project_config.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/glob.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/json_schema/built_in.hpp"
#include "validator/json_schema/schema.hpp"
#include "validator/level/read_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

namespace levelcook {
namespace {

/// The schema has reported any word that is none of the four.
Severity severity_named(std::string_view word) {
    if (word == "allow") return Severity::allowed;
    if (word == "note") return Severity::note;
    if (word == "warn") return Severity::warning;
    return Severity::error;
}

void read_overrides(const JsonDocument& document, const Json& table, Overrides& into,
                    Diagnostics& out) {
    for (const Json& entry : table.members()) {
        const Severity severity = severity_named(entry.string());
        if (auto refusal = refuse_override(entry.key(), severity)) {
            refusal->where = document.at_key(entry);
            out.add(*refusal);
        } else if (const auto code = find_code(entry.key())) {
            into[*code] = severity;
        }
    }
}

/// Lays the document's root, or an entry of its `sources`, over `settings`.
void apply_entry(const JsonDocument& document, const Json& entry, SourceSettings& settings,
                 Diagnostics& out) {
    read_overrides(document, entry["severity"], settings.policy.of_source, out);
    for (const Json& object : entry["objects"].members()) {
        Overrides& of_object = settings.policy.of_objects[composed_form(object.key())];
        read_overrides(document, object, of_object, out);
    }

    settings.play.read(document, entry, out);
    settings.pack.read(document, entry, out);

    if (const Json& profile = entry["profile"])
        settings.profile = profile.string() == "fps" ? Profile::fps : Profile::general;
}

std::string help_for_unknown_code(std::string_view name) {
    Closest search(name);
    for (const CodeInfo& info : all_codes())
        search.consider(info.name);

    const std::optional<std::string>& meant = search.best();
    return meant ? did_you_mean(*meant) : "`levelcook explain` lists them";
}

} // namespace

std::optional<Diagnostic> refuse_override(std::string_view name, Severity severity) {
    const auto code = find_code(name);
    if (!code) {
        return Diagnostic{.code = Code::invalid_value,
                          .message = quote(name) + " is not a diagnostic code",
                          .help = help_for_unknown_code(name)};
    }

    if (severity == Severity::error || info_of(*code).can_be_lowered()) return std::nullopt;
    return Diagnostic{
        .code = Code::invalid_value,
        .message = quote(name) + " cannot be lowered, since it leaves no correct pack",
        .help = fmt::format("fix its cause instead: see `levelcook explain {}`", name)};
}

ProjectConfig::ProjectConfig(SourceFiles& files, Diagnostics& out) {
    const Located file = files.locate("", kConfigName);
    if (file.status == Located::Status::absent) return;

    const Location itself{.file = file.path};
    auto text = files.read_text(file, kMaxTextBytes, "the project's settings", itself, out);
    if (!text) return;

    document_ = JsonDocument::parse(*std::move(text), out);
    if (!document_) return;

    check_schema(*document_, BuiltInSchema::levelcook, out);
    const Json& root = document_->root();
    apply_entry(*document_, root, common_, out);

    const auto has_section = [&](std::string_view name) { return root[name].is_object(); };
    common_.reads_config =
        has_section("schemas") || std::ranges::any_of(kInheritedSections, has_section);

    for (const Json& item : root["exclude"].items())
        exclusions_.push_back({Pattern(item.string()), &item});
    for (const Json& entry : root["sources"].members()) {
        source_entries_.push_back({Pattern(entry.key()), &entry});
        SourceSettings discarded{.play = {.player = common_.play.player}};
        apply_entry(*document_, entry, discarded, out); // which is what checks it
    }
}

const ProjectConfig& project_config_of(SourceFiles& files) {
    return files.memo().remember<ProjectConfig>("", [&] {
        Diagnostics reported_already;
        return ProjectConfig(files, reported_already);
    });
}

bool ProjectConfig::excludes(std::string_view path) const {
    const std::string form = composed_form(path);
    const auto matches = [&](const Entry& entry) { return entry.pattern.matches(form); };
    return std::ranges::any_of(exclusions_, matches);
}

SourceSettings ProjectConfig::settings_for(std::string_view source) const {
    const std::string form = composed_form(source);
    SourceSettings settings = common_;
    Diagnostics reported_already;
    for (const Entry& entry : source_entries_) {
        if (entry.pattern.matches(form))
            apply_entry(*document_, *entry.json, settings, reported_already);
    }
    return settings;
}

} // namespace levelcook
