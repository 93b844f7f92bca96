// What has no faces: spawns, zones, bodies, goals, paths, links and plain objects.

#include "cooker/job/job.hpp"
#include "cooker/reports/mark_words.hpp"
#include "cooker/reports/page/pen.hpp"
#include "cooker/reports/page/plan.hpp"
#include "cooker/reports/palette.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace levelcook::page {

using namespace levelpack;

namespace {

constexpr float kSpotPixels = 14;
constexpr float kSmallSpotPixels = 7;
constexpr float kFacingMetres = 1.2F;

std::string kind_of_goal(const Mark& mark) { return mark.exit.empty() ? "goal" : "exit"; }

class GameplayGatherer {
public:
    explicit GameplayGatherer(Plan& plan) : plan_(plan), pack_(plan.pack) {}

    void add_spawn(const Spawn& spawn) {
        std::string detail = "tag " + quote(spawn.tag);
        if (!spawn.enabled) detail += ", disabled";
        const Pen pen = pen_for({.name = std::string(spawn.name),
                                 .kind = "spawn",
                                 .layer = Layer::spawns,
                                 .position = plan_.frame.convert(spawn.position),
                                 .radius = kFacingMetres,
                                 .detail = detail},
                                spawn.node, palette::kSpawn);
        pen.dot(spawn.position, kSpotPixels);
        pen.line(spawn.position, spawn.position + spawn.facing * kFacingMetres);
        pen.label();
    }

    void add_zone(const Zone& zone) {
        const auto mark = pack_.find_mark(zone.node);
        const bool is_goal = mark && mark->goal;
        const Thing thing{.name = std::string(zone.node < 0 ? zone.name : node_at(zone.node).name),
                          .kind = is_goal ? kind_of_goal(*mark) : "zone",
                          .layer = is_goal ? Layer::goals : Layer::zones};
        const Bounds box = transformed(zone.transform.as<double>(), {{-1, -1, -1}, {1, 1, 1}});

        const Pen pen(plan_, plan_.add(thing, zone.node, box),
                      is_goal ? palette::kGoal : palette::kZone);
        if (zone.shape == Zone::Shape::sphere)
            pen.sphere(zone.transform);
        else
            pen.box(zone.transform);
        pen.label(zone.name);
        zone_nodes_.insert(zone.node);
    }

    /// With its track, and a thin box where that ends.
    void add_body(const Body& body) {
        const Thing thing{.name = std::string(body.name),
                          .kind = "body",
                          .layer = Layer::bodies,
                          .position = plan_.frame.convert(body.rest.origin),
                          .detail = in_words(pack_, body)};
        const Pen pen(plan_, plan_.add(thing, body.node, body.bounds), palette::kBody);
        pen.label();

        std::vector<Vec3> track;
        for (const TrackKey& key : body.track)
            track.push_back(key.position);
        pen.line_through(track);
        if (body.bounds.empty()) return pen.dot(body.rest.origin, kSmallSpotPixels);

        const Transform box = placing_of(body.bounds);
        pen.box(box);
        if (track.empty()) return;
        const Matrix move =
            body.pose_at(body.duration()).as<double>() * inverse(body.rest.as<double>());
        pen.box((move * box.as<double>()).as<float>(), Pen::kThinPixels);
    }

    void add_mark(const Mark& mark) {
        const Vec3 centre = centre_of(mark);
        if ((mark.goal || mark.needed) && !zone_nodes_.contains(mark.node)) {
            const Pen pen = pen_for(mark, mark.goal ? kind_of_goal(mark) : "key", Layer::goals);
            pen.ring(centre, kSpotPixels);
            pen.label();
        }
        if (mark.ladder && !mark.bounds.empty()) {
            const Pen pen = pen_for(mark, "ladder", Layer::links);
            pen.box(placing_of(mark.bounds));
            pen.label();
        }
        if (mark.teleport >= 0) {
            const Vec3 target = node_at(mark.teleport).position;
            const Pen pen = pen_for(mark, "teleporter", Layer::links);
            pen.line(centre, target);
            pen.dot(target, kSmallSpotPixels);
        }
        if (mark.needs.empty()) return;
        const Pen pen = pen_for(mark, "lock", Layer::links);
        for (const std::uint32_t node : mark.needs) {
            if (const auto key = pack_.find_mark(static_cast<std::int32_t>(node)))
                pen.line(centre, centre_of(*key), Pen::kThinPixels);
        }
    }

