#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// Odd, so that the median is one of the times.
inline constexpr int kUsualRounds = 7;

struct Contender {
    std::string name;
    std::function<void()> work;
};

/// Prints a line of "name value", which run.py reads.
void report(const std::string& name, double value);

double seconds_of(const std::function<void()>& work);
double median(std::vector<double> values);

/// Runs the contenders in turn, round after round. Each does `operations` of something, and its
/// median time for one of them is reported.
void race(const std::vector<Contender>& contenders, std::size_t operations,
          int rounds = kUsualRounds);

} // namespace bench
