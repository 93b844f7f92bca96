#pragma once

namespace levelpack::format {

/// Calls `visit(key, member)` for each member of a `SceneMetadata`, under its node JSON key.
template <class Metadata, class Visit> void for_each_field(Metadata& metadata, Visit visit) {
    visit("sceneName", metadata.sceneName);
    visit("author", metadata.author);
    visit("version", metadata.version);
    visit("description", metadata.description);
    visit("ambientLightR", metadata.ambientLightR);
    visit("ambientLightG", metadata.ambientLightG);
    visit("ambientLightB", metadata.ambientLightB);
    visit("gravityX", metadata.gravityX);
    visit("gravityY", metadata.gravityY);
    visit("gravityZ", metadata.gravityZ);
}

} // namespace levelpack::format
