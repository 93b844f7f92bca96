// Signs that the level as a whole was exported wrongly.

#include "validator/level/level.hpp"

namespace levelcook {

using namespace levelpack;

void check_proportions(Level& level) {
    if (!level.names_known) return;
    Assembly& assembly = level.assembly;
    const Location whole{.file = assembly.file};
    if (assembly.parts.empty() && level.placed_assets.empty())
        level.out.add(Code::nothing_drawn, whole, "the level has nothing to draw",
                      "colliders are never drawn, so give each a visible twin");
    const bool props_collide =
        std::ranges::any_of(assembly.instances, [&](const AssembledInstance& instance) {
            return !assembly.assets[instance.asset].collision.triangles.empty();
        });
    if (assembly.colliders.empty() && !props_collide && assembly.play.applies)
        level.out.add(
            Code::collision_none, whole,
            "nothing in the level collides, so the player will fall for ever",
            fmt::format(
                "start the names of solid objects with {}, or set collision.use_visible to true",
                quote(level.prefix)));

    Bounds box;
    Vec3d facing; // the area seen along each axis
    std::size_t triangles = 0;
    for (const AssembledCollider& collider : assembly.colliders) {
        box.add(collider.soup.bounds);
        triangles += collider.soup.triangles.size();
        const std::size_t step =
            1 + collider.soup.triangles.size() / 512; // a sample will do for a hint
        for (std::size_t i = 0; i < collider.soup.triangles.size(); i += step)
            facing +=
                absolute(area_normal(collider.soup.corners(i))) * (static_cast<double>(step) / 2);
    }
    if (box.empty()) return;
    const Vec3 size = box.size();
    const std::string measures =
        fmt::format("{} x {} x {} m", rounded(size.x), rounded(size.y), rounded(size.z));
    if (size.z > 1.5 * size.y && facing.y > 2 * facing.z && !props_collide)
        level.out.add(
            Code::level_sideways, whole,
            fmt::format("the level seems to lie on its side: it is {} and mostly wall", measures),
            "export glTF with Transform > +Y Up ticked, or OBJ with Up Axis set to Y");
    if ((largest(size) >= 900 && sum(facing) / static_cast<double>(triangles) > 1000) ||
        (largest(size) < assembly.play.player.height && !props_collide))
        level.out.add(
            Code::odd_scale, whole,
            fmt::format("the level's scale looks wrong: it is {}, and the player is {} m tall",
                        measures, rounded(assembly.play.player.height)),
            "one unit is one metre; check the scene's Unit Scale and the export's Scale");
}

} // namespace levelcook
