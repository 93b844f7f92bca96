#include "validator/playtest/atlas/graph.hpp"

#include <algorithm>

namespace levelcook {

Setting Graph::locks_in(std::uint32_t setting, PlaceId from, const Mechanisms& mechanisms) const {
    const Setting& given = settings[places[from].footing]; // or it would not be there
    Setting locks;
    for (const Pose pose : settings[setting])
        if (!mechanisms.is_free(pose) && !std::ranges::binary_search(given, pose))
            locks.push_back(pose);
    return locks;
}

Setting Graph::locks_on(const Step& step, const Mechanisms& mechanisms) const {
    Setting locks = locks_in(step.setting, step.from, mechanisms);
    if (step.kind == Step::Kind::ride) {
        const Pose ridden{step.subject, step.stop};
        if (!mechanisms.is_free(ridden))
            locks.insert(std::ranges::lower_bound(locks, ridden), ridden);
    }
    return locks;
}

} // namespace levelcook
