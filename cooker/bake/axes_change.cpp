#include "cooker/bake/axes_change.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/transforms.hpp"
#include "validator/import/model.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>
#include <levelpack/math.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Each `change` converts in place. A `Vec3` is taken for a point or a direction.
class AxesChanger {
public:
    AxesChanger(const Transform& matrix, PackKind kind)
        : matrix_(matrix), mirrors_(matrix.determinant() < 0), kind_(kind) {}

    void change(Assembly& assembly) {
        change_all(assembly.nodes, assembly.parts, assembly.colliders, assembly.assets,
                   assembly.instances, assembly.spawns, assembly.zones, assembly.fixtures,
                   assembly.bodies, assembly.marks, assembly.paths);
    }

private:
    template <class... T> void change_all(T&... members) { (change(members), ...); }

    template <class T> void change(std::vector<T>& list) {
        for (T& each : list)
            change(each);
    }

    // ---- Shapes

    /// Adding zero turns -0 into 0.
    void change(Vec3& vector) const { vector = matrix_.direction(vector) + Vec3{}; }

    void change(Matrix& transform) const {
        const Matrix matrix = matrix_.as<double>();
        transform = matrix * transform * format::transposed(matrix);
    }

    /// In a mirror, a turn goes the other way round its axis.
    void change(Quat& rotation) const {
        Vec3 axis = Vec3{rotation.x, rotation.y, rotation.z} * (mirrors_ ? -1.0F : 1.0F);
        change(axis);
        rotation = {axis.x, axis.y, axis.z, rotation.w};
    }

    void change(Bounds& bounds) const {
        if (bounds.empty()) return;
        Bounds changed;
        for (Vec3 corner : {bounds.min, bounds.max}) {
            change(corner);
            changed.add(corner);
        }
        bounds = changed;
    }

    // ---- Triangles. A mirror turns a face inward, and swapping two corners turns it back.

    void change(Soup& soup) {
        change_all(soup.vertices, soup.bounds);
        if (!mirrors_) return;
        for (auto& [a, b, c] : soup.triangles)
            std::swap(b, c);
    }

    void change(Tangent& tangent) const {
        change(tangent.direction);
        if (mirrors_) tangent.side = -tangent.side;
    }

    void change(Primitive& primitive) {
        change_all(primitive.positions, primitive.normals, primitive.tangents);
        for (std::size_t first = 0; mirrors_ && first < primitive.indices.size(); first += 3)
            std::swap(primitive.indices[first + 1], primitive.indices[first + 2]);
    }

    void change(Part& part) {
        std::shared_ptr<Model>& copy = copy_of_model_[part.model];
        if (!copy) {
            copy = std::make_shared<Model>(*part.model);
            for (ModelMesh& mesh : copy->meshes)
                change(mesh.primitives);
        }
        part.model = copy;
        change(part.transform);
    }

    // ---- Things

    void change(AssembledNode& node) {
        change_all(node.transform, node.rotation);
        node.scale = format::changed_scale(matrix_, node.scale);
        const auto [x, y, z, w] = node.rotation;
        const Matrix rotation = rotation_matrix(x, y, z, w);
        node.euler = kind_ == PackKind::scene ? scene_angles(rotation) : blender_angles(rotation);
    }

    void change(AssembledInstance& instance) {
        change_all(instance.transform, instance.rotation);
        instance.scale = format::changed_scale(matrix_, instance.scale);
    }

    void change(AssembledAsset& asset) {
        change_all(asset.parts, asset.collision, asset.bounds, asset.nodes, asset.fixtures);
    }

    void change(AssembledCollider& collider) { change(collider.soup); }
    void change(AssembledSpawn& spawn) { change_all(spawn.position, spawn.rotation, spawn.offset); }
    void change(AssembledZone& zone) { change(zone.transform); }
    template <class T> void change(Fixture<T>& fixture) { change(fixture.transform); }
    void change(Fixtures& fixtures) { change_all(fixtures.lights, fixtures.cameras); }
    void change(TrackKey& key) { change_all(key.position, key.turn); }
    void change(AssembledBody& body) { change_all(body.rest, body.track, body.bounds); }
    void change(AssembledMark& mark) { change(mark.bounds); }
    void change(AssembledPath& path) { change(path.points); }

    Transform matrix_;
    bool mirrors_;
    PackKind kind_;
    std::map<std::shared_ptr<const Model>, std::shared_ptr<Model>> copy_of_model_;
};

} // namespace

void change_axes(Assembly& assembly, format::Axes to) {
    const Transform matrix = format::change_of_axes({assembly.up, assembly.handedness}, to);
    AxesChanger(matrix, assembly.kind).change(assembly);
    assembly.up = to.up;
    assembly.handedness = to.handedness;
}

} // namespace levelcook
