// The commands that read packs. Each verifies its pack first, so that damage is never reported as
// content.

#include "cooker/cli/commands.hpp"
#include "cooker/reports/inspect.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

Result<Pack> open_verified(const fs::path& file) {
    auto pack = Pack::open(file);
    if (!pack) return pack;
    if (const auto verified = pack->verify(); !verified) return verified.error();
    return pack;
}

Diagnostic diagnostic_of(const Error& error, const fs::path& file) {
    return {error.code() == ErrorCode::io ? Code::system_failure : Code::pack_invalid,
            {.file = platform::to_utf8(file)},
            error.message()};
}

template <class Use> int with_pack(const fs::path& file, const Output& output, Use use) {
    const auto pack = open_verified(file);
    return pack ? use(*pack)
                : output.fail({platform::to_utf8(file), "", {diagnostic_of(pack.error(), file)}});
}

std::vector<Ray> rays_in_file(const fs::path& file, Diagnostics& out) {
    const std::string name = platform::to_utf8(file);
    auto bytes = read_whole_file(file);
    if (!bytes)
        out.add(Code::file_missing, {.file = name}, "cannot read the rays in " + quote(name),
                "check the path");
    const auto json = bytes ? JsonDocument::parse(TextFile::decode(name, *std::move(bytes), out),
                                                  out, {.on_duplicate = {}})
                            : nullptr;
    std::vector<Ray> rays;
    if (!json) return rays;
    const char* example = R"(write {"rays": [{"origin": [0, 0, 5], "direction": [0, 0, -1]}]})";
    if (!json->root()["rays"].is_array())
        out.add(Code::invalid_value, json->at(json->root()), "the file has no list called \"rays\"",
                example);
    for (const Json& entry : json->root()["rays"].items()) {
        const Ray ray{entry["origin"].vector().value_or(splat<double>(NAN)).as<float>(),
                      entry["direction"].vector().value_or(Vec3d{}).as<float>()};
        if (!is_finite(ray.origin) || !is_finite(ray.direction) || ray.direction == Vec3{})
            out.add(
                Code::invalid_value, json->at(entry),
                "a ray needs an origin, and a direction that is not zero, of three numbers each",
                example);
        rays.push_back(ray);
    }
    return rays;
}

Ray ray_of_flags(const RaycastRequest& request) {
    const auto origin = text::parse_vec3(request.from),
               direction = text::parse_vec3(request.direction);
    if (!origin || !direction)
        throw UsageError("give --from X,Y,Z and --direction X,Y,Z, such as --from 0,0,5 "
                         "--direction 0,0,-1; or --rays FILE");
    if (*direction == Vec3{}) throw UsageError("--direction cannot be 0,0,0");
    return {*origin, *direction};
}

void print_hits(std::span<const std::optional<RayHit>> hits, const Output& output) {
    if (output.format != Format::json) {
        std::string lines;
        for (const auto& hit : hits)
            lines +=
                !hit ? "no hit\n"
                     : text::printable(fmt::format(
                           "hit {} ({}) after {} m, at {}, normal {}, {} face", quote(hit->object),
                           hit->surface, rounded(hit->distance), coordinates(hit->point),
                           coordinates(hit->normal), hit->front_face ? "front" : "back")) +
                           "\n";
        return print(lines);
    }
    JsonWriter json;
    {
        const auto document = json.object();
        const auto list = json.array("hits");
        for (const auto& hit : hits) {
            if (!hit) {
                json.raw("null");
                continue;
            }
            const auto entry = json.object();
            json.member("distance", hit->distance)
                .member("point", hit->point)
                .member("normal", hit->normal)
                .member("front_face", hit->front_face);
            json.member("object", hit->object)
                .member("surface", hit->surface)
                .member("triangle", hit->triangle);
            json.member(hit->instance >= 0 ? "instance" : "collider",
                        std::max(hit->instance, hit->collider));
        }
    }
    print(json.text());
}

void print_changes(std::span<const Change> changes, const Output& output) {
    if (output.format != Format::json) {
        for (const Change& change : changes)
            print(text::printable(change.message) + "\n");
        return print(changes.empty() ? "no changes: the packs are identical\n" : "");
    }
    JsonWriter json;
    {
        const auto document = json.object();
        const auto list = json.array("changes");
        for (const Change& change : changes) {
            const auto entry = json.object();
            json.member("kind", change.kind)
                .member("subject", change.subject)
                .member_unless_empty("name", change.name)
                .member("message", change.message);
        }
    }
    print(json.text());
}

} // namespace

int run_inspect(const fs::path& pack, const Output& output) {
    return with_pack(pack, output, [&](const Pack& opened) {
        print(output.format == Format::json ? inspect_as_json(opened) : inspect_as_text(opened));
        return 0;
    });
}

int run_raycast(const fs::path& pack, const RaycastRequest& request, const Output& output) {
    Diagnostics out;
    std::vector<Ray> rays =
        request.rays.empty() ? std::vector{ray_of_flags(request)} : rays_in_file(request.rays, out);
    if (out.has_errors()) return output.fail({platform::to_utf8(request.rays), "", out.sorted()});
    for (Ray& ray : rays)
        ray = {ray.origin, ray.direction, request.max_distance, request.mask};
    return with_pack(pack, output, [&](const Pack& opened) {
        std::vector<std::optional<RayHit>> hits(rays.size());
        opened.collision().cast_rays(rays, hits);
        print_hits(hits, output);
        return 0;
    });
}

int run_verify(const std::vector<fs::path>& packs, const Output& output) {
    std::vector<SourceFindings> all;
    for (const fs::path& file : packs) {
        SourceFindings& findings =
            all.emplace_back(SourceFindings{platform::to_utf8(file), "", {}});
        if (const auto pack = open_verified(file); !pack)
            findings.diagnostics.push_back(diagnostic_of(pack.error(), file));
        if (output.format != Format::json)
            print(findings.diagnostics.empty() ? "valid " + text::printable(findings.source) + "\n"
                                               : render_text(findings, output.color));
    }
    JsonWriter json;
    {
        const auto document = json.object();
        write_diagnostics(json, all);
        const auto results = json.array("results");
        for (const SourceFindings& findings : all) {
            const auto result = json.object();
            json.member("pack", findings.source)
                .member("status", findings.diagnostics.empty() ? "valid" : "failed");
        }
    }
    if (output.format == Format::json) print(json.text());
    return exit_status_of(all);
}

int run_export(const fs::path& pack, const fs::path& file, const Output& output) {
    if (extension_of(platform::to_utf8(file)) != ".obj")
        throw UsageError("-o must name an .obj file");
    return with_pack(pack, output, [&](const Pack& opened) {
        return output.save(file, collision_as_obj(opened), "the collision");
    });
}

int run_diff(const fs::path& before, const fs::path& after, bool exit_code, const Output& output) {
    return with_pack(before, output, [&](const Pack& was) {
        return with_pack(after, output, [&](const Pack& now) {
            const std::vector<Change> changes = compare_packs(was, now);
            print_changes(changes, output);
            return exit_code && !changes.empty() ? 1 : 0;
        });
    });
}

} // namespace levelcook
