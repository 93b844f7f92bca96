#pragma once

#include <levelpack/math.hpp>
#include <levelpack/table.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace levelpack {

inline constexpr std::uint32_t kAllMasks = 0xFFFFFFFF;

/// A pack in a `World`. A world never gives out the same id twice, so a stale one is harmless.
enum class PackId : std::uint32_t { none }; // NOLINT(performance-enum-size): it holds any number
/// Something in a `World` that can move: a marked body, a prop, or what the game has added.
enum class BodyId : std::uint64_t { none }; // NOLINT(performance-enum-size): it holds any number

/// What was touched: an index into `Pack::colliders()` or into `Pack::instances()`. The other is
/// -1. Both are for what the game has added to a `World`.
struct ObjectId {
    std::int32_t collider = -1;
    std::int32_t instance = -1;
    PackId pack = PackId::none; ///< In a `World`, the pack that it is of.
    BodyId body = BodyId::none; ///< In a `World`, what it moves with.
    friend constexpr bool operator==(const ObjectId&, const ObjectId&) = default;
};

/// Refers to any `bool(ObjectId)` callable, which returns false for objects that a query must pass
/// through. It owns nothing, so write it as an argument rather than storing it. The callable must
/// not throw.
class Filter {
public:
    Filter() = default;
    template <class F>
        requires(std::is_object_v<F> && !std::is_same_v<F, Filter> &&
                 std::is_invocable_r_v<bool, const F&, ObjectId>)
    Filter(const F& accepts)
        : callable_(&accepts), call_([](const void* f, ObjectId id) -> bool {
              return (*static_cast<const F*>(f))(id);
          }) {}

    bool operator()(ObjectId id) const { return call_ == nullptr || call_(callable_, id); }

private:
    const void* callable_ = nullptr;
    bool (*call_)(const void*, ObjectId) = nullptr;
};

struct Ray {
    Vec3 origin{};
    Vec3 direction{}; ///< Of any length but zero. Distances are in metres whatever it is.
    float max_distance = kUnlimited;
    std::uint32_t mask = kAllMasks; ///< An object is hit when its mask shares a bit with this.
};

struct Sphere {
    Vec3 center{};
    float radius = 0;
};

/// Everything within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec3 a{};
    Vec3 b{};
    float radius = 0;
};

struct Box {
    Vec3 center{};
    Vec3 half_extents{};
    Quat rotation{};
};

struct Motion {
    Vec3 direction{}; ///< Of any length but zero.
    float max_distance = kUnlimited;
    std::uint32_t mask = kAllMasks;
};

/// What every query says about the triangle that it found. The names are valid while the pack
/// lives.
struct Touch : ObjectId {
    std::uint32_t triangle = 0; ///< An index into `Collision::triangles` of the object.
    std::string_view object;
    std::string_view surface;
    Vec3 point;
};

struct RayHit : Touch {
    float distance = 0;
    Vec3 normal; ///< The triangle's unit outward normal, whichever side was hit.
    bool front_face = true;
};

struct SweepHit : Touch {
    float distance = 0;          ///< How far the shape can move.
    Vec3 normal;                 ///< From the point of contact toward the shape.
    bool started_inside = false; ///< It already overlapped, and the motion leads deeper.
};

struct Contact : Touch {
    Vec3 normal; ///< Moving the shape by `normal * depth` frees it from this contact.
    float depth = 0;
};

struct ClosestPoint : Touch {
    float distance = 0;
    Vec3 normal; ///< The triangle's unit outward normal.
};

namespace detail {
struct Scope;
} // namespace detail

/// The baked collision of a pack, or all that is in a `World`. It is valid while that lives.
///
/// Queries allocate nothing and are safe from many threads. Both sides of a triangle are solid. A
/// query with a number that is not finite finds nothing. One that meets damage finds nothing and
/// sets `Pack::damage_seen()`.
class Collision {
public:
    /// Has nothing to hit.
    Collision() = default;

    /// The nearest hit. No ray slips between triangles or objects that meet; of equal hits the
    /// lowest id wins.
    [[nodiscard]] std::optional<RayHit> cast_ray(const Ray& ray, Filter filter = {}) const noexcept;
    /// Whether `cast_ray` would hit, which is quicker to tell.
    [[nodiscard]] bool any_hit(const Ray& ray, Filter filter = {}) const noexcept;
    /// `cast_ray` for each ray, faster on a large level. Rays for which `hits` has no room are not
    /// cast.
    void cast_rays(std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                   Filter filter = {}) const noexcept;

    /// The first thing in the shape's way. What the shape only grazes, by under half a millimetre,
    /// or is moving out of, is not in its way: so it slides along a floor without catching on the
    /// edges between triangles.
    [[nodiscard]] std::optional<SweepHit>
    sweep_capsule(const Capsule& capsule, const Motion& motion, Filter filter = {}) const noexcept;
    [[nodiscard]] std::optional<SweepHit> sweep_sphere(const Sphere& sphere, const Motion& motion,
                                                       Filter filter = {}) const noexcept;

    /// Fills `contacts` with the deepest ones, deepest first, and returns how many. Inner edges are
    /// left out, so a flat floor gives one contact for each object, and always with the floor's
    /// normal.
    [[nodiscard]] std::size_t overlap_capsule(const Capsule& capsule, std::span<Contact> contacts,
                                              std::uint32_t mask = kAllMasks,
                                              Filter filter = {}) const noexcept;
    [[nodiscard]] std::size_t overlap_box(const Box& box, std::span<Contact> contacts,
                                          std::uint32_t mask = kAllMasks,
                                          Filter filter = {}) const noexcept;

    [[nodiscard]] std::optional<ClosestPoint> closest_point(Vec3 point,
                                                            float max_distance = kUnlimited,
                                                            std::uint32_t mask = kAllMasks,
                                                            Filter filter = {}) const noexcept;

    struct ObjectTriangle : ObjectId {
        std::uint32_t triangle = 0;
        Triangle corners{};
    };

    /// A copy of one object's triangles in world space, for a wireframe or another physics engine.
    /// In a world, give an index with its pack, or a body alone. A capsule's are only near its
    /// surface. Allocates.
    [[nodiscard]] std::vector<Triangle> triangles(ObjectId object) const;
    /// A copy of the triangles whose bounds touch `region`. Allocates.
    [[nodiscard]] std::vector<ObjectTriangle>
    triangles_in(const Bounds& region, std::uint32_t mask = kAllMasks, Filter filter = {}) const;

    /// Around all colliders and colliding instances.
    [[nodiscard]] Bounds bounds() const noexcept;
    /// The up axis, as a unit vector. A world's is that of its first pack.
    [[nodiscard]] Vec3 up() const noexcept;

private:
    friend struct detail::Access;
    const detail::Scope* scope_ = nullptr;
};

} // namespace levelpack
