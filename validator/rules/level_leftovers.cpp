// What gets left in a scene by accident: a duplicate that was never moved, an imported overlay, and
// a placeholder whose position was applied.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. Things that lie within about this of each other are in the same place.
constexpr double kSamePlace = 0.002;
/// In cells. Designers favour round numbers, which must not lie on a cell's edge.
constexpr double kOffRoundNumbers = 0.318;
/// Metres. A placeholder's origin may lie so far from its mesh, as a hanging lamp's does.
constexpr float kNearItsMesh = 1;

/// Equal for things of one shape in one place.
class Likeness {
public:
    Likeness(std::size_t kind, const std::array<Vec3d, 4>& points) : kind_(kind) {
        const auto cell_of = [](double metres) {
            return std::floor(metres / kSamePlace + kOffRoundNumbers);
        };
        for (std::size_t i = 0; i < cells_.size(); ++i)
            cells_[i] = cell_of(points[i / 3][i % 3]);
    }

    friend bool operator<(const Likeness& a, const Likeness& b) {
        return std::tie(a.kind_, a.cells_) < std::tie(b.kind_, b.cells_);
    }

private:
    std::size_t kind_;
    std::array<double, 12> cells_{};
};

// Two ramps that cross have the same bounds, so how the vertices lean is compared too.
Likeness likeness_of(const Soup& soup) {
    const Vec3d center = soup.bounds.center().as<double>();
    Vec3d offsets;
    Vec3d leanings;
    for (const Vec3 vertex : soup.vertices) {
        const Vec3d offset = vertex.as<double>() - center;
        offsets += offset;
        leanings += times(offset, Vec3d{offset.y, offset.z, offset.x});
    }

    const auto count = static_cast<double>(soup.vertices.size());
    return {soup.triangles.size(),
            {soup.bounds.min.as<double>(), soup.bounds.max.as<double>(), offsets / count,
             leanings / (count * largest(soup.bounds.size()))}};
}

Likeness likeness_of(const AssembledInstance& instance) {
    const Matrix& place = instance.transform;
    // The origin comes first, since that is where most props differ.
    return {instance.asset, {place.origin, place.x, place.y, place.z}};
}

void report_double(const Location& where, std::string_view name, std::string_view original,
                   Diagnostics& out) {
    out.add(
        Code::exact_double, where,
        fmt::format("{} is an exact double of {}, in the same place", quote(name), quote(original)),
        "delete one of them; it may be a duplicate that was never moved, or an imported overlay");
}

// With another mask a double has a purpose, and with `use_visible` each twin is one.
void check_double_colliders(const LevelSource& level, const Assembly& assembly, Diagnostics& out) {
    std::map<std::pair<std::uint32_t, Likeness>, std::string_view> originals;
    for (const AssembledCollider& collider : assembly.colliders) {
        if (!collider.name.starts_with(level.metadata.collider_prefix)) continue;
        const auto [original, is_first] =
            originals.try_emplace({collider.mask, likeness_of(collider.soup)}, collider.name);
        if (is_first) continue;

        const Location where =
            Location{.file = assembly.file}.about(collider.name, collider.soup.bounds.center());
        report_double(where, collider.name, original->second, out);
    }
}

void check_double_props(const LevelSource& level, const Assembly& assembly, Diagnostics& out) {
    std::map<Likeness, std::string_view> originals;
    for (const AssembledInstance& instance : assembly.instances) {
        const auto [original, is_first] =
            originals.try_emplace(likeness_of(instance), instance.name);
        if (is_first) continue;

        const bool is_in_model =
            instance.node >= 0 && instance.node < std::ssize(level.model->nodes);
        const std::string& file =
            is_in_model ? assembly.file : level.metadata.document->file().path();
        report_double(
            Location{.file = file}.about(instance.name, instance.transform.origin.as<float>()),
            instance.name, original->second, out);
    }
}

bool lie_within(const Bounds& a, const Bounds& b, float distance) {
    return largest(a.min - b.max) <= distance && largest(b.min - a.max) <= distance;
}

void check_placeholder_origins(const LevelSource& level, const Assembly& assembly,
                               Diagnostics& out) {
    for (const AssembledInstance& instance : assembly.instances) {
        if (instance.node < 0 || instance.node >= std::ssize(level.model->nodes)) continue;
        const ModelNode& node = level.model->nodes[static_cast<std::size_t>(instance.node)];
        if (!level.has_faces(node) || node.base || !node.copies.empty()) continue;

        const Bounds seen = transformed(node.world, level.mesh_bounds_of(node));
        const Vec3 origin = instance.transform.origin.as<float>();
        Bounds prop = transformed(instance.transform, assembly.assets[instance.asset].bounds);
        prop.add(origin);
        if (lie_within(seen, prop, kNearItsMesh)) continue;

        out.add(Code::placeholder_off_origin, level.model->at(node).about(node.name, seen.center()),
                fmt::format("the prop of {} will stand at its origin, {}, and not at its mesh, {}",
                            quote(node.name), coordinates(origin), coordinates(seen.center())),
                "use Object > Set Origin to bring the origin to the mesh, or delete the object");
    }
}

void check_overlays(const LevelSource& level, Diagnostics& out) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < level.roles.size(); ++index) {
        if (level.owns(index, Role::overlay)) names.push_back(level.model->nodes[index].name);
    }
    if (names.empty()) return;

    out.add(Code::overlay_left_out, Location{.file = level.model->file}.about(names.front()),
            fmt::format("{} came from `levelcook export`, and {} left out", quote_list(names, 1),
                        names.size() == 1 ? "is" : "are"),
            "delete the overlay once you have looked at it");
}

} // namespace

void check_level_leftovers(const LevelSource& level, const AssembledLevel& assembled,
                           Diagnostics& out) {
    check_double_colliders(level, assembled.assembly, out);
    check_double_props(level, assembled.assembly, out);
    check_placeholder_origins(level, assembled.assembly, out);
    check_overlays(level, out);
}

} // namespace levelcook
