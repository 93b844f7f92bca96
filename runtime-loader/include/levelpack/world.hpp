#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/gameplay.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace levelpack {

namespace detail {
class WorldState;
} // namespace detail

/// How a box or a capsule of the game's own answers queries. The world copies the texts.
struct ShapeSettings {
    std::string_view name{};
    std::string_view surface = "default";
    std::uint32_t mask = kAllMasks;
};

/// Packs, and the things in them that move. It copies and rebuilds no geometry.
///
/// Its const members and its collision are safe from many threads. A change needs the world to
/// itself. A call with an id that is not in the world, or with a transform that is not finite or is
/// squashed flat, changes nothing and gives false or `none`.
class World {
public:
    World();
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// It follows every later change, and survives a move of the world.
    [[nodiscard]] Collision collision() const noexcept;

    // Packs

    /// The world keeps the pack alive. One pack may be added many times. The first gives the world
    /// its axes, and one that has others is refused unless `transform` turns or mirrors it.
    PackId add(std::shared_ptr<const Pack> pack, const Transform& transform = {});
    /// With what was spawned from it.
    bool remove(PackId pack);
    bool set_transform(PackId pack, const Transform& transform);
    [[nodiscard]] std::optional<Transform> transform(PackId pack) const noexcept;
    /// In the order in which they were added.
    [[nodiscard]] std::vector<PackId> packs() const;
    [[nodiscard]] std::shared_ptr<const Pack> pack(PackId pack) const noexcept;

    // Finding bodies

    /// By its name or `metadata` id. It tries each pack's marked bodies, props and zones in turn,
    /// and then what the game has added. It is a linear search, so keep the id.
    [[nodiscard]] std::optional<BodyId> find(std::string_view name,
                                             PackId in = PackId::none) const noexcept;
    /// By an index into `Pack::bodies()`, `instances()` or `zones()`.
    [[nodiscard]] BodyId body(PackId pack, std::size_t index) const noexcept;
    [[nodiscard]] BodyId instance(PackId pack, std::size_t index) const noexcept;
    [[nodiscard]] BodyId zone(PackId pack, std::size_t index) const noexcept;

    // Adding bodies

    /// A solid copy of any of the pack's assets, placed in the level or not. `Asset::scale` is
    /// applied first.
    BodyId spawn(PackId pack, std::string_view asset, const Transform& transform);
    BodyId spawn(PackId pack, std::string_view asset, Vec3 position, Quat rotation = {});
    /// Its transform is its centre and rotation.
    BodyId add_box(const Box& box, const ShapeSettings& settings = {});
    /// Its transform starts at `origin`, such as a character's feet. A scale leaves its radius be.
    BodyId add_capsule(const Capsule& capsule, Vec3 origin, const ShapeSettings& settings = {});
    /// What belongs to a pack is only switched off.
    bool remove(BodyId body);

    // Changing bodies. Each takes along what is inside it.

    /// The body's own place, in the world.
    bool set_transform(BodyId body, const Transform& transform);
    /// It keeps its scale; and its rotation, unless one is given.
    bool set_transform(BodyId body, Vec3 position, std::optional<Quat> rotation = std::nullopt);
    /// Puts a marked body where its track has it at that time, within its pack and outer body.
    /// False for one without a track.
    bool set_time(BodyId body, double seconds, Playback playback = Playback::once);
    /// Puts a body of a pack back at rest.
    bool reset(BodyId body);
    /// Switched off, it is not solid, and its zones hold nothing.
    bool set_enabled(BodyId body, bool enabled);

    [[nodiscard]] std::optional<Transform> transform(BodyId body) const noexcept;
    /// False too inside a body that is switched off.
    [[nodiscard]] bool is_enabled(BodyId body) const noexcept;
    [[nodiscard]] std::string_view name(BodyId body) const noexcept;

private:
    std::unique_ptr<detail::WorldState> state_;
};

} // namespace levelpack
