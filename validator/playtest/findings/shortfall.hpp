#pragma once

#include "validator/playtest/findings/survey.hpp"
#include "validator/playtest/proof/prospect.hpp"

#include <string>

namespace levelcook {

struct Shortfall {
    std::string text;
    std::string help;
};

/// Of a thing that no way leads to: how near the player gets, and what is likely to be at fault.
Shortfall shortfall_of(const Survey& survey, const Prospect& reach, ThingId thing);

} // namespace levelcook
