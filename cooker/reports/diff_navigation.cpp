#include "cooker/reports/diff_navigation.hpp"

#include "validator/base/wording.hpp"

#include <levelpack/nav_data.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

namespace levelcook::diff {

using namespace levelpack;

void compare_navigation(const Pack& before, const Pack& after, Changes& changes) {
    const auto say = [&](std::string_view agent, const std::string& what) {
        changes.changed({.kind = "pack"}, "the navigation mesh for " + quote(agent) + " " + what);
    };

    std::map<std::string_view, NavAgent> earlier;
    for (const NavAgent& agent : before.nav_agents())
        earlier.emplace(agent.name, agent);

    for (const NavAgent& agent : after.nav_agents()) {
        const auto old = earlier.extract(agent.name);
        if (!old) {
            say(agent.name, "was added");
        } else if (!std::ranges::equal(old.mapped().tiles, agent.tiles, std::ranges::equal)) {
            say(agent.name, "changed");
        }
    }
    for (const auto& [name, agent] : earlier)
        say(name, "was removed");
}

} // namespace levelcook::diff
