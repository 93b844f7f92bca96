#include "validator/level/level_colliders.hpp"

#include "validator/base/json.hpp"
#include "validator/level/markup/model_markup.hpp"
#include "validator/level/roles.hpp"

#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

namespace levelcook {
namespace {

constexpr std::string_view kUnnamedCollider = "level_model";

class ColliderGatherer {
public:
    ColliderGatherer(const LevelSource& level, const AssembledLevel& assembled)
        : level_(level), model_(*level.model), metadata_(level.metadata), assembled_(assembled) {}

    std::vector<GatheredCollider> run() && {
        std::map<std::string_view, std::size_t> first_owner;
        std::set<std::string_view> with_faces;
        for (std::size_t index = 0; index < model_.nodes.size(); ++index) {
            if (!collides(index)) continue;
            first_owner.try_emplace(name_for(index), level_.roles[index].owner);
            if (!level_.has_faces(model_.nodes[index])) continue;
            with_faces.insert(name_for(index));
            add_mesh(index);
        }
        for (const auto& [name, owner] : first_owner) {
            if (!with_faces.contains(name)) colliders_[{name, -1, "", 0}].name = name;
        }

        std::vector<GatheredCollider> sorted;
        sorted.reserve(colliders_.size());
        for (auto& [kind, collider] : colliders_) {
            collider.node = first_owner.at(collider.name);
            sorted.push_back(std::move(collider));
        }
        return sorted;
    }

private:
    /// A name, a body, a surface and a mask.
    using Kind = std::tuple<std::string_view, int, std::string_view, std::uint32_t>;

    [[nodiscard]] bool collides(std::size_t node) const {
        if (level_.roles[node].role == Role::collider) return true;
        if (!level_.may_be_solid(node)) return false;
        return marked_solidity(assembled_.markup, model_, node)
            .value_or(metadata_.visible_collides && level_.is_drawn(node));
    }

    [[nodiscard]] std::string_view name_for(std::size_t node) const {
        const std::string& name = model_.nodes[level_.roles[node].owner].name;
        return name.empty() ? kUnnamedCollider : name;
    }

    /// The collider's own mark wins over its entry of `collision_surfaces`, and that over a
    /// parent's. The surface `default`, which `init` writes there, says nothing.
    [[nodiscard]] const MarkValue* mark_for(std::size_t node, MarkKey key,
                                            const Json& setting) const {
        if (!setting || setting.string() == kDefaultSurface)
            return find_upward(assembled_.markup, model_, node, key);
        return find_upward(assembled_.markup, model_, node, key, level_.roles[node].owner);
    }

    void add_mesh(std::size_t index) {
        const Json& entry = metadata_.surface_entry(name_for(index));
        const MarkValue* own_surface = mark_for(index, MarkKey::surface, entry["surface"]);
        const MarkValue* own_mask = mark_for(index, MarkKey::mask, entry["mask"]);
        const std::uint32_t mask =
            own_mask != nullptr ? own_mask->mask() : metadata_.mask_of(entry);

        const ModelNode& node = model_.nodes[index];
        const ModelMesh& mesh = level_.mesh_of(node);
        for (const levelpack::Matrix& placement : node.placements()) {
            for (const Primitive& primitive : mesh.primitives) {
                const MarkValue* marked = surface_of(primitive, assembled_.material_surfaces);
                if (marked == nullptr) marked = own_surface;
                const std::string_view surface =
                    marked != nullptr ? metadata_.surface_types.spelling_of(marked->words.front())
                                      : metadata_.surface_of(entry);

                GatheredCollider& collider = collider_for(index, surface, mask);
                const auto piece = static_cast<std::uint32_t>(collider.nodes.size() - 1);
                collider.meshes.push_back({&mesh, placement, piece, &primitive});
            }
        }
    }

    /// Its last piece is the node's.
    GatheredCollider& collider_for(std::size_t index, std::string_view surface,
                                   std::uint32_t mask) {
        const auto node = static_cast<int>(index);
        const auto [entry, is_new] = colliders_.try_emplace(
            {name_for(index), assembled_.assembly.body_of(node), surface, mask});
        GatheredCollider& collider = entry->second;
        if (is_new)
            collider = {.name = std::string(name_for(index)),
                        .surface = std::string(surface),
                        .mask = mask};
        if (is_new || collider.nodes.back() != node) collider.nodes.push_back(node);
        return collider;
    }

    const LevelSource& level_;
    const Model& model_;
    const LevelMetadata& metadata_;
    const AssembledLevel& assembled_;
    std::map<Kind, GatheredCollider> colliders_;
};

} // namespace

std::vector<GatheredCollider> gather_colliders(const LevelSource& level,
                                               const AssembledLevel& assembled) {
    return ColliderGatherer(level, assembled).run();
}

} // namespace levelcook
