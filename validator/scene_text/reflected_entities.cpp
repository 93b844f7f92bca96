// From a reflected scene's JSON to its entities: the root, the ids and the parents.

#include "runtime-loader/format/hierarchy.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/detect_format.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/reflected.hpp"
#include "validator/scene_text/reflected_components.hpp"
#include "validator/scene_text/reflected_faults.hpp"
#include "validator/scene_text/reflected_legacy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::int64_t kReflectedVersion = 1;
constexpr std::array<std::string_view, 4> kEntityKeys{"id", "name", "parent", "components"};

/// As for the engine, 1.0 is no integer.
bool is_exactly(const Json& value, std::int64_t integer) {
    return value.kind() == Json::Kind::integer && value.integer() == integer;
}

bool is_entity_id(const Json& value) {
    if (value.kind() != Json::Kind::integer) return false;
    const std::int64_t id = value.integer();
    const bool is_null_handle = (id & kNullHandleBits) == kNullHandleBits;
    return id >= 0 && id <= kLargestEntityId && !is_null_handle;
}

class EntityReader {
public:
    EntityReader(const JsonDocument& json, Strictness mode, Diagnostics& out)
        : json_(json), faults_(mode, out), components_(json, faults_, out) {}

    std::optional<std::vector<Entity>> read() {
        check_root(json_.root());
        if (faults_.has_refused()) return std::nullopt;

        const std::span<const Json> sources = json_.root()["entities"].items();
        entities_.reserve(sources.size());
        for (const Json& source : sources)
            read_entity(source);

        assign_absent_ids();
        link_parents();
        break_cycles();

        if (faults_.has_refused() && !faults_.is_strict()) return std::nullopt;
        return std::move(entities_);
    }

private:
    void check_root(const Json& root) {
        if (!root.is_object()) {
            refuse_root(root, "a scene must be a JSON object",
                        R"(start from {"version": 1, "entities": []})");
            return;
        }

        const Json& entities = root["entities"];
        const std::optional<std::string> look_alike = find_look_alike(root);
        if (look_alike && !entities) {
            refuse_root(root, "this is " + *look_alike, "save it as a reflected .sparkscene");
            return;
        }

        check_version(root);
        if (!entities.is_array()) {
            const std::string found = json_.describe(entities);
            refuse_root(entities, fmt::format("\"entities\" is {}, but it must be a list", found),
                        "write \"entities\": [...]");
        }
    }

    void check_version(const Json& root) {
        const bool is_legacy = legacy::is_dialect_of(root);
        const Json& version = root[is_legacy ? "sceneVersion" : "version"];
        if (is_legacy && root["version"]) {
            refuse_root(version, R"(a scene has "version" or "sceneVersion", never both)",
                        "remove sceneVersion");
        } else if (is_legacy && faults_.is_strict()) {
            refuse_root(version,
                        "the fps profile does not take the legacy \"sceneVersion\" dialect",
                        "open the scene in the editor and save it");
        } else if (!is_exactly(version, kReflectedVersion)) {
            const std::string found = json_.describe(version);
            refuse_root(version, fmt::format("the version is {}, but it must be exactly 1", found),
                        "write \"version\": 1");
        }
    }

    /// Points at the root when `member` is absent.
    void refuse_root(const Json& member, std::string message, std::string help) {
        const Json& place = member ? member : json_.root();
        faults_.refuse_root(json_.at(place), std::move(message), std::move(help));
    }

    void read_entity(const Json& source) {
        if (!source.is_object()) {
            const std::string found = json_.describe(source);
            faults_.refuse(json_.at(source),
                           fmt::format("an entity is {}, but it must be an object", found),
                           "remove it");
            return;
        }

        const std::size_t index = entities_.size();
        Entity& entity = entities_.emplace_back();
        entity.source = &source;

        const Json& name = source["name"];
        entity.name = name.string();
        if (name && !name.is_string()) refuse_member(entity, name, "text in double quotes");

        if (const Json& id = source["id"]) register_id(index, id);

        const Json& parent = source["parent"];
        const bool is_valid_parent = is_entity_id(parent) || is_exactly(parent, Entity::kNoParent);
        if (parent && !is_valid_parent) refuse_member(entity, parent, "-1 or an entity's id");

        report_absent_keys(entity);
        components_.read_all(entity);
    }

