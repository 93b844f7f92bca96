#include "cooker/bake/render_bake.hpp"

#include "validator/base/parallel.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

/// A smaller mesh is baked faster than it is read back from the cache.
constexpr std::size_t kSmallestCached = 6000;

std::string_view media_type_of(const ModelImage& image) {
    const std::string_view bytes = image.bytes;
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("\xFF\xD8")) return "image/jpeg";
    if (bytes.starts_with("RIFF")) return "image/webp";
    if (bytes.starts_with("\xABKTX 20")) return "image/ktx2";
    if (bytes.starts_with("DDS ")) return "image/vnd-ms.dds";
    if (bytes.starts_with("BM")) return "image/bmp";
    if (bytes.starts_with("II*") || bytes.starts_with("MM")) return "image/tiff";
    if (bytes.substr(0, 16).find("ftypavif") != std::string_view::npos) return "image/avif";
    return extension_of(image.name) == ".tga" ? "image/x-tga" : "application/octet-stream";
}

class RenderBaker {
public:
    RenderBaker(const BakeOptions& options, PackDraft& draft) : options_(options), draft_(draft) {}

    /// Each draw's `mesh` holds a job's number until `finish`.
    format::Range add_draws(std::span<const Part> parts, std::span<const float> lod_shares) {
        const auto first = static_cast<std::uint32_t>(draft_.draws.size());
        for (const Part& part : parts) {
            for (const Primitive& primitive : part.geometry().primitives) {
                const auto [job, is_new] = job_numbers_.try_emplace(
                    {&primitive, {lod_shares.begin(), lod_shares.end()}}, jobs_.size());
                if (is_new) jobs_.push_back(&job->first);
                draft_.draws.push_back({static_cast<std::uint32_t>(job->second),
                                        material(*part.model, primitive.material), part.node,
                                        part.transform.as<float>()});
            }
        }
        return {first, static_cast<std::uint32_t>(draft_.draws.size()) - first};
    }

    void finish() {
        std::vector<BakedMesh> baked(jobs_.size());
        parallel_for(jobs_.size(), options_.threads, [&](std::size_t i) {
            const Primitive& primitive = *jobs_[i]->first;
            const auto make = [&] { return bake_mesh(primitive, jobs_[i]->second); };
            const bool worth_keeping =
                options_.store != nullptr && primitive.indices.size() >= kSmallestCached;
            baked[i] = worth_keeping
                           ? options_.store->remember(
                                 options_.store->key("mesh", primitive, jobs_[i]->second), make)
                           : make();
        });
        std::size_t total = 0;
        for (const BakedMesh& mesh : baked)
            total += mesh.vertices.size() + mesh.indices.size() + 32;
        draft_.mesh_data.reserve(total);
        std::map<ContentId, std::uint32_t> by_content;
        std::vector<std::uint32_t> mesh_of_job;
        for (BakedMesh& mesh : baked) {
            const auto [known, is_new] = by_content.try_emplace(mesh.id, draft_.meshes.size());
            mesh_of_job.push_back(known->second);
            if (is_new) add_mesh(std::exchange(mesh, {}));
        }
        for (Draw& draw : draft_.draws)
            draw.mesh = mesh_of_job[draw.mesh];
    }

private:
    using Job = std::pair<const Primitive*, std::vector<float>>;

    void add_mesh(const BakedMesh& mesh) {
        draft_.meshes.push_back({mesh.id,
                                 PackDraft::add_bytes(draft_.mesh_data, mesh.vertices, 16),
                                 PackDraft::add_bytes(draft_.mesh_data, mesh.indices, 16),
                                 mesh.layout,
                                 mesh.vertex_count,
                                 mesh.index_size,
                                 {static_cast<std::uint32_t>(draft_.lods.size()),
                                  static_cast<std::uint32_t>(mesh.lods.size())},
                                 mesh.bounds});
        draft_.lods.insert(draft_.lods.end(), mesh.lods.begin(), mesh.lods.end());
    }

    std::int32_t material(const Model& model, int index) {
        if (index < 0) return -1;
        const ModelMaterial& source = model.materials[static_cast<std::size_t>(index)];
        const auto [seen, is_unseen] = material_of_source_.try_emplace(&source);
        if (!is_unseen) return seen->second;
        const Material& m = source.values;
        format::MaterialRecord record{draft_.add_text(source.name),
                                      m.base_color,
                                      m.emissive,
                                      m.metallic,
                                      m.roughness,
                                      m.alpha_cutoff,
                                      m.alpha_mode,
                                      static_cast<std::uint8_t>(m.double_sided),
                                      static_cast<std::uint8_t>(m.unlit)};
        std::ranges::transform(slots_of(m), record.slots.begin(), [&](const TextureSlot* slot) {
            TextureSlot stored = *slot;
            if (stored.texture >= 0)
                stored.texture = texture(model.images[static_cast<std::size_t>(stored.texture)]);
            return stored;
        });
        const auto [known, is_new] =
            materials_.try_emplace(digest_of_all(record), draft_.materials.size());
        if (is_new) draft_.materials.push_back(record);
        return seen->second = known->second;
    }

    std::int32_t texture(const ModelImage& image) {
        const auto [known, is_new] =
            textures_.try_emplace(digest_of(image.bytes), draft_.textures.size());
        if (is_new)
            draft_.textures.push_back({known->first, draft_.add_text(image.name),
                                       draft_.add_text(media_type_of(image)),
                                       PackDraft::add_bytes(draft_.texture_data, image.bytes, 16)});
        return known->second;
    }

    const BakeOptions& options_;
    PackDraft& draft_;
    std::map<Job, std::size_t> job_numbers_;
    std::vector<const Job*> jobs_;
    std::map<const ModelMaterial*, std::int32_t> material_of_source_;
    std::map<Digest, std::int32_t> materials_, textures_;
};

} // namespace

void bake_rendering(const Assembly& assembly, std::span<const AssembledAsset* const> assets,
                    const BakeOptions& options, PackDraft& draft) {
    RenderBaker baker(options, draft);
    draft.info[0].level_draws = baker.add_draws(assembly.parts, {}).count;
    for (std::size_t i = 0; i < assets.size(); ++i)
        draft.assets[i].draws = baker.add_draws(assets[i]->parts, assets[i]->lod_shares);
    baker.finish();
}

} // namespace levelcook