    void add_path(const Path& path) {
        if (path.points.empty()) return;
        const Vec3 start = path.points.front();
        Thing thing{.name = std::string(path.name),
                    .kind = "path",
                    .layer = Layer::paths,
                    .position = plan_.frame.convert(start),
                    .detail = in_words(pack_, path)};
        for (const Vec3 point : path.points)
            thing.radius = std::max(thing.radius, length(point - start));

        const Pen pen = pen_for(std::move(thing), path.node, palette::kPath);
        pen.line_through(path.points, path.closed);
        pen.dot(start, kSmallSpotPixels);
        pen.label();
    }

    void add_link(const PlaySettings::Link& link) {
        const Vec3 from = link.from.position;
        const Vec3 to = link.to.position;
        const Pen pen =
            pen_for({.name = link.name.empty() ? "link" : link.name,
                     .kind = "link",
                     .layer = Layer::links,
                     .position = plan_.frame.convert(from),
                     .radius = length(to - from),
                     .detail = (link.one_way ? "one way, to " : "to ") + coordinates(to)},
                    -1, palette::kLink);
        pen.line(from, to);
        pen.dot(to, kSmallSpotPixels);
        if (!link.one_way) pen.dot(from, kSmallSpotPixels);
        pen.label();
    }

    /// Lights, cameras and empties. It comes last, and takes each node that is nothing else.
    void add_other_nodes() {
        std::map<std::int32_t, std::pair<std::string, std::string>> kind_and_detail;
        for (const Light& light : pack_.lights())
            kind_and_detail[light.node] = {"light", in_words(pack_, light)};
        for (const Camera& camera : pack_.cameras())
            kind_and_detail[camera.node] = {"camera", in_words(pack_, camera)};

        for (const Node& node : pack_.nodes()) {
            // A mesh that has no thing by now is not drawn, as a prop's preview is not.
            const bool has_faces =
                pack_.kind() == PackKind::level && (node.type == "collider" || node.type == "mesh");
            if (has_faces || plan_.has_thing[static_cast<std::size_t>(node.index)]) continue;

            Thing thing{.name = std::string(node.name),
                        .kind = std::string(node.type),
                        .layer = Layer::objects,
                        .position = plan_.frame.convert(node.position)};
            if (const auto known = kind_and_detail.find(node.index); known != kind_and_detail.end())
                std::tie(thing.kind, thing.detail) = known->second;

            // A sun or a camera far off is no part of what a fit should show.
            const Bounds before = plan_.bounds;
            const Pen pen = pen_for(std::move(thing), node.index, palette::kObject);
            pen.dot(node.position, kSmallSpotPixels);
            pen.label();
            plan_.bounds = before;
        }
    }

private:
    [[nodiscard]] Node node_at(std::int32_t index) const {
        return pack_.nodes()[static_cast<std::size_t>(index)];
    }

    [[nodiscard]] Vec3 centre_of(const Mark& mark) const {
        return mark.bounds.empty() ? node_at(mark.node).position : mark.bounds.center();
    }

    Pen pen_for(Thing thing, std::int32_t node, std::uint32_t color) {
        return {plan_, plan_.add(std::move(thing), node), color};
    }

    Pen pen_for(const Mark& mark, std::string kind, Layer layer) {
        const Thing thing{.name = std::string(mark.name),
                          .kind = std::move(kind),
                          .layer = layer,
                          .position = plan_.frame.convert(centre_of(mark))};
        return {plan_, plan_.add(thing, mark.node, mark.bounds),
                layer == Layer::goals ? palette::kGoal : palette::kLink};
    }

    Plan& plan_;
    const Pack& pack_;
    std::set<std::int32_t> zone_nodes_;
};

} // namespace

void add_gameplay(Plan& plan, const JobResult& result) {
    const Pack& pack = plan.pack;
    GameplayGatherer gatherer(plan);
    for (const Spawn& spawn : pack.spawns())
        gatherer.add_spawn(spawn);
    for (const Zone& zone : pack.zones())
        gatherer.add_zone(zone);
    for (const Mark& mark : pack.marks())
        gatherer.add_mark(mark);
    for (const Body& body : pack.bodies())
        gatherer.add_body(body);
    for (const Path& path : pack.paths())
        gatherer.add_path(path);
    for (const PlaySettings::Link& link : result.links)
        gatherer.add_link(link);
    gatherer.add_other_nodes();
}

} // namespace levelcook::page
