#pragma once

#include "cooker/cache/archive.hpp"

#include <cstddef>
#include <functional>
#include <string>

namespace levelcook {

/// What a job is doing now.
struct JobStep {
    std::string name = "starting";
    std::size_t steps_done = 0;
    std::size_t step_count = 1;
    std::size_t parts_done = 0;
    std::size_t part_count = 0; ///< Of this step; 0 when it has none that can be counted.
};
LEVELCOOK_MEMBERS(JobStep, name, steps_done, step_count, parts_done, part_count)

using StepListener = std::function<void(const JobStep&)>;

/// How far a list of jobs has come.
struct Headway {
    std::size_t jobs_done = 0;
    std::size_t job_count = 0;
    std::size_t job = 0; ///< The first that is not done, which has run the longest.
    JobStep step{};      ///< Of that job.
};

} // namespace levelcook
