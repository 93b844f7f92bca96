#pragma once

// All that the page's view draws and says. web/plan.d.ts describes each part as the script gets it.
// Places are those of `PlayFrame`: x east, y north, z up.

#include "cooker/reports/palette.hpp"
#include "validator/base/route.hpp"
#include "validator/playtest/stage/play_frame.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {
struct JobResult;
}

namespace levelcook::page {

/// What one switch of the page shows and hides.
enum class Layer : std::uint8_t {
    level,
    props,
    spawns,
    zones,
    bodies,
    goals,
    paths,
    links,
    objects,
    findings,
};
std::string_view name_of(Layer layer);

using ThingIndex = std::size_t;

struct Span {
    std::size_t first = 0;
    std::size_t size = 0;
};

struct Thing {
    std::string name;
    std::string kind;
    Layer layer = Layer::level;
    levelpack::Vec3 position{};
    float radius = 0;
    bool is_centre = false; ///< Whether `position` is the middle of its box, and not its origin.
    std::string surface{};
    std::string detail{};
    std::string entry{};
};

struct Batch {
    Layer layer = Layer::level;
    Span vertices{};
    levelpack::VertexLayout layout{};
    std::int32_t tag_offset = -1;
    Span indices{};
    std::uint32_t index_size = 0;
    levelpack::Transform local{};
    Span copies{};
    std::int32_t material = -1;
};

/// These go to the GPU as they are. A float holds any whole number of 24 bits.
struct Tag {
    float thing = 0;
    float color = 0;
};
struct Copy {
    levelpack::Transform transform;
    Tag tag;
};
struct Stroke {
    levelpack::Vec3 start;
    levelpack::Vec3 end;
    float thing = 0;
    float foot = 0; ///< It is hidden by a cut below this height.
    float color = 0;
    float pixels = 0; ///< Its width. Below 0, it is a ring of that size.
};

// web/meshes.js counts these floats.
static_assert(sizeof(Copy) == 14 * sizeof(float) && sizeof(Stroke) == 10 * sizeof(float));

struct Label {
    ThingIndex thing = 0;
    std::string text;
    std::string_view style;
};

struct Sight {
    levelpack::Vec3 position;
    float radius = 0;
    float cut = 0;
    std::optional<ThingIndex> thing{};
    std::vector<Leg> legs{};
    bool shows_whole_route = false;
};

struct Plan {
    /// The pack must outlive it.
    explicit Plan(const levelpack::Pack& source);

    const levelpack::Pack& pack;
    PlayFrame frame;
    palette::Surfaces surfaces;

    levelpack::Bounds bounds;
    levelpack::Bounds drawn_bounds;
    std::optional<float> cut;
    std::vector<Thing> things;
    std::vector<Batch> drawn;
    std::vector<Batch> solid;
    std::vector<Batch> reach;
    std::map<std::int32_t, Span> images; ///< By the index of the pack's texture.
    std::map<Layer, std::vector<Stroke>> strokes;
    std::vector<Label> labels;
    std::map<std::string, Sight> sights;
    std::string buffer;

    std::vector<bool> has_thing; ///< For each node.

    /// `node` may be -1. What is marked on it becomes a detail.
    ThingIndex add(Thing thing, std::int32_t node = -1);
    /// The same, in the middle of a box of the pack's.
    ThingIndex add(Thing thing, std::int32_t node, const levelpack::Bounds& box);

    Span store(std::span<const std::byte> bytes);
    template <class T> Span store(const std::vector<T>& values) {
        return store(std::as_bytes(std::span(values)));
    }
};

/// The findings are in the order of the page.
Plan plan_of(const levelpack::Pack& pack, const JobResult& result);

// Its steps, each in a file of its own.
void add_faces(Plan& plan, std::span<const FloorPatch> reach);
void add_gameplay(Plan& plan, const JobResult& result);
void add_sights(Plan& plan, const JobResult& result);
void choose_first_cut(Plan& plan, std::span<const FloorPatch> reach, float floor_reached);

/// The ids of the page's entries, numbered from 1.
std::string id_of_finding(std::size_t number);
std::string id_of_route(std::size_t number);

/// It stores the strokes, so the buffer is whole only after this.
std::string write_plan(Plan& plan);

} // namespace levelcook::page
