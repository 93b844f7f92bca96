// The game's own keys on spawns and objects, against the schemas that `levelcook.json` names.

#include "validator/base/codes.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/json_schema/team_schema.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_markup.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/object_names.hpp"
#include "validator/level/other_sources.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {
namespace {

/// Keys that mean something to us or to the engine. A schema is shown those only if it lists them.
bool is_not_the_games(std::string_view key, bool in_scene) {
    constexpr std::array<std::string_view, 7> kOfScenes{
        "tag", "spawnTag", "priority", "enabled", "surface", "collision", "visible"};
    if (key.starts_with(kMarkPrefix) || key == kTagProperty || key == "type") return true;
    const bool is_of_a_component = key.find('.') != std::string_view::npos;
    return in_scene && (is_of_a_component || std::ranges::find(kOfScenes, key) != kOfScenes.end());
}

/// What an object is checked as, and the entries of the metadata that add to its properties.
struct Subject {
    std::string_view type{};
    std::vector<const Json*> entries{};
};

class TeamSchemas {
public:
    TeamSchemas(const ReadContext& context, std::string_view source, const Assembly& assembly,
                const JsonDocument* metadata)
        : context_(context), out_(context.out), assembly_(assembly), metadata_(metadata),
          names_(assembly), others_(context, source), of_spawns_(load_all("spawns")),
          of_objects_(load_all("objects")) {
        for (const AssembledSpawn& spawn : assembly.spawns)
            tags_[spawn.node] = spawn.tag;
    }

    void check(int node, const Subject& subject) {
        if (tags_.contains(node)) check_against(of_spawns_, tags_[node], node, subject);
        if (!subject.type.empty()) check_against(of_objects_, subject.type, node, subject);
    }

private:
    struct Loaded {
        std::string path;
        std::unique_ptr<TeamSchema> schema;
    };
    using SchemasByName = std::map<std::string, const Loaded*>;

    SchemasByName load_all(std::string_view kind) {
        SchemasByName schemas;
        for (const Json& entry : context_.config->root()["schemas"][kind].members()) {
            if (entry.string().empty()) continue; // its own schema has said so
            const Located file = context_.files.locate("", entry.string());
            const auto [loaded, is_new] =
                loaded_.try_emplace(file.path, Loaded{file.path, nullptr});
            if (is_new) {
                auto text = context_.files.read_text(file, kMaxTextBytes, "the schema",
                                                     context_.config->at(entry), out_);
                if (text) loaded->second.schema = TeamSchema::load(*std::move(text), out_);
            }
            if (loaded->second.schema) schemas[composed_form(entry.key())] = &loaded->second;
        }
        return schemas;
    }

    /// A slip in a tag would switch its schema off. `enemy2` is a tag of its own.
    void warn_of_slip(const SchemasByName& schemas, std::string_view name, int node) {
        const bool is_numbered = name.find_first_of("0123456789") != std::string_view::npos;
        if (is_numbered || !unknown_names_.emplace(name).second) return;
        for (const auto& [meant, loaded] : schemas) {
            if (edit_distance(name, meant, 1) > 1) continue;
            out_.add(Code::key_near_miss, assembly_.locate(node),
                     fmt::format("{} is marked {}, so {} does not check it",
                                 quote(assembly_.node_at(node).name), quote(name), loaded->path),
                     did_you_mean(meant));
        }
    }