    void register_id(std::size_t index, const Json& id) {
        const Entity& entity = entities_[index];
        if (!is_entity_id(id)) {
            refuse_member(entity, id,
                          "a whole number from 0 to 4294967294 whose low 20 bits are not all set");
            return;
        }
        const bool is_new = index_of_id_.emplace(id.integer(), index).second;
        if (!is_new) refuse_member(entity, id, "one that no other entity has");
    }

    void refuse_member(const Entity& entity, const Json& member, std::string_view expected) {
        faults_.refuse(json_.at(member).about(entity.name),
                       fmt::format("the {} of {} is {}, but it must be {}", member.key(),
                                   entity.label(json_), json_.describe(member), expected),
                       "correct it");
    }

    void report_absent_keys(const Entity& entity) {
        const Json& source = *entity.source;
        std::vector<std::string> absent;
        for (const std::string_view key : kEntityKeys) {
            if (!source[key]) absent.emplace_back(key);
        }
        if (absent.empty()) return;

        const std::string keys = quote_list(absent, absent.size(), "or");
        Lapse lapse{
            .code = Code::scene_value_defaulted,
            .where = json_.at(source),
            .problem = fmt::format("{} has no {}", entity.label(json_), keys),
            .outcome = "a default is used",
            .help = kAddWhatIsAbsent,
        };
        faults_.report(entity, std::move(lapse));
    }

    /// An entity without an id takes the lowest that is free, and can be a parent under it.
    void assign_absent_ids() {
        std::int64_t free_id = 0;
        for (std::size_t index = 0; index < entities_.size(); ++index) {
            if ((*entities_[index].source)["id"]) continue;
            while (index_of_id_.contains(free_id))
                ++free_id;
            index_of_id_.emplace(free_id, index);
        }
    }

    void link_parents() {
        for (Entity& entity : entities_) {
            const Json& parent_id = (*entity.source)["parent"];
            if (!is_entity_id(parent_id)) continue;

            const auto parent = index_of_id_.find(parent_id.integer());
            if (parent == index_of_id_.end()) {
                make_root(entity, "does not exist");
            } else {
                entity.parent = static_cast<int>(parent->second);
            }
        }
    }

    // The engine links in file order, so the last link of a cycle is the one that it drops.
    void break_cycles() {
        const auto parent_of = [&](std::size_t index) { return entities_[index].parent; };
        format::for_each_bad_parent(entities_.size(), parent_of, [&](std::size_t member) {
            make_root(entities_[last_of_cycle(member)], "is itself or its own descendant");
        });
    }

    [[nodiscard]] std::size_t last_of_cycle(std::size_t member) const {
        std::size_t last = member;
        std::size_t at = member;
        do {
            assert(entities_[at].parent != Entity::kNoParent);
            at = static_cast<std::size_t>(entities_[at].parent);
            last = std::max(last, at);
        } while (at != member);
        return last;
    }

    void make_root(Entity& entity, std::string_view parent_fault) {
        entity.parent = Entity::kNoParent;
        Lapse lapse{
            .code = Code::scene_hierarchy,
            .where = json_.at((*entity.source)["parent"]),
            .problem = fmt::format("the parent of {} {}", entity.label(json_), parent_fault),
            .outcome = "it becomes a root",
            .help = "a parent is another entity's id, not its place in the list; use -1 for none",
        };
        faults_.report(entity, std::move(lapse));
    }

    const JsonDocument& json_;
    ReflectedFaults faults_;
    ComponentReader components_;
    std::vector<Entity> entities_;
    std::unordered_map<std::int64_t, std::size_t> index_of_id_;
};

} // namespace

std::optional<std::vector<Entity>> read_entities(const JsonDocument& json, Strictness mode,
                                                 Diagnostics& out) {
    return EntityReader(json, mode, out).read();
}

} // namespace levelcook
