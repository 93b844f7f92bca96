#include "validator/base/transforms.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <cstring>
#include <numeric>

namespace levelcook::gltf {
namespace {

constexpr std::uint64_t kTriangles = 4, kStrip = 5, kFan = 6;

template <class T> std::vector<T> regroup(const std::vector<float>& values) {
    std::vector<T> grouped(values.size() * sizeof(float) / sizeof(T));
    if (!grouped.empty())
        std::memcpy(static_cast<void*>(grouped.data()), values.data(), grouped.size() * sizeof(T));
    return grouped;
}

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> order, std::uint64_t mode) {
    if (mode == kTriangles) {
        order.resize(order.size() / 3 * 3);
        return order;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
        const auto t = mode == kFan
                           ? std::array{order[i + 1], order[i + 2], order[0]}
                           : std::array{order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]};
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0])
            list.insert(list.end(), t.begin(), t.end()); // else a stitch
    }
    return list;
}

class PrimitiveReader {
public:
    PrimitiveReader(File& file, const Json& primitive) : file_(file), primitive_(primitive) {
        if (primitive["extensions"]["KHR_draco_mesh_compression"])
            draco_ = decode_draco(file, primitive);
    }

    Primitive read(std::uint64_t mode, const Pose& pose) {
        result_.positions = regroup<Vec3>(attribute("POSITION"));
        check_stated_bounds();
        result_.normals = regroup<Vec3>(attribute("NORMAL"));
        result_.uv0 = regroup<Uv>(attribute("TEXCOORD_0"));
        result_.uv1 = regroup<Uv>(attribute("TEXCOORD_1"));
        for (const auto& c : regroup<std::array<float, 4>>(attribute("COLOR_0")))
            result_.colors.push_back(to_color(c[0], c[1], c[2], c[3]));
        if (const Json& material = primitive_["material"])
            result_.material = static_cast<int>(file_.index_in("materials", material));
        result_.indices = draco_ ? std::move(draco_->indices) : as_triangles(order(), mode);
        if (!result_.indices.empty() &&
            std::ranges::max(result_.indices) >= result_.positions.size())
            file_.fail(primitive_, "a face uses a vertex that the mesh does not have");
        morph(pose.weights);
        if (!pose.joints.empty() && primitive_["attributes"]["JOINTS_0"]) skin(pose.joints);
        return std::move(result_);
    }

private:
    std::vector<float> attribute(const std::string& name) {
        const Json& index = primitive_["attributes"][name];
        if (!index) return {};
        const std::size_t width = width_of_attribute(name);
        std::vector<float> values = draco_ && draco_->attributes.contains(name)
                                        ? std::move(draco_->attributes[name])
                                        : read_floats(file_, index, width);
        if (name != "POSITION" && values.size() != result_.positions.size() * width)
            file_.fail(index,
                       fmt::format("a mesh's {} has another count than its positions", name));
        return values;
    }

    // A .bin from another export is read without a fault, as the wrong numbers. Only this gives it
    // away.
    void check_stated_bounds() const {
        const Json& accessor = file_.entry("accessors", primitive_["attributes"]["POSITION"]);
        const auto low = accessor["min"].vector(), high = accessor["max"].vector();
        if (!low || !high || accessor["normalized"].flag()) return;
        Bounds found;
        for (const Vec3 position : result_.positions)
            found.add(position);
        const double error = std::max(largest(absolute(found.min.as<double>() - *low)),
                                      largest(absolute(found.max.as<double>() - *high)));
        // Compression and rounding move vertices a little.
        if (std::isfinite(error) &&
            error > 0.02 * largest(*high - *low) + 1e-4 * largest(absolute(*high)) + 1e-3 &&
            !std::exchange(file_.has_wrong_bounds, true))
            file_.context.out.add(
                Code::model_bounds_mismatch, file_.at(accessor),
                fmt::format("a mesh of {} is not of the size that the file states for it",
                            quote(file_name_of(file_.context.model.file))),
                "if it has a .bin file, that may be from another export; export the model again");
    }