    void check_against(const SchemasByName& schemas, std::string_view name, int node,
                       const Subject& subject) {
        const auto found = schemas.find(composed_form(name));
        if (found == schemas.end()) {
            warn_of_slip(schemas, name, node);
            return;
        }
        const TeamSchema& schema = *found->second->schema;
        const AssembledNode& object = assembly_.node_at(node);
        const bool in_scene = assembly_.kind == levelpack::PackKind::scene;

        Data keys = object.properties;
        std::map<std::string_view, const Json*> from_metadata;
        for (const Json* entry : subject.entries) {
            for (const Json& member : entry->members()) {
                if (keys.find(member.key()) != nullptr) continue;
                keys.add(member.key(), Data::from(member));
                from_metadata[member.key()] = &member;
            }
        }
        std::erase_if(keys.children, [&](const Data& key) {
            return is_not_the_games(key.key, in_scene) && !schema.lists(key.key);
        });

        const auto references = [&](std::string_view format, std::string_view text) {
            return check_reference(node, format, text);
        };
        for (const KeyFault& fault : schema.check(std::move(keys), in_scene, references, out_)) {
            Location where = assembly_.locate(node);
            if (const auto written = from_metadata.find(fault.key);
                written != from_metadata.end()) {
                if (!reported_.emplace(written->second, fault.problem).second) continue;
                where = metadata_->at_key(*written->second);
            }
            where = where.about(object.name, object.transform.origin.as<float>());
            Advice advice{fault.help};
            if (fault.meant_key) advice.fix = respell_key(where, fault.key, *fault.meant_key);
            out_.add(fault.is_refused ? Code::markup_schema : Code::key_near_miss, where,
                     fmt::format("{} {} (by {})", quote(object.name), fault.problem,
                                 found->second->path),
                     advice);
        }
    }

    std::optional<ReferenceFault> check_reference(int node, std::string_view format,
                                                  std::string_view text) {
        if (format == "object-name") {
            const auto found = names_.find(text, node, out_);
            if (const auto* fault = std::get_if<ObjectNames::Fault>(&found))
                return ReferenceFault{fault->problem, fault->help};
        }
        if (format == "level" && !others_.find(text))
            return ReferenceFault{"is no level of this project", others_.hint_for(text).help};
        if (format == "file") return check_file(text);
        return std::nullopt;
    }

    std::optional<ReferenceFault> check_file(std::string_view text) {
        const Located file = context_.files.locate("", text);
        if (file.is_file()) return std::nullopt;
        if (file.status == Located::Status::wrong_case)
            return ReferenceFault{"differs in case from the file on disk",
                                  did_you_mean(file.spelling)};

        ReferenceFault fault{"is no file of this project", "write its path from the project root"};
        if (file.status != Located::Status::absent) return fault;
        const std::string folder(folder_of(file.path));
        if (const auto meant = out_.closest(file_name_of(file.path), context_.files.list(folder)))
            fault.help = did_you_mean(path_in(folder, *meant));
        return fault;
    }

    const ReadContext& context_;
    Diagnostics& out_;
    const Assembly& assembly_;
    const JsonDocument* metadata_; ///< Null for a scene.
    ObjectNames names_;
    OtherSources others_;
    std::map<std::string, Loaded> loaded_; ///< By path.
    SchemasByName of_spawns_;
    SchemasByName of_objects_;
    std::map<int, std::string_view> tags_; ///< Of spawns, by node.
    std::set<std::pair<const Json*, std::string>> reported_;
    std::set<std::string> unknown_names_;
};

bool names_schemas(const ReadContext& context) {
    return context.config && context.config->root()["schemas"].is_object();
}

} // namespace

void check_team_schemas(const ReadContext& context, const LevelSource& level,
                        const AssembledLevel& assembled) {
    if (!names_schemas(context)) return;
    const Assembly& assembly = assembled.assembly;
    TeamSchemas schemas(context, level.folder, assembly, level.metadata.document.get());
    for (int node = 0; node < std::ssize(assembly.nodes); ++node) {
        if (assembly.node_at(node).is_left_out) continue;
        const NodeEntries entries = entries_of(level, assembled, node);
        schemas.check(node, {entries.type, entries.own});
    }
}

void check_team_schemas(const ReadContext& context, const Assembly& scene) {
    if (!names_schemas(context)) return;
    TeamSchemas schemas(context, scene.file, scene, nullptr);
    for (int node = 0; node < std::ssize(scene.nodes); ++node) {
        const AssembledNode& object = scene.node_at(node);
        const Data* type = object.properties.find("type");
        schemas.check(node, {.type = type != nullptr ? type->text : object.type});
    }
}

} // namespace levelcook
