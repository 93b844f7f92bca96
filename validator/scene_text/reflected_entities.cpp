#include "runtime-loader/format/hierarchy.hpp"
#include "validator/scene_text/reflected.hpp"

#include <unordered_map>

namespace levelcook {

using namespace levelpack;

namespace {

// Ids are EnTT handles, and one whose low 20 bits are all set is the null handle.
bool is_id(const Json& value) {
    return value.kind() == Json::Kind::integer && value.integer() >= 0 &&
           value.integer() < 0xFFFFFFFF && (value.integer() & 0xFFFFF) != 0xFFFFF;
}

// The legacy dialect's native values, as the engine turns them into text.
std::string legacy_text(const Json& value) {
    if (value.kind() == Json::Kind::boolean) return value.flag() ? "true" : "false";
    if (value.kind() == Json::Kind::integer) return std::to_string(value.integer());
    if (value.is_number()) return fmt::format("{:.6g}", value.number());
    std::string joined(value.string());
    for (const Json& item : value.items())
        joined += (&item == value.items().data() ? "" : ",") + legacy_text(item);
    return joined;
}

std::string_view real_field_name(std::string_view component, std::string_view written) {
    if (component == "MeshRenderer" && written == "mesh") return "meshPath";
    if (component == "Camera" && written == "nearClip") return "nearPlane";
    return component == "Camera" && written == "farClip" ? "farPlane" : written;
}

class EntityReader {
public:
    EntityReader(const JsonDocument& json, Strictness mode, Diagnostics& out)
        : json_(json), out_(out), strict_(mode == Strictness::strict),
          legacy_(json.root()["sceneVersion"]) {}

    std::optional<std::vector<Entity>> read() {
        if (!check_root()) return std::nullopt;
        entities_.reserve(json_.root()["entities"].items().size());
        for (const Json& source : json_.root()["entities"].items()) {
            if (source.is_object())
                read_entity(entities_.emplace_back(), source);
            else
                refuse(json_.at(source),
                       fmt::format("an entity is {}, but it must be an object",
                                   json_.describe(source)),
                       "remove it");
        }
        link_parents();
        return sound_ || strict_ ? std::optional(std::move(entities_)) : std::nullopt;
    }

private:
    bool refuse(const Location& where, const std::string& message, std::string help,
                Code rule = Code::fps_5) {
        out_.add(strict_ ? rule : Code::scene_invalid, where,
                 (!strict_              ? ""
                  : rule == Code::fps_5 ? "F5: "
                                        : "F4: ") +
                     message,
                 std::move(help));
        return sound_ = false;
    }

    /// What strict mode refuses and the editor passes over; `outcome` is what the editor does.
    void lapse(Code code, const Entity& entity, const Location& where, const std::string& problem,
               std::string_view outcome, std::string help) {
        if (strict_)
            refuse(where.about(entity.name), problem, std::move(help));
        else
            out_.add(code, where.about(entity.name), fmt::format("{}, so {}", problem, outcome),
                     std::move(help));
    }

    bool check_root() {
        const Json& root = json_.root();
        const auto bad = [&](const Json& where, const std::string& message, std::string help) {
            return refuse(json_.at(where ? where : root), message, std::move(help), Code::fps_4);
        };
        if (!root.is_object())
            return bad(root, "a scene must be a JSON object",
                       R"(start from {"version": 1, "entities": []})");
        if (const auto format = find_look_alike(root); format && !root["entities"])
            return bad(root, "this is " + *format, "save it as a reflected .sparkscene");
        const Json& version = root[legacy_ ? "sceneVersion" : "version"];
        if (legacy_ && root["version"])
            bad(version, R"(a scene has "version" or "sceneVersion", never both)",
                "remove sceneVersion");
        else if (legacy_ && strict_)
            bad(version, "the fps profile does not take the legacy \"sceneVersion\" dialect",
                "open the scene in the editor and save it");
        else if (version.kind() != Json::Kind::integer || version.integer() != 1)
            bad(version,
                fmt::format("the version is {}, but it must be exactly 1", json_.describe(version)),
                "write \"version\": 1");
        if (!root["entities"].is_array())
            bad(root["entities"],
                fmt::format("\"entities\" is {}, but it must be a list",
                            json_.describe(root["entities"])),
                "write \"entities\": [...]");
        return sound_;
    }

