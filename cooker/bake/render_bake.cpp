#include "cooker/bake/render_bake.hpp"

#include "cooker/bake/baker.hpp"
#include "cooker/bake/material_bake.hpp"
#include "cooker/bake/mesh_bake.hpp"
#include "cooker/bake/pack_draft.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/parallel.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"

#include <levelpack/render.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Those that have a vertex in the same place as another primitive of the asset has.
std::set<const Primitive*> primitives_that_meet(std::span<const Part> parts) {
    constexpr double kCellsInAMetre =
        1e4; // a tenth of a millimetre, which a transform's rounding stays within

    std::map<std::array<double, 3>, const Primitive*> first_at;
    std::set<const Primitive*> meeting;
    for (const Part& part : parts) {
        for (const Primitive& primitive : part.geometry().primitives) {
            for (const std::uint32_t index : primitive.indices) {
                const auto [x, y, z] =
                    part.transform.point(primitive.positions[index].as<double>()) * kCellsInAMetre;
                const Primitive* first =
                    first_at.try_emplace({std::round(x), std::round(y), std::round(z)}, &primitive)
                        .first->second;
                if (first != &primitive) meeting.insert({first, &primitive});
            }
        }
    }
    return meeting;
}

class RenderBaker {
public:
    RenderBaker(const Baker& baker, PackDraft& draft)
        : baker_(baker), draft_(draft), materials_(draft) {}

    /// Until `add_meshes`, each draw's `mesh` holds the number of a request.
    format::Range add_draws(std::span<const Part> parts, const std::vector<float>& lod_shares) {
        std::set<const Primitive*> meeting;
        const bool has_one_primitive =
            parts.size() == 1 && parts[0].geometry().primitives.size() == 1;
        if (!lod_shares.empty() && !has_one_primitive) meeting = primitives_that_meet(parts);

        const std::uint32_t first = size_of(draft_.draws);
        for (const Part& part : parts) {
            for (const Primitive& primitive : part.geometry().primitives) {
                const LodPlan lods{.shares = lod_shares,
                                   .keeps_border = meeting.contains(&primitive)};
                draft_.draws.push_back({.mesh = request_mesh({&primitive, lods}),
                                        .material = materials_.add(*part.model, primitive.material),
                                        .node = part.node,
                                        .transform = part.transform.as<float>()});
                draft_.asset_draw_nodes.push_back(part.asset_node);
            }
        }
        return {first, size_of(draft_.draws) - first};
    }

    void add_meshes() {
        std::vector<BakedMesh> baked(requests_.size());
        parallel_for(requests_.size(), baker_.threads(), [&](std::size_t i) {
            const auto& [primitive, lods] = *requests_[i];
            baked[i] = baker_.mesh(*primitive, lods);
        });

        std::size_t most_bytes = 0;
        for (const BakedMesh& mesh : baked)
            most_bytes += mesh.vertices.size() + mesh.indices.size() + 2 * format::kBufferAlignment;
        draft_.mesh_data.reserve(most_bytes);

        std::map<ContentId, std::uint32_t> mesh_of_content;
        std::vector<std::uint32_t> mesh_of_request;
        for (BakedMesh& each : baked) {
            const BakedMesh mesh = std::move(each); // so that its buffers are freed as we go
            const auto [stored, is_new] =
                mesh_of_content.try_emplace(mesh.id, size_of(draft_.meshes));
            if (is_new) add_mesh(mesh);
            mesh_of_request.push_back(stored->second);
        }
        for (format::DrawRecord& draw : draft_.draws)
            draw.mesh = mesh_of_request[draw.mesh];
    }

private:
    using MeshRequest = std::pair<const Primitive*, LodPlan>;

    std::uint32_t request_mesh(MeshRequest request) {
        const auto [known, is_new] =
            number_of_request_.try_emplace(std::move(request), size_of(requests_));
        if (is_new) requests_.push_back(&known->first);
        return known->second;
    }

    format::ByteRange add_buffer(std::string_view bytes) {
        return format::append_bytes(draft_.mesh_data, bytes, format::kBufferAlignment);
    }

    void add_mesh(const BakedMesh& mesh) {
        draft_.meshes.push_back({.id = mesh.id,
                                 .vertices = add_buffer(mesh.vertices),
                                 .indices = add_buffer(mesh.indices),
                                 .layout = mesh.layout,
                                 .vertex_count = mesh.vertex_count,
                                 .index_size = mesh.index_size,
                                 .lods = {size_of(draft_.lods), size_of(mesh.lods)},
                                 .bounds = mesh.bounds});
        draft_.mesh_tangents.push_back(mesh.tangent_offset);
        draft_.lods.insert(draft_.lods.end(), mesh.lods.begin(), mesh.lods.end());
    }

    const Baker& baker_;
    PackDraft& draft_;
    MaterialBaker materials_;
    std::map<MeshRequest, std::uint32_t> number_of_request_;
    std::vector<const MeshRequest*> requests_;
};

/// A reader takes these values for a section that is absent.
template <class Record> void drop_if_all(std::vector<Record>& section, const Record& usual) {
    if (std::ranges::count(section, usual) == std::ssize(section)) section.clear();
}

} // namespace

void bake_rendering(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                    const Baker& baker, PackDraft& draft) {
    assert(assets.size() == draft.assets.size());
    RenderBaker render_baker(baker, draft);
    draft.info[0].level_draws = render_baker.add_draws(assembly.parts, {}).count;
    for (std::size_t i = 0; i < assets.size(); ++i)
        draft.assets[i].draws = render_baker.add_draws(assets[i]->parts, assets[i]->lod_shares);
    render_baker.add_meshes();

    drop_if_all(draft.asset_draw_nodes, -1);
    drop_if_all(draft.mesh_tangents, -1);
    drop_if_all(draft.strengths, {});
}

} // namespace levelcook
