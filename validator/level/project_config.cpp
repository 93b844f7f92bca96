#include "validator/level/project_config.hpp"

#include "validator/base/glob.hpp"
#include "validator/json_schema/schema.hpp"

namespace levelcook {
namespace {

void read_overrides(const JsonDocument& document, const Json& table, Overrides& into,
                    Diagnostics& out) {
    for (const Json& entry : table.members()) {
        const std::string_view word = entry.string();
        const Severity severity = word == "allow"  ? Severity::allowed
                                  : word == "note" ? Severity::note
                                  : word == "warn" ? Severity::warning
                                                   : Severity::error;
        if (auto refusal = refuse_override(entry.key(), severity)) {
            refusal->where = document.at_key(entry);
            out.add(*refusal);
        } else if (const auto code = find_code(entry.key())) {
            into[*code] = severity;
        }
    }
}

} // namespace

std::optional<Diagnostic> refuse_override(std::string_view name, Severity severity) {
    if (const auto code = find_code(name)) {
        if (info_of(*code).can_be_lowered() || severity == Severity::error) return std::nullopt;
        return Diagnostic{Code::invalid_value,
                          {},
                          quote(name) + " cannot be lowered, since it leaves no correct pack",
                          fmt::format("fix its cause instead: see `levelcook explain {}`", name)};
    }
    Closest search(name);
    for (const CodeInfo& info : all_codes())
        search.consider(info.name);
    return Diagnostic{Code::invalid_value,
                      {},
                      quote(name) + " is not a diagnostic code",
                      search.best() ? did_you_mean(search.best().value_or(""))
                                    : "`levelcook explain` lists them"};
}

ProjectConfig::ProjectConfig(SourceFiles& files, Diagnostics& out) {
    const Located file = files.locate("", kConfigName);
    if (file.status == Located::Status::absent) return;
    if (auto text = files.read_text(file, kMaxTextBytes, "the project's settings",
                                    {.file = file.path}, out))
        document_ = JsonDocument::parse(*std::move(text), out);
    if (!document_) return;
    check_schema(*document_, BuiltInSchema::levelcook, out);
    SourceSettings unused; // applying every entry checks it
    apply(document_->root(), unused, out);
    for (const Json& entry : document_->root()["sources"].members())
        apply(entry, unused, out);
}

void ProjectConfig::apply(const Json& entry, SourceSettings& settings, Diagnostics& out) const {
    read_overrides(*document_, entry["severity"], settings.policy.of_source, out);
    for (const Json& object : entry["objects"].members())
        read_overrides(*document_, object, settings.policy.of_objects[std::string(object.key())],
                       out);
    settings.play.read(*document_, entry, out);
    if (const Json& profile = entry["profile"])
        settings.profile = profile.string() == "fps" ? Profile::fps : Profile::general;
}

bool ProjectConfig::excludes(std::string_view path) const {
    return document_ &&
           std::ranges::any_of(document_->root()["exclude"].items(), [&](const Json& pattern) {
               return matches_pattern(pattern.string(), path);
           });
}

SourceSettings ProjectConfig::settings_for(std::string_view source) const {
    SourceSettings settings;
    if (!document_) return settings;
    Diagnostics reported_already;
    apply(document_->root(), settings, reported_already);
    for (const Json& entry : document_->root()["sources"].members())
        if (matches_pattern(entry.key(), source)) apply(entry, settings, reported_already);
    return settings;
}

} // namespace levelcook
