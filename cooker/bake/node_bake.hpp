#pragma once

#include "cooker/bake/pack_draft.hpp"
#include "validator/level/assembly.hpp"

namespace levelcook {

/// Fills `nodes` and `node_order`.
void bake_nodes(const Assembly& assembly, PackDraft& draft);

/// Fills `spawns`, `zones`, `cameras` and `lights`.
void bake_markers(const Assembly& assembly, PackDraft& draft);

levelpack::format::NodeRecord record_of(const AssembledNode& node, PackDraft& draft);
levelpack::format::CameraRecord record_of(const levelpack::Camera& camera);
levelpack::format::LightRecord record_of(const levelpack::Light& light);

} // namespace levelcook