    void read_entity(Entity& entity, const Json& source) {
        entity.source = &source;
        const Json &id = source["id"], &name = source["name"], &parent = source["parent"],
                   &components = source["components"];
        entity.name = name.string();
        const auto wrong = [&](const Json& value, std::string_view expected) {
            refuse(json_.at(value).about(entity.name),
                   fmt::format("the {} of {} is {}, but it must be {}", value.key(),
                               entity.label(json_), json_.describe(value), expected),
                   "correct it");
        };
        if (name && !name.is_string()) wrong(name, "text in double quotes");
        if (id && !is_id(id))
            wrong(id, "a whole number from 0 to 4294967294 whose low 20 bits are not all set");
        else if (id && !index_of_id_.emplace(id.integer(), entities_.size() - 1).second)
            wrong(id, "one that no other entity has");
        if (parent && !is_id(parent) &&
            (parent.kind() != Json::Kind::integer || parent.integer() != -1))
            wrong(parent, "-1 or an entity's id");

        std::vector<std::string> absent;
        for (const std::string_view key : {"id", "name", "parent", "components"})
            if (!source[key]) absent.emplace_back(key);
        if (!absent.empty())
            lapse(Code::scene_value_defaulted, entity, json_.at(source),
                  fmt::format("{} has no {}", entity.label(json_), quote_list(absent, 4, "or")),
                  "a default is used", "add what is absent, or save the scene in the editor");
        if (components && !components.is_array())
            lapse(Code::scene_value_ignored, entity, json_.at(components),
                  fmt::format("the components of {} are not a list", entity.label(json_)),
                  "they are all lost", R"(write "components": [{"type": ..., "fields": {...}}])");
        for (const Json& component : components.items())
            read_component(entity, component);
        for (Component& component : entity.components)
            finish_component(entity, component);
    }

    void read_component(Entity& entity, const Json& source) {
        const Json& written = source["type"];
        if (written && !written.is_string()) {
            refuse(json_.at(written).about(entity.name),
                   fmt::format("a component's type is {}, but it must be text",
                               json_.describe(written)),
                   "correct it");
            return;
        }
        std::string_view type = written.string();
        if (legacy_ && type == "DirectionalLight") type = "LightComponent";
        if (legacy_ && type == "CharacterController") type = "CharacterControllerComponent";
        const Json& fields = source["fields"].is_object() ? source["fields"] : source;
        if (!strict_ && type == "NameComponent") entity.name = fields["name"].string(entity.name);
        if (!strict_ && (type == "NameComponent" ||
                         (type == "TagComponent" && source["fields"].members().empty())))
            return;

        const ComponentSpec* spec = find_component(type);
        if (spec == nullptr) return report_unknown_type(entity, source);
        auto component = std::ranges::find(entity.components, spec, &Component::spec);
        if (component != entity.components.end())
            lapse(Code::scene_value_ignored, entity, json_.at(written),
                  fmt::format("{} has a second {}", entity.label(json_), type),
                  "the two are merged and the later values win", "remove one");
        else
            component = entity.components.insert(
                component, {spec, &source, std::vector<Field>(spec->fields.size())});
        if (!legacy_ && &fields == &source)
            lapse(Code::scene_value_defaulted, entity, json_.at(written),
                  fmt::format("the {} of {} has no \"fields\" object", type, entity.label(json_)),
                  "its values are looked for beside its type", "put them in \"fields\": {...}");
        for (const Json& value : fields.members())
            if (&fields != &source || (value.key() != "type" && value.key() != "fields"))
                read_field(entity, *component, fields, value);
        if (written.string() == "DirectionalLight")
            component->fields[component->index_of("type")] = {"0", &written};
    }

    void report_unknown_type(const Entity& entity, const Json& source) {
        const Json& type = source["type"];
        std::vector<std::string_view> known;
        for (const ComponentSpec& spec : all_components())
            known.push_back(spec.name);
        const std::string with_suffix = std::string(type.string()) + "Component";
        const bool registered = type.string() == "NameComponent" || type.string() == "TagComponent";
        lapse(Code::scene_value_ignored, entity, json_.at(type ? type : source),
              !type ? fmt::format("a component of {} has no type", entity.label(json_))
                    : fmt::format("{} has the component {}, which is {}", entity.label(json_),
                                  quote(type.string()),
                                  registered ? "not allowed in the list" : "unknown"),
              "it is left out",
              registered ? "remove it"
              : find_component(with_suffix) != nullptr
                  ? did_you_mean(with_suffix)
                  : out_.suggest(type.string(), known, "remove it"));
    }

