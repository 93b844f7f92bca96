#pragma once

// Link `levelpack::navigation`, which needs Detour.

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/nav_data.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class dtNavMesh;
class dtQueryFilter;

namespace levelpack {

/// A part of a route, in one gait. It starts where the one before it ends.
struct NavLeg {
    Gait gait = Gait::walk;
    std::string object;       ///< The lift, ladder, zone or link; else empty.
    std::vector<Vec3> points; ///< Of the feet.
};

struct NavPoint {
    Vec3 point;
    std::string_view surface; ///< Valid while the mesh lives.
};

/// Where one agent can go in a pack that was cooked with `--navmesh`. Points are feet, in the
/// pack's own space. It is a copy, and does not need the pack. Use each from one thread at a time.
class NavMesh {
public:
    /// Metres within which the mesh is looked for.
    static constexpr float kUsualReach = 2;

    /// With no name, for the pack's first agent. It checks each tile before Detour gets it.
    [[nodiscard]] static Result<NavMesh> open(const Pack& pack, std::string_view agent = {});

    NavMesh(NavMesh&&) noexcept;
    NavMesh& operator=(NavMesh&&) noexcept;
    ~NavMesh();

    [[nodiscard]] std::string_view agent() const noexcept;
    [[nodiscard]] PlayerBody body() const noexcept;

    /// The corners of the way, from the mesh's nearest point to `start` to its nearest to `end`. It
    /// is empty when there is no way, or when the mesh is not within `reach` of both.
    [[nodiscard]] std::vector<Vec3> find_path(Vec3 start, Vec3 end, float reach = kUsualReach);
    /// The same way, with what to do on each part of it.
    [[nodiscard]] std::vector<NavLeg> find_route(Vec3 start, Vec3 end, float reach = kUsualReach);
    [[nodiscard]] std::optional<NavPoint> nearest_point(Vec3 point, float reach = kUsualReach);

    /// The doors and locked teleporters that matter to this agent, sorted. All start open.
    [[nodiscard]] std::vector<std::string> doors() const;
    /// False when `doors()` lacks it.
    bool set_door_open(std::string_view door, bool is_open);
    /// A metre of that surface counts as `cost` metres, which is at least 1. False for a surface
    /// that the pack lacks, or a cost that cannot be.
    bool set_cost(std::string_view surface, float cost);
    /// All start allowed. Walking always is.
    void set_allowed(Gait gait, bool is_allowed);

    // For Detour's own queries and crowds. <levelpack/nav_data.hpp> has the flags and areas.
    [[nodiscard]] dtNavMesh& detour() noexcept;
    /// It follows the doors, costs and gaits.
    [[nodiscard]] const dtQueryFilter& filter() const noexcept;
    [[nodiscard]] Vec3 to_detour(Vec3 point) const noexcept;
    [[nodiscard]] Vec3 from_detour(Vec3 point) const noexcept;

private:
    struct State;
    explicit NavMesh(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace levelpack
