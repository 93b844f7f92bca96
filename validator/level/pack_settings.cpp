#include "validator/level/pack_settings.hpp"

namespace levelcook {

using namespace levelpack;

void PackSettings::read(const JsonDocument& /*document*/, const Json& owner, Diagnostics& /*out*/) {
    if (const Json& axis = owner["up"]) up = axis.string() == "y" ? UpAxis::y : UpAxis::z;
    if (const Json& hand = owner["handedness"])
        handedness = hand.string() == "left" ? Handedness::left : Handedness::right;
    if (const Json& flag = owner["shared_assets"]) shared_assets = flag.flag();
}

void PackSettings::give_way_to(const PackSettings& other) {
    if (other.up) up = other.up;
    if (other.handedness) handedness = other.handedness;
    if (other.shared_assets) shared_assets = other.shared_assets;
}

} // namespace levelcook
