#include "cooker/cache/archive.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/reports/inspect.hpp"
#include "validator/import/model.hpp"

#include <set>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. Less is rounding.
constexpr float kSame = 5e-4F;

std::string json_of(const Value& value) {
    std::string text = JsonWriter(0).value(value).text();
    text.pop_back();
    return text;
}

std::string shown(const Value& value) {
    const std::string text = json_of(value);
    return text.size() <= 60                     ? text
           : value.kind() == Value::Kind::string ? "a long text"
                                                 : "a long value";
}

std::string metres(Vec3 shift) { return rounded(length(shift)) + " m"; }

Digest look_of(const Pack& pack, Table<Draw> draws) {
    std::multiset<Digest> parts;
    for (const Draw& draw : draws) {
        Material material = pack.materials()[static_cast<std::size_t>(draw.material)];
        std::vector<ContentId> images;
        for (const TextureSlot* slot : slots_of(material))
            images.push_back(pack.textures()[static_cast<std::size_t>(slot->texture)].id);
        parts.insert(digest_of_all(pack.meshes()[draw.mesh].id, draw.transform, material.base_color,
                                   material.emissive, material.metallic, material.roughness,
                                   images));
    }
    return digest_of_all(std::vector(parts.begin(), parts.end()));
}

// What a move leaves alone: the area, and how far it lies from the bounds' corner on average.
std::pair<double, Vec3d> shape_of(const Pack& pack, std::size_t collider) {
    const Vec3d corner = pack.colliders()[collider].bounds.min.as<double>();
    double area = 0;
    Vec3d moment;
    for (const Triangle& t :
         pack.collision().triangles({static_cast<std::int32_t>(collider), -1})) {
        const Triangled wide{t[0].as<double>() - corner, t[1].as<double>() - corner,
                             t[2].as<double>() - corner};
        area += length(area_normal(wide));
        moment += (wide[0] + wide[1] + wide[2]) * (length(area_normal(wide)) / 3);
    }
    return {area, moment / area};
}

class Comparison {
public:
    Comparison(const Pack& before, const Pack& after) : before_(before), after_(after) {}

    std::vector<Change> run() {
        if (std::ranges::equal(before_.bytes(), after_.bytes())) return {};
        if (before_.kind() != after_.kind())
            return {{"changed", "pack", "", "one is a level and the other a scene"}};
        colliders();
        if (before_.kind() == PackKind::level) instances();
        assets();
        spawn();
        zones();
        nodes();
        values("metadata", "", before_.metadata(), after_.metadata(), "");
        if (look_of(before_, before_.draws()) != look_of(after_, after_.draws()))
            add("changed", "pack", "", "the level's drawn meshes or materials changed");
        if (changes_.empty())
            add("changed", "pack", "",
                "the packs differ in fine detail: less than a millimetre, an order or a setting");
        return std::move(changes_);
    }

private:
    void add(std::string kind, std::string subject, std::string_view name, std::string message) {
        changes_.push_back(
            {std::move(kind), std::move(subject), std::string(name), std::move(message)});
    }

    /// Pairs the items that `keep` accepts by name, repeats in their order, and reports those
    /// without a partner.
    template <class T, class Keep, class Both>
    void match(const char* subject, Table<T> before, Table<T> after, Keep keep, Both both) {
        std::map<std::string_view, std::array<std::vector<std::size_t>, 2>> by_name;
        for (std::size_t side = 0; side < 2; ++side)
            for (std::size_t i = 0; i < (side == 0 ? before : after).size(); ++i)
                if (const T item = (side == 0 ? before : after)[i]; keep(item))
                    by_name[item.name][side].push_back(i);
        for (const auto& [name, sides] : by_name) {
            for (std::size_t i = 0; i < std::max(sides[0].size(), sides[1].size()); ++i) {
                const char* kind = i >= sides[0].size()   ? "added"
                                   : i >= sides[1].size() ? "removed"
                                                          : nullptr;
                if (kind != nullptr)
                    add(kind, subject, name, fmt::format("{} {} {}", subject, name, kind));
                else
                    both(sides[0][i], sides[1][i]);
            }
        }
    }
    static constexpr auto kAll = [](const auto&) { return true; };

    void placement(const char* subject, std::string_view name, const Transform& was,
                   const Transform& now) {
        if (length(now.origin - was.origin) > kSame)
            add("moved", subject, name,
                fmt::format("{} moved {}", name, metres(now.origin - was.origin)));
        const auto size = [](const Transform& t) {
            return Vec3{length(t.x), length(t.y), length(t.z)};
        };
        const auto turn = [](Vec3 a, Vec3 b) { return length(normalized(a) - normalized(b)); };
        if (length(size(now) - size(was)) > kSame)
            add("changed", subject, name, fmt::format("{} was resized", name));
        if (turn(was.x, now.x) + turn(was.y, now.y) + turn(was.z, now.z) > kSame)
            add("changed", subject, name, fmt::format("{} was turned", name));
    }

    void colliders() {
        match("collider", before_.colliders(), after_.colliders(), kAll,
              [&](std::size_t i, std::size_t j) {
                  const Collider was = before_.colliders()[i], now = after_.colliders()[j];
                  const auto change = [&](const std::string& what) {
                      add("changed", "collider", now.name, fmt::format("{} {}", now.name, what));
                  };
                  const auto [area_was, middle_was] = shape_of(before_, i);
                  const auto [area_now, middle_now] = shape_of(after_, j);
                  const Vec3 shift = now.bounds.center() - was.bounds.center();
                  if (was.triangle_count != now.triangle_count)
                      change(fmt::format("changed shape, from {} to {}", was.triangle_count,
                                         count_of(now.triangle_count, "triangle")));
                  else if (length(now.bounds.size() - was.bounds.size()) > kSame ||
                           std::abs(area_now / area_was - 1) > 1e-4 ||
                           length(middle_now - middle_was) > kSame)
                      change("changed shape, or was turned");
                  else if (length(shift) > kSame)
                      add("moved", "collider", now.name,
                          fmt::format("{} moved {}", now.name, metres(shift)));
                  if (was.surface != now.surface)
                      change(
                          fmt::format("changed surface, from {} to {}", was.surface, now.surface));
                  if (was.mask != now.mask) change("changed mask");
              });
    }

