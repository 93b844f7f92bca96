// The assets of a level, and where they stand.

#include "validator/base/transforms.hpp"
#include "validator/level/level.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

struct Placement {
    std::string name;
    int node = -1;
    Matrix transform;
    const Json* listed = nullptr; ///< Its entry of `instances`, if that is where it comes from.
};

Location place_of(const Level& level, const Placement& placement) {
    return placement.listed != nullptr ? level.metadata->at((*placement.listed)["asset"])
                                       : level.assembly.locate(placement.node);
}

std::map<std::string, std::vector<Placement>, std::less<>> find_placements(const Level& level) {
    std::map<std::string, std::vector<Placement>, std::less<>> by_asset;
    for (std::size_t index = 0; index < level.roles.size(); ++index) {
        if (!level.owns(index, Role::instance)) continue;
        const ModelNode& node = level.model->nodes[index];
        std::vector<Placement>& list = by_asset[std::string(subject_of(node.name))];
        for (const Matrix& where : node.copies.empty()
                                       ? std::span(&level.assembly.nodes[index].transform, 1)
                                       : node.placements())
            list.push_back({node.name, static_cast<int>(index), where});
    }
    std::size_t number = 0;
    for (const Json& entry : level.root["instances"].items()) {
        const std::string name = fmt::format("instances[{}]", number++);
        if (const auto position = entry["position"].vector();
            position && entry["asset"].is_string())
            by_asset[std::string(entry["asset"].string())].push_back(
                {name, -1, translation(*position) * turning(2, entry["heading"].number()), &entry});
    }
    return by_asset;
}

std::vector<float> lod_shares(const Json& lods) {
    std::vector<float> shares;
    for (const Json& share : lods.items())
        shares.push_back(static_cast<float>(share.number(1)));
    for (int level = 1; level <= std::min<std::int64_t>(lods.integer(), 8); ++level)
        shares.push_back(std::ldexp(1.0F, -level));
    std::ranges::sort(shares, std::greater());
    return shares;
}

class PropLoader {
public:
    explicit PropLoader(Level& level) : level_(level), out_(level.out) {}

    std::optional<AssembledAsset> load(const Json& entry, bool placed) {
        const Json& path = entry["path"];
        if (path.string().empty()) return std::nullopt; // the schema has said so
        const Located file = level_.context.files.locate("", path.string());
        if (!file.is_file()) {
            level_.context.files.report(file,
                                        placed ? Code::asset_missing : Code::unused_asset_missing,
                                        "the prop's file", level_.metadata->at(path), out_);
            return std::nullopt;
        }
        const auto [known, is_new] = models_.try_emplace(file.path);
        if (is_new) known->second = import(file);
        return known->second.model ? std::optional(assemble(entry, known->second, is_new))
                                   : std::nullopt;
    }

private:
    struct Imported {
        std::shared_ptr<const Model> model;
        std::vector<Bounds> mesh_bounds;
    };

    Imported import(const Located& file) {
        auto model = level_.context.import_shared(level_.context.files, file, out_);
        if (!model) return {};
        turn_z_up(*model);
        auto bounds = measure_model(*model, out_);
        if (!bounds) return {};
        return {std::make_shared<const Model>(*std::move(model)), *std::move(bounds)};
    }

    AssembledAsset assemble(const Json& entry, const Imported& imported, bool first_use) {
        const Model& model = *imported.model;
        AssembledAsset asset{.name = std::string(entry.key()),
                             .lod_shares = lod_shares(entry["lods"])};
        const std::string_view mode = entry["collision"].string("prefixed");
        // A prop is shared between levels, so the usual prefix counts beside this level's own.
        const std::vector<Assignment> roles = assign_roles(model, {level_.prefix, kUsualPrefix});
        std::vector<PlacedMesh> solid;
        for (std::size_t index = 0; index < model.nodes.size(); ++index) {
            const ModelNode& node = model.nodes[index];
            const auto [role, owner] = roles[index];
            if (first_use && owner == index && (role == Role::instance || role == Role::zone))
                out_.add(Code::placeholder_in_prop, model.at(node),
                         quote(node.name) +
                             " is inside a prop, where it has no effect and is not drawn",
                         "move it to the level's model, or rename it");
            if (first_use && role == Role::scenery &&
                fold_case(text::trim(node.name)).starts_with(fold_case(kUsualPrefix)))
                out_.add(Code::name_near_miss, model.at(node),
                         fmt::format("{} will not collide: its name must start with exactly {}",
                                     quote(node.name), quote(kUsualPrefix)),
                         "rename it to " +
                             quote(std::string(kUsualPrefix)
                                       .append(text::trim(node.name).substr(kUsualPrefix.size()))));
            if (node.mesh < 0) continue;
            const auto mesh = static_cast<std::size_t>(node.mesh);
            const bool drawn = role == Role::scenery && !node.hidden;
            const bool collides =
                (mode == "prefixed" && role == Role::collider) || (mode == "visible" && drawn);
            for (const Matrix& placement : node.placements()) {
                if (drawn) asset.parts.push_back({imported.model, node.mesh, placement});
                if (collides) solid.push_back({&model.meshes[mesh], placement});
                if (drawn || collides)
                    asset.bounds.add(transformed(placement, imported.mesh_bounds[mesh]));
            }
        }
        BuiltSoup built = build_soup(solid);
        report_soup(built, asset.name, {.file = model.file, .node = asset.name}, std::nullopt,
                    out_);
        asset.collision = std::move(built.soup);
        return asset;
    }

