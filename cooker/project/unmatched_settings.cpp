#include "cooker/project/unmatched_settings.hpp"

#include "cooker/job/task.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/glob.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/project_config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

class SettingsCheck {
public:
    SettingsCheck(const CookRequest& request, CookedProject& project, const fs::path& root)
        : request_(request), project_(project), root_(root),
          config_(*project.discovery.roots.at(root).config) {
        for (const std::string& path : project.discovery.roots.at(root).skipped)
            skipped_.insert(composed_form(path));
        for (const Source& source : project.discovery.sources) {
            if (source.root == root) outcomes_[composed_form(source.label())] = nullptr;
        }
        for (std::size_t i = 0; i < project.tasks.size(); ++i) {
            const Source& source = project.tasks[i].source;
            if (source.root == root)
                outcomes_[composed_form(source.label())] = &project.outcomes[i];
        }
    }

    void run() {
        const JsonDocument& document = *config_.document();
        for (const auto& [pattern, json] : config_.exclusions()) {
            if (matches_nothing(pattern)) report_exclusion(json->string(), document.at(*json));
        }

        check_objects(Pattern("**"), document.root());
        for (const auto& [pattern, json] : config_.source_entries()) {
            if (matches_nothing(pattern)) {
                report_pattern(json->key(), "sources", document.at_key(*json));
            } else {
                check_objects(pattern, *json);
            }
        }
    }

private:
    /// Whether this cook has met every source that the pattern could match.
    [[nodiscard]] bool has_seen_all_of(const Pattern& pattern) const {
        const std::string place(pattern.fixed_part());
        if (!pattern.has_wildcard() && outcomes_.contains(place)) return true;

        for (std::string_view above = place; !above.empty(); above = folder_of(above)) {
            if (skipped_.contains(std::string(above))) return false;
        }
        const fs::path whole = place.empty() ? root_ : root_ / platform::from_utf8(place);
        const auto covers = [&](const fs::path& searched) {
            return relative_within(whole, searched).has_value();
        };
        return std::ranges::any_of(project_.discovery.searched, covers);
    }

    [[nodiscard]] bool matches_nothing(const Pattern& pattern) {
        const auto matches = [&](const std::string& path) { return pattern.matches(path); };
        if (!pattern.has_wildcard() && outcomes_.contains(std::string(pattern.fixed_part())))
            return false;
        if (std::ranges::any_of(outcomes_ | std::views::keys, matches)) return false;
        if (std::ranges::any_of(skipped_, matches)) return false;
        if (has_seen_all_of(pattern)) return true;

        const Located::Status status = disk_.locate("", pattern.fixed_part()).status;
        return status == Located::Status::absent || status == Located::Status::wrong_case;
    }

    void report_pattern(std::string_view pattern, std::string_view section, Location where) {
        report(std::move(where),
               fmt::format("{} in \"{}\" matches nothing, so it has no effect", quote(pattern),
                           section),
               spelling_.suggest(
                   pattern, outcomes_ | std::views::keys,
                   "paths start at this file's folder, and case counts; correct it or remove it"));
    }

    /// A clean checkout may lack what it excludes, so only one that nearly matches is a mistake.
    void report_exclusion(std::string_view written, Location where) {
        const Pattern in_any_case(fold_case(written));
        const auto matches = [&](const std::string& source) {
            return in_any_case.matches(fold_case(source));
        };
        const auto sources = outcomes_ | std::views::keys;
        if (std::ranges::any_of(sources, matches) || spelling_.closest(written, sources)) {
            report_pattern(written, "exclude", std::move(where));
            return;
        }
        project_.remark(request_, root_, std::string(kConfigName),
                        {Code::entry_unused, std::move(where),
                         quote(written) + R"( in "exclude" matches nothing)",
                         "that is fine for something that is not always there"});
    }

    void check_objects(const Pattern& pattern, const Json& entry) {
        const std::span<const Json> objects = entry["objects"].members();
        if (objects.empty() || !has_seen_all_of(pattern)) return;

        std::set<std::string> met;
        for (const auto& [source, outcome] : outcomes_) {
            if (!pattern.matches(source)) continue;
            if (outcome == nullptr || !outcome->objects_met) return;
            met.insert(outcome->objects_met->begin(), outcome->objects_met->end());
        }

        for (const Json& object : objects) {
            if (met.contains(composed_form(object.key()))) continue;
            report(config_.document()->at_key(object),
                   fmt::format("no object is named {}, so its severities have no effect",
                               quote(object.key())),
                   "give the whole name, in the same case and with any .001; or remove it");
        }
    }

    void report(Location where, std::string message, std::string help) {
        project_.remark(
            request_, root_, std::string(kConfigName),
            {Code::setting_matches_nothing, std::move(where), std::move(message), std::move(help)});
    }

    const CookRequest& request_;
    CookedProject& project_;
    const fs::path& root_;
    const ProjectConfig& config_;
    SourceFiles disk_{root_};
    Diagnostics spelling_; ///< Only for its suggestions.
    std::set<std::string> skipped_;
    std::map<std::string, const Outcome*> outcomes_; ///< By source. Null for another shard's.
};

} // namespace

void check_settings_match(const CookRequest& request, CookedProject& project) {
    for (const auto& [root, settings] : project.discovery.roots) {
        if (settings.config->document() != nullptr && !settings.is_broken())
            SettingsCheck(request, project, root).run();
    }
}

} // namespace levelcook
