#include "validator/level/pack_settings.hpp"

namespace levelcook {

using namespace levelpack;

void PackSettings::read(const JsonDocument& document, const Json& owner, Diagnostics& out) {
    if (const Json& axis = owner["up"]) up = axis.string() == "y" ? UpAxis::y : UpAxis::z;
    if (const Json& hand = owner["handedness"])
        handedness = hand.string() == "left" ? Handedness::left : Handedness::right;
    if (const Json& flag = owner["shared_assets"]) shared_assets = flag.flag();
    if (const Json& flag = owner["navmesh"]) navmesh = flag.flag();

    if (owner["agents"]) agents.clear();
    for (const Json& entry : owner["agents"].members()) {
        Agent& agent = agents.emplace_back(Agent{.name = std::string(entry.key())});
        const bool is_the_player = agent.name == Agent{}.name && entry.members().empty();
        if (!is_the_player) agent.play.emplace().read_body(document, entry, out);
    }
}

void PackSettings::give_way_to(const PackSettings& other) {
    if (other.up) up = other.up;
    if (other.handedness) handedness = other.handedness;
    if (other.shared_assets) shared_assets = other.shared_assets;
    if (other.navmesh) navmesh = other.navmesh;
}

} // namespace levelcook
