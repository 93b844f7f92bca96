#include "tests/benchmarks/timing.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>

namespace bench {

void report(const std::string& name, double value) {
    std::printf("%s %.9g\n", name.c_str(), value);
}

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return taken.count();
}

double median(std::vector<double> values) {
    assert(!values.empty());
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void race(const std::vector<Contender>& contenders, std::size_t operations, int rounds) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i)
            times[i].push_back(seconds_of(contenders[i].work));
    }

    for (std::size_t i = 0; i < contenders.size(); ++i)
        report(contenders[i].name, median(times[i]) / static_cast<double>(operations));
}

} // namespace bench
