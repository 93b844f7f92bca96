#pragma once

#include "validator/base/route.hpp"

#include <levelpack/nav_data.hpp>

namespace levelcook {

constexpr levelpack::Gait gait_of(Leg::Kind kind) {
    using levelpack::Gait;
    switch (kind) {
    case Leg::Kind::walk:
    case Leg::Kind::open: return Gait::walk;
    case Leg::Kind::crouch: return Gait::crouch;
    case Leg::Kind::jump: return Gait::jump;
    case Leg::Kind::drop: return Gait::drop;
    case Leg::Kind::climb: return Gait::climb;
    case Leg::Kind::swim: return Gait::swim;
    case Leg::Kind::ride: return Gait::ride;
    case Leg::Kind::teleport: return Gait::teleport;
    case Leg::Kind::link: return Gait::link;
    }
    return Gait::walk;
}

} // namespace levelcook
