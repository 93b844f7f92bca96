#pragma once

#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace levelcook {

/// Calls `work(i)` for each `i` below `count`, on up to `threads` threads. An exception reaches the
/// caller.
template <class Work> void parallel_for(std::size_t count, unsigned threads, Work work) {
    std::atomic<std::size_t> next{0};
    const auto drain = [&] {
        for (std::size_t i = next++; i < count; i = next++)
            work(i);
    };
    std::vector<std::future<void>> helpers;
    // With both policies, a helper that gets no thread is run at `get` instead.
    for (std::size_t helper = 1; helper < threads && helper < count; ++helper)
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, drain));
    drain();
    for (auto& helper : helpers)
        helper.get();
}

} // namespace levelcook