    // Blender renumbers duplicates, so props are told apart by where they stand, and only then by
    // name.
    void instances() {
        std::map<std::string_view, std::array<std::multimap<Digest, Instance>, 2>> by_asset;
        for (const Instance& was : before_.instances())
            by_asset[was.asset_name][0].emplace(digest_of_all(was.transform), was);
        for (const Instance& now : after_.instances()) {
            auto& [gone, come] = by_asset[now.asset_name];
            if (const auto same = gone.find(digest_of_all(now.transform)); same != gone.end())
                gone.erase(same);
            else
                come.emplace(Digest{}, now);
        }
        for (const auto& [asset, sides] : by_asset) {
            std::multimap<std::string_view, Transform> gone;
            for (const auto& [place, was] : sides[0])
                gone.emplace(was.name, was.transform);
            std::size_t added = 0;
            for (const auto& [place, now] : sides[1]) {
                const auto was = gone.find(now.name);
                if (was == gone.end())
                    ++added;
                else
                    placement("instance", now.name, gone.extract(was).mapped(), now.transform);
            }
            for (const auto& [kind, count] :
                 {std::pair("added", added), std::pair("removed", gone.size())})
                if (count > 0)
                    add(kind, "instance", asset,
                        fmt::format("{} {} {} {}", count, asset, count == 1 ? "prop" : "props",
                                    kind));
        }
    }

    void assets() {
        match("asset", before_.assets(), after_.assets(), kAll, [&](std::size_t i, std::size_t j) {
            const Asset was = before_.assets()[i], now = after_.assets()[j];
            if (was.collision_triangles != now.collision_triangles || was.bounds != now.bounds ||
                look_of(before_, was.draws) != look_of(after_, now.draws))
                add("changed", "asset", now.name, fmt::format("the model of {} changed", now.name));
        });
    }

    void spawn() {
        const auto words = [](const std::optional<Spawn>& s) {
            return s ? fmt::format("{} facing {}", coordinates(s->position_with_offset),
                                   coordinates(s->facing))
                     : "none";
        };
        if (words(before_.spawn()) != words(after_.spawn()))
            add("changed", "spawn", "",
                fmt::format("spawn changed, from {} to {}", words(before_.spawn()),
                            words(after_.spawn())));
    }

    void zones() {
        if (before_.kind() == PackKind::scene) return; // its triggers are among its nodes
        match("zone", before_.zones(), after_.zones(), kAll, [&](std::size_t i, std::size_t j) {
            placement("zone", after_.zones()[j].name, before_.zones()[i].transform,
                      after_.zones()[j].transform);
        });
    }

    void nodes() {
        const bool is_scene = before_.kind() == PackKind::scene;
        const auto is_plain = [&](const Node& node) {
            return is_scene ||
                   (!node.name.empty() && (node.type == "mesh" || node.type == "empty"));
        };
        match("node", before_.nodes(), after_.nodes(), is_plain, [&](std::size_t i, std::size_t j) {
            const Node was = before_.nodes()[i], now = after_.nodes()[j];
            const auto parent = [](const Pack& pack, const Node& node) {
                return pack.nodes()[static_cast<std::size_t>(node.parent)].name;
            };
            placement("node", now.name, was.transform, now.transform);
            if (std::tie(was.type, was.model_path, was.material_path) !=
                std::tie(now.type, now.model_path, now.material_path))
                add("changed", "node", now.name,
                    fmt::format("{} changed type, model or material", now.name));
            if (parent(before_, was) != parent(after_, now))
                add("changed", "node", now.name, fmt::format("{} has another parent", now.name));
            values("node", now.name, was.properties, now.properties, "");
        });
        for (const Node& now : after_.nodes())
            if (const auto was =
                    is_plain(now) || now.name.empty() ? std::nullopt : before_.find_node(now.name))
                values("node", now.name, was->properties, now.properties, "");
    }

    void values(const char* subject, std::string_view owner, const Value& was, const Value& now,
                const std::string& path) {
        if (was.kind() == Value::Kind::object && now.kind() == Value::Kind::object) {
            std::set<std::string_view> keys;
            for (const Value& side : {was, now})
                for (const Member& member : side.members())
                    keys.insert(member.key);
            for (const std::string_view key : keys)
                values(subject, owner, was[key], now[key],
                       path.empty() ? std::string(key) : fmt::format("{}.{}", path, key));
            return;
        }
        const std::string what = fmt::format("{} {}", owner.empty() ? subject : owner, path);
        const std::string_view name = owner.empty() ? path : owner;
        if (!was || !now)
            add(now ? "added" : "removed", subject, name, what + (now ? " added" : " removed"));
        else if (json_of(was) != json_of(now))
            add("changed", subject, name,
                fmt::format("{} changed, from {} to {}", what, shown(was), shown(now)));
    }

    const Pack &before_, &after_;
    std::vector<Change> changes_;
};

} // namespace

std::vector<Change> compare_packs(const Pack& before, const Pack& after) {
    return Comparison(before, after).run();
}

} // namespace levelcook