    std::vector<std::uint32_t> order() {
        if (const Json& indices = primitive_["indices"]) return read_indices(file_, indices);
        std::vector<std::uint32_t> counting(result_.positions.size());
        std::iota(counting.begin(), counting.end(), 0);
        return counting;
    }

    void morph(std::span<const double> weights) {
        const auto targets = primitive_["targets"].items();
        for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
            for (const auto& [name, values] : {std::pair("POSITION", &result_.positions),
                                               std::pair("NORMAL", &result_.normals)}) {
                if (weights[i] == 0 || !targets[i][name] || values->empty()) continue;
                const auto moves = regroup<Vec3>(read_floats(file_, targets[i][name], 3));
                if (moves.size() != values->size())
                    file_.fail(targets[i], "a shape key has another count than its mesh");
                for (std::size_t v = 0; v < moves.size(); ++v)
                    (*values)[v] += moves[v] * static_cast<float>(weights[i]);
            }
        }
    }

    void skin(std::span<const Matrix> joints) {
        std::vector<Matrix> blends(result_.positions.size(), scaling({}));
        std::vector<double> totals(blends.size());
        for (int set = 0; primitive_["attributes"][fmt::format("JOINTS_{}", set)]; ++set) {
            const auto which = attribute(fmt::format("JOINTS_{}", set)),
                       weights = attribute(fmt::format("WEIGHTS_{}", set));
            if (weights.size() != which.size())
                file_.fail(primitive_, "a skinned mesh has no weights");
            for (std::size_t i = 0; i < which.size(); ++i) {
                if (weights[i] == 0) continue;
                if (!(which[i] >= 0 && which[i] < static_cast<float>(joints.size())))
                    file_.fail(primitive_, "a vertex uses a bone that the skeleton does not have");
                const Matrix& joint = joints[static_cast<std::size_t>(which[i])];
                Matrix& blend = blends[i / 4];
                blend = {blend.x + joint.x * weights[i], blend.y + joint.y * weights[i],
                         blend.z + joint.z * weights[i], blend.origin + joint.origin * weights[i]};
                totals[i / 4] += weights[i];
            }
        }
        for (std::size_t v = 0; v < blends.size(); ++v) {
            if (totals[v] == 0) continue;
            result_.positions[v] =
                (blends[v].point(result_.positions[v].as<double>()) / totals[v]).as<float>();
            if (!result_.normals.empty())
                result_.normals[v] = transform_normal(blends[v], result_.normals[v]);
        }
    }

    File& file_;
    const Json& primitive_;
    std::optional<DracoMesh> draco_;
    Primitive result_;
};

// Points and lines have no surface.
std::optional<std::uint64_t> surface_mode(const File& file, const Json& primitive) {
    const std::uint64_t mode = file.size(primitive, "mode", kTriangles);
    if (mode > kFan) file.fail(primitive, "a mesh has a drawing mode that does not exist");
    return mode >= kTriangles && primitive["attributes"]["POSITION"] ? std::optional(mode)
                                                                     : std::nullopt;
}

} // namespace

std::size_t width_of_attribute(std::string_view name) {
    if (name == "POSITION" || name == "NORMAL") return 3;
    if (name == "TEXCOORD_0" || name == "TEXCOORD_1") return 2;
    return name == "COLOR_0" || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ? 4 : 0;
}

std::uint64_t count_triangles(const File& file, const Json& mesh) {
    std::uint64_t total = 0;
    for (const Json& primitive : mesh["primitives"].items()) {
        const auto mode = surface_mode(file, primitive);
        if (!mode) continue;
        const Json& order =
            primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
        const std::uint64_t count = file.size(file.entry("accessors", order), "count");
        total += *mode == kTriangles ? count / 3 : std::max<std::uint64_t>(count, 2) - 2;
        file.context.check_triangle_count(total);
    }
    return total;
}

ModelMesh read_mesh(File& file, const Json& mesh, const Pose& pose) {
    ModelMesh result;
    for (const Json& primitive : mesh["primitives"].items())
        if (const auto mode = surface_mode(file, primitive))
            if (Primitive read = PrimitiveReader(file, primitive).read(*mode, pose);
                !read.indices.empty())
                result.primitives.push_back(std::move(read));
    return result;
}

} // namespace levelcook::gltf