    Level& level_;
    Diagnostics& out_;
    std::map<std::string, Imported> models_;
};

void place(Level& level, const Json& entry, std::span<const Placement> placements,
           RangeCheck& range) {
    const AssembledAsset& asset = level.assembly.assets.back();
    const Vec3d scale = entry["scale"].vector().value_or(Vec3d{1, 1, 1});
    const bool inherits_scale = entry["use_placeholder_scale"].flag();
    const AssembledInstance common{.surface = std::string(entry["surface"].string("default")),
                                   .asset = level.assembly.assets.size() - 1,
                                   .mask = level.mask_of(entry)};
    std::vector<const Placement*> scaled;
    for (const Placement& placement : placements) {
        const Decomposed parts = decompose(placement.transform, 1);
        if (!inherits_scale && largest(absolute(parts.scale - Vec3d{1, 1, 1})) > 1e-3)
            scaled.push_back(&placement);
        AssembledInstance instance = common;
        instance.name = placement.name;
        instance.node = placement.node;
        instance.transform =
            (inherits_scale ? placement.transform
                            : translation(placement.transform.origin) * parts.rotation) *
            scaling(scale);
        instance.rotation = quaternion_of(parts.rotation);
        instance.scale = (inherits_scale ? times(parts.scale, scale) : scale).as<float>();
        if (range.check(instance.transform, asset.bounds,
                        [&] { return place_of(level, placement).about(placement.name); }))
            level.assembly.instances.push_back(std::move(instance));
    }
    if (!scaled.empty())
        level.out.add(
            Code::placeholder_scaled, place_of(level, *scaled[0]),
            fmt::format("the scale of {}{} is ignored", quote(scaled[0]->name),
                        scaled.size() > 1
                            ? " and " + count_of(scaled.size() - 1, "other placeholder")
                            : ""),
            fmt::format("to use it, set \"use_placeholder_scale\": true in assets.{}", asset.name));
    const double size = asset.bounds.empty()
                            ? 1
                            : largest(absolute(times(asset.bounds.size().as<double>(), scale)));
    if (!inherits_scale && (size > 80 || size < 0.025))
        level.out.add(Code::odd_scale, level.metadata->at_key(entry),
                      fmt::format("the prop {} is {} m across", quote(asset.name), rounded(size)),
                      "if its units are wrong, correct the export or set its \"scale\"");
}

} // namespace

void add_props(Level& level) {
    const auto by_asset = find_placements(level);
    for (const auto& [name, placements] : by_asset) {
        level.placed_assets.insert(name);
        if (level.assets.has(name)) continue;
        level.out.add(
            Code::instance_unknown_asset, place_of(level, placements[0]),
            fmt::format("{}{} an entry {} in \"assets\"", quote(placements[0].name),
                        placements.size() > 1
                            ? fmt::format(" and {} more need", placements.size() - 1)
                            : " needs",
                        quote(name)),
            level.out.suggest(
                name, level.assets.names(),
                fmt::format(
                    R"(add "{0}": {{"path": "assets/models/{0}.glb"}} to "assets" in level_metadata.json)",
                    name)));
    }
    PropLoader loader(level);
    RangeCheck range(level.out);
    for (const Json& entry : level.assets.entries()) {
        const auto placements = by_asset.find(entry.key());
        auto asset = loader.load(entry, placements != by_asset.end());
        if (!asset) continue;
        level.assembly.assets.push_back(
            *std::move(asset)); // even unplaced, since a game may ask for it by name
        if (placements != by_asset.end()) place(level, entry, placements->second, range);
    }
}

} // namespace levelcook
