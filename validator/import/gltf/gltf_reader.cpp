// glTF 2.0, from the Khronos specification.

#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_fixtures.hpp"
#include "validator/import/gltf/gltf_from_blender.hpp"
#include "validator/import/gltf/gltf_materials.hpp"
#include "validator/import/gltf/gltf_motions.hpp"
#include "validator/import/gltf/gltf_nodes.hpp"
#include "validator/import/gltf/gltf_not_carried.hpp"
#include "validator/import/gltf/gltf_placement.hpp"
#include "validator/import/gltf/gltf_requirements.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/readers.hpp"

#include <string>
#include <utility>
#include <vector>

namespace levelcook {

void read_gltf(ImportContext& context, std::string bytes) {
    const gltf::File file(context, std::move(bytes));
    gltf::check_requirements(file);

    const gltf::Hierarchy hierarchy = gltf::add_nodes(file);
    gltf::check_scene_size(file, hierarchy);
    gltf::add_blenders_remarks(file, hierarchy);

    gltf::Buffers buffers(file);
    gltf::place_meshes(file, buffers, hierarchy);
    gltf::add_materials(file, buffers);

    std::vector<std::string> not_carried = gltf::things_not_carried(file, hierarchy);
    gltf::add_motions(file, buffers, hierarchy, not_carried);
    gltf::add_fixtures(file, hierarchy, not_carried);
    context.note_not_carried(not_carried);
}

} // namespace levelcook
