#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr const char* kRaysExample =
    R"(write {"rays": [{"origin": [0, 0, 5], "direction": [0, 0, -1]}]})";

std::optional<Ray> ray_of(const Json& entry) {
    const auto origin = entry["origin"].vector();
    const auto direction = entry["direction"].vector();
    if (!origin || !direction) return std::nullopt;
    const Ray ray{origin->as<float>(), direction->as<float>()};
    if (!is_finite(ray.origin) || !is_finite(ray.direction) || ray.direction == Vec3{})
        return std::nullopt;
    return ray;
}

std::vector<Ray> rays_in_file(const std::string& name, Diagnostics& out) {
    auto bytes = read_whole_file(platform::from_utf8(name));
    if (!bytes) {
        out.add(Code::file_missing, {.file = name}, "cannot read the rays in " + quote(name),
                "check the path");
        return {};
    }
    TextFile file = TextFile::decode(name, *std::move(bytes), out);
    const auto json = JsonDocument::parse(std::move(file), out, {.on_duplicate = std::nullopt});
    if (!json) return {};

    const Json& list = json->root()["rays"];
    if (!list.is_array())
        out.add(Code::invalid_value, json->at(json->root()), "the file has no list called \"rays\"",
                kRaysExample);
    std::vector<Ray> rays;
    for (const Json& entry : list.items()) {
        if (const auto ray = ray_of(entry)) {
            rays.push_back(*ray);
        } else {
            out.add(
                Code::invalid_value, json->at(entry),
                "a ray needs an origin, and a direction that is not zero, of three numbers each",
                kRaysExample);
        }
    }
    return rays;
}

Ray ray_of_flags(const RaycastRequest& request) {
    const auto origin = text::parse_vec3(request.from);
    const auto direction = text::parse_vec3(request.direction);
    if (!origin || !direction) {
        throw UsageError("give --from X,Y,Z and --direction X,Y,Z, such as --from 0,0,5 "
                         "--direction 0,0,-1; or --rays FILE");
    }
    if (*direction == Vec3{}) throw UsageError("--direction cannot be 0,0,0");
    return {*origin, *direction};
}

std::string in_words(const std::optional<RayHit>& hit) {
    if (!hit) return "no hit";
    return text::printable(fmt::format("hit {} ({}) after {} m, at {}, normal {}, {} face",
                                       quote(hit->object), hit->surface, rounded(hit->distance),
                                       coordinates(hit->point), coordinates(hit->normal),
                                       hit->front_face ? "front" : "back"));
}

void write_hit(JsonWriter& json, const std::optional<RayHit>& hit) {
    if (!hit) {
        json.null();
        return;
    }
    const auto entry = json.object();
    json.member("distance", hit->distance);
    json.member("point", hit->point);
    json.member("normal", hit->normal);
    json.member("front_face", hit->front_face);
    json.member("object", hit->object);
    json.member("surface", hit->surface);
    json.member("triangle", hit->triangle);
    if (hit->instance >= 0) {
        json.member("instance", hit->instance);
    } else {
        json.member("collider", hit->collider);
    }
}

} // namespace

int run_raycast(const std::filesystem::path& pack, const RaycastRequest& request,
                const Output& output) {
    Diagnostics out;
    std::vector<Ray> rays = request.rays_file.empty() ? std::vector{ray_of_flags(request)}
                                                      : rays_in_file(request.rays_file, out);
    if (out.has_errors()) return output.fail({request.rays_file, "", out.sorted()});
    for (Ray& ray : rays) {
        ray.max_distance = request.max_distance;
        ray.mask = request.mask;
    }

    const VerifiedPack opened = open_verified(pack);
    if (!opened.pack) return output.fail(opened.findings);
    std::vector<std::optional<RayHit>> hits(rays.size());
    opened.pack->collision().cast_rays(rays, hits);

    if (output.format == Format::json) {
        print_json([&](JsonWriter& json) {
            const auto list = json.array("hits");
            for (const auto& hit : hits)
                write_hit(json, hit);
        });
    } else {
        std::string lines;
        for (const auto& hit : hits)
            lines += in_words(hit) + "\n";
        print(lines);
    }
    return kSuccess;
}

} // namespace levelcook
