#include "validator/playtest/findings/survey.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/collision.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres by which an accepted area is grown, so that a finding on the floor under it is inside.
constexpr float kAcceptSlack = 0.05F;
constexpr std::size_t kMostNamesNear = 3;
/// Metres. The nearest object is always named, and others within this.
constexpr float kNear = 3;

std::vector<NodeId> nodes_of(std::span<const Start> starts, const Puzzle& puzzle) {
    std::vector<NodeId> nodes;
    for (const Start& start : starts)
        nodes.push_back(puzzle.node_of(start.place));
    return nodes;
}

} // namespace

Survey::Survey(const Assembly& level, const Pack& baked, const Search& search, Prover& its_prover,
               std::span<const Start> its_starts, unsigned thread_count, Diagnostics& findings)
    : assembly(level), pack(baked), stage(search.stage), frame(stage.frame), atlas(search.atlas),
      graph(search.graph), prover(its_prover), puzzle(prover.puzzle()), starts(its_starts),
      start_nodes(nodes_of(starts, puzzle)),
      reach(puzzle, start_nodes, puzzle.tokens.none(), {Moves::any}), threads(thread_count),
      out(findings) {
    for (const Atlas::Sheet& sheet : atlas.sheets())
        extent_.add(sheet.reached);
}

bool Survey::can_be_taken(const Step& step) const {
    return !step.is_struck && is_reached(step.from) &&
           holds_all(reach.tokens(),
                     puzzle.tokens.needs_of(graph.locks_on(step, stage.mechanisms)));
}

bool Survey::is_approached(Vec3 point, float distance) const {
    const Vec3 around{distance, distance, stage.body.step + stage.body.radius};
    const Vec3 knee = kUp * (stage.body.step + kOverAStep);
    return any_reached_in({point - around, point + around}, [&](Vec3 feet) {
        return flat_distance(feet, point) <= distance &&
               frame.is_clear(at_height(feet, point.z) + knee, point + knee);
    });
}

bool Survey::is_accepted(Code code, Vec3 position, float margin) const {
    const Vec3 at = frame.convert(position);
    const auto covers = [&](const PlaySettings::Accepted& accepted) {
        const bool has_code = accepted.codes.empty() ||
                              std::ranges::find(accepted.codes, code) != accepted.codes.end();
        return has_code && grown(accepted.area, margin + kAcceptSlack).contains(at);
    };
    return std::ranges::any_of(assembly.play.accepted, covers) ||
           out.is_meant({.code = code, .where = {.position = at}});
}

bool Survey::is_silenced(Code code, const Thing& thing) const {
    const Location where =
        assembly.locate(thing.node)
            .about(assembly.node_at(thing.node).name, frame.convert(thing.position));
    return is_accepted(code, thing.position) || out.is_silenced({.code = code, .where = where});
}

std::vector<std::string> Survey::names_near(Vec3 position) const {
    std::vector<std::string> names;
    std::vector<ObjectId> seen;
    const auto is_new = [&](ObjectId id) { return std::ranges::find(seen, id) == seen.end(); };
    while (seen.size() < kMostNamesNear) {
        const auto near = frame.collision.closest_point(
            frame.convert(position), seen.empty() ? kUnlimited : kNear, kAllMasks, is_new);
        if (!near) break;
        seen.push_back(*near);
        if (!near->object.empty() && std::ranges::find(names, near->object) == names.end())
            names.emplace_back(near->object);
    }
    return names;
}

std::string Survey::objects_near(Vec3 position) const {
    const std::vector<std::string> names = names_near(position);
    return names.empty() ? "" : " near " + quote_list(names);
}

void Survey::blame_shortcut(Finding& finding) const {
    if (finding.last_step == kNone) return;
    const Step& step = graph.steps[finding.last_step];
    if (step.kind == Step::Kind::teleport) {
        const Thing& teleporter = stage.things[step.subject];
        finding.node = teleporter.node;
        finding.reason = "the teleporter " + quote(teleporter.name) + " leads there";
        finding.help = fmt::format("move {}; or {}",
                                   quote(assembly.node_at(teleporter.teleport).name), finding.help);
    } else if (step.kind == Step::Kind::link) {
        const std::string& name = assembly.play.links[step.subject].name;
        finding.reason = (name.empty() ? "a link" : "the link " + quote(name)) + " leads there";
    }
}

void Survey::report(Finding finding) {
    if (is_accepted(finding.code, finding.position)) return;
    blame_shortcut(finding);

    const Vec3 at = frame.convert(finding.position);
    std::vector<std::string> names = names_near(finding.position);
    Location where{.file = assembly.file};
    if (finding.node >= 0) {
        const std::string& subject = assembly.node_at(finding.node).name;
        std::erase(names, subject);
        where = assembly.locate(finding.node).about(subject, at);
    } else {
        where = where.about(names.empty() ? "" : names.front(), at);
    }

    Diagnostic found{.code = finding.code,
                     .where = std::move(where),
                     .message = fmt::format("{}, at {}", finding.message, coordinates(at)),
                     .help = std::move(finding.help),
                     .legs = std::move(finding.legs)};
    if (!finding.reason.empty()) {
        found.message += ": " + finding.reason;
    } else if (!names.empty()) {
        found.message += " near " + quote_list(names);
    }

    const bool is_shown =
        !out.is_silenced(found) && ++reported_[found.code] <= Diagnostics::kMostOfOneCode;
    for (std::size_t start = 0; is_shown && finding.last_step != kNone && start < starts.size();
         ++start) {
        if (std::optional<Prover::Way> way = prover.way_through(start, finding.last_step)) {
            found.legs = std::move(way->legs);
            break;
        }
    }
    out.add(found);
}

} // namespace levelcook
