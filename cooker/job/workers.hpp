#pragma once

// A worker is this same program, started again as `levelcook --worker KIND`. It is sent the
// descriptions of jobs, one at a time, and sends a reply to each. So an importer's crash costs one
// job, and the price of starting a program is paid once for each core and not for each source.

#include "cooker/job/job_step.hpp"
#include "cooker/os/os.hpp"

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

inline constexpr std::string_view kWorkerFlag = "--worker";

struct WorkerResult {
    std::optional<std::string> reply{};
    os::Ending ending{}; ///< Of a worker that gave no reply.
};

/// Its functions are called on any thread, but one at a time.
struct WorkerJobs {
    std::string_view kind; ///< Tells the worker's `main` what to serve.
    std::size_t count = 0;
    std::function<std::string(std::size_t job)> describe;
    std::function<void(std::size_t job, const WorkerResult&)> finished;
    /// After each of those but the last, at each step of the job that is first in line, and every
    /// second.
    std::function<void(const Headway&)> progress;
};

/// Throws `std::runtime_error` when a worker cannot be started.
void run_in_workers(const WorkerJobs& jobs, unsigned most_workers);

/// From a job's description to its reply.
using JobHandler = std::string (*)(std::string_view description, const StepListener& on_step);

/// The worker's side. It returns when there are no more jobs.
void serve_jobs(JobHandler handle);

} // namespace levelcook