    void read_field(const Entity& entity, Component& component, const Json& fields,
                    const Json& value) {
        const ComponentSpec& spec = *component.spec;
        const std::string_view alias =
            legacy_ ? real_field_name(spec.name, value.key()) : value.key();
        const std::size_t index = component.index_of(fields[alias] ? value.key() : alias);
        if (index == spec.fields.size()) {
            std::vector<std::string_view> known(spec.fields.size());
            std::ranges::transform(spec.fields, known.begin(), &FieldSpec::name);
            return lapse(Code::scene_value_ignored, entity, json_.at_key(value),
                         fmt::format("{} of {} is not a saved field of {}", quote(value.key()),
                                     entity.label(json_), spec.name),
                         "it is left out", out_.suggest(value.key(), known, "remove it"));
        }
        const FieldType type = spec.fields[index].type;
        std::string content = legacy_ ? legacy_text(value) : std::string(value.string());
        const bool has_text = value.is_string() ||
                              (legacy_ && !value.is_object() && value.kind() != Json::Kind::null);
        if (has_text && parses_as(type, content)) {
            component.fields[index] = {std::move(content), &value};
            return;
        }
        reported_.push_back(&spec.fields[index]);
        const std::string problem = fmt::format("{}.{} of {} is {}", spec.name, value.key(),
                                                entity.label(json_), json_.describe(value));
        const bool extra_commas = type >= FieldType::real && type < FieldType::string &&
                                  std::ranges::count(content, ',') >
                                      static_cast<int>(type) - static_cast<int>(FieldType::real);
        const std::string help =
            fmt::format("it must be {}{}", expectation_of(type),
                        extra_commas ? ", with decimal points and not decimal commas" : "");
        if (legacy_)
            lapse(Code::scene_value_ignored, entity, json_.at(value), problem,
                  "its default is used", help);
        else
            refuse(json_.at(value).about(entity.name), problem + ", which does not parse", help);
    }

    void finish_component(const Entity& entity, Component& component) {
        std::vector<std::string> absent;
        for (std::size_t i = 0; i < component.fields.size(); ++i) {
            const FieldSpec& spec = component.spec->fields[i];
            const bool is_main_by_name =
                legacy_ && spec.name == "isMainCamera" && entity.name == "Main Camera";
            if (is_main_by_name) component.fields[i] = {"true", component.source};
            if (component.fields[i].source != nullptr) continue;
            component.fields[i].text = spec.usual;
            if (std::erase(reported_, &spec) == 0) absent.emplace_back(spec.name);
        }
        if (!absent.empty())
            lapse(Code::scene_value_defaulted, entity, json_.at((*component.source)["type"]),
                  fmt::format("the {} of {} has no {}", component.spec->name, entity.label(json_),
                              quote_list(absent, 8, "or")),
                  absent.size() == 1 ? "its default is used" : "their defaults are used",
                  "add what is absent, or save the scene in the editor");
    }

    void link_parents() {
        std::int64_t free_id = 0;
        for (std::size_t i = 0; i < entities_.size(); ++i)
            while (!(*entities_[i].source)["id"] && !index_of_id_.emplace(free_id++, i).second) {}
        const auto orphan = [&](Entity& entity, std::string_view why) {
            entity.parent = -1;
            lapse(Code::scene_hierarchy, entity, json_.at((*entity.source)["parent"]),
                  fmt::format("the parent of {} {}", entity.label(json_), why), "it becomes a root",
                  "a parent is another entity's id, not its place in the list; use -1 for none");
        };
        for (Entity& entity : entities_) {
            const Json& parent = (*entity.source)["parent"];
            if (!is_id(parent)) continue;
            if (const auto found = index_of_id_.find(parent.integer()); found != index_of_id_.end())
                entity.parent = static_cast<int>(found->second);
            else
                orphan(entity, "does not exist");
        }
        const auto parent_of = [&](std::size_t i) { return entities_[i].parent; };
        format::for_each_bad_parent(entities_.size(), parent_of, [&](std::size_t member) {
            std::size_t last =
                member; // the engine links in file order, so the last link is the one that it drops
            for (auto at = static_cast<std::size_t>(parent_of(member)); at != member;
                 at = static_cast<std::size_t>(parent_of(at)))
                last = std::max(last, at);
            orphan(entities_[last], "is itself or its own descendant");
        });
    }

    const JsonDocument& json_;
    Diagnostics& out_;
    bool strict_, legacy_, sound_ = true;
    std::vector<Entity> entities_;
    std::unordered_map<std::int64_t, std::size_t> index_of_id_;
    std::vector<const FieldSpec*>
        reported_; // bad values, which need no second message for being absent
};

} // namespace

std::size_t Component::index_of(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::find(spec->fields, name, &FieldSpec::name) -
                                    spec->fields.begin());
}

float Component::number(std::string_view name) const {
    return text::parse_float(text::trim((*this)[name].text)).value_or(0);
}
Vec3 Component::vector(std::string_view name) const {
    return text::parse_vec3(text::trim((*this)[name].text)).value_or(Vec3{});
}

const Component* Entity::find(std::string_view type) const {
    const auto found =
        std::ranges::find(components, type, [](const Component& c) { return c.spec->name; });
    return found == components.end() ? nullptr : &*found;
}

std::string Entity::label(const JsonDocument& json) const {
    return name.empty() ? fmt::format("the unnamed entity on line {}", json.at(*source).line)
                        : quote(name);
}

std::optional<std::vector<Entity>> read_entities(const JsonDocument& json, Strictness mode,
                                                 Diagnostics& out) {
    return EntityReader(json, mode, out).read();
}

} // namespace levelcook
