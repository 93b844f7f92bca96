#include "validator/base/route.hpp"

namespace levelcook {

std::string_view name_of(Leg::Kind kind) {
    switch (kind) {
    case Leg::Kind::walk: return "walk";
    case Leg::Kind::crouch: return "crouch";
    case Leg::Kind::jump: return "jump";
    case Leg::Kind::drop: return "drop";
    case Leg::Kind::climb: return "climb";
    case Leg::Kind::swim: return "swim";
    case Leg::Kind::ride: return "ride";
    case Leg::Kind::open: return "open";
    case Leg::Kind::teleport: return "teleport";
    case Leg::Kind::link: return "link";
    }
    return {};
}

} // namespace levelcook
