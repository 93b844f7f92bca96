#include "validator/level/report_soup.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/build_soup.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

namespace levelcook {

using namespace levelpack;

namespace {

void report_zero_area(const BuiltSoup& built, std::string_view name, const Location& where,
                      Diagnostics& out) {
    const char* verb = built.zero_area == 1 ? "was" : "were";
    const char* help = "in Edit Mode, use Mesh > Clean Up > Degenerate Dissolve";
    if (built.soup.triangles.empty())
        help = "it has no other triangles, so it blocks nothing; look for a scale of 0";

    out.add(Code::zero_area, where.about(where.node, built.zero_area_near),
            fmt::format("{} has {} near {}, which {} left out", quote(name),
                        count_of(built.zero_area, "zero-area triangle"),
                        coordinates(built.zero_area_near), verb),
            help);
}

} // namespace

void report_soup(const BuiltSoup& built, std::string_view name, const Location& where,
                 std::optional<Vec3> inhabited, Diagnostics& out) {
    if (built.zero_area > 0) report_zero_area(built, name, where, out);

    for (const Bounds& piece : built.inside_out) {
        const bool is_room = inhabited && piece.contains(*inhabited);
        if (is_room) continue;

        out.add(Code::inside_out, where.about(where.node, piece.center()),
                fmt::format("{} is inside out: its faces point inward", quote(name)),
                "in Edit Mode, select all and use Mesh > Normals > Recalculate Outside");
        return; // one cure mends every piece
    }
}

} // namespace levelcook
