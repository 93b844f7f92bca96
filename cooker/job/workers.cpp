#include "cooker/job/workers.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/os/os.hpp"
#include "validator/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <chrono>
#include <cstdint>
#include <future>
#include <map>
#include <mutex>
#include <span>
#include <stdexcept>
#include <utility>

namespace levelcook {
namespace {

// ---- The messages

// NOLINTNEXTLINE(performance-enum-size): so that the head of a message has no padding
enum class MessageKind : std::uint64_t {
    ready,    ///< From a worker, once: the digest of its build.
    job,      ///< To a worker.
    progress, ///< From a worker: `JobStep`.
    reply,
};

struct Message {
    MessageKind kind;
    std::string content;
};

struct MessageHead {
    MessageKind kind;
    std::uint64_t size;
};

bool send_message(const os::Channel& channel, MessageKind kind, std::string_view content) {
    const MessageHead head{kind, content.size()};
    return channel.send(bytes_of_one(head)) && channel.send(content);
}

bool receive_exactly(const os::Channel& channel, std::span<char> into) {
    while (!into.empty()) {
        const std::size_t count = channel.receive(into);
        if (count == 0) return false;
        into = into.subspan(count);
    }
    return true;
}

/// Nothing when the other side has gone.
std::optional<Message> receive_message(const os::Channel& channel) {
    MessageHead head{};
    if (!receive_exactly(channel, {reinterpret_cast<char*>(&head), sizeof head}))
        return std::nullopt;
    if (head.kind > MessageKind::reply)
        throw std::runtime_error("a worker sent something that is no message");

    Message message{head.kind, std::string(head.size, '\0')};
    if (!receive_exactly(channel, message.content)) return std::nullopt;
    return message;
}

// ---- The parent's side

constexpr std::chrono::seconds kHeartbeat{1};

/// One worker at a time: it starts one when there is a job, and another after a crash.
class WorkerSlot {
public:
    explicit WorkerSlot(std::string_view kind) : kind_(kind) {}

    WorkerResult run(std::string_view description, const StepListener& on_step) {
        const bool is_used = process_.has_value();
        WorkerResult result = attempt(description, on_step);
        // Earlier jobs may have damaged the process or used up a limit on its time, so only the
        // death of a fresh one is this job's.
        if (!result.reply && is_used) return attempt(description, on_step);
        return result;
    }

    void dismiss() {
        if (!process_) return;
        process_->channel().hang_up();
        end();
    }

private:
    os::Ending end() {
        assert(process_);
        os::Ending ending = process_->wait();
        process_.reset();
        return ending;
    }

    /// False when it ended before it was ready.
    bool start() {
        process_.emplace(os::Process::start_self({std::string(kWorkerFlag), std::string(kind_)}));
        const auto ready = receive_message(process_->channel());
        if (!ready) return false;
        if (ready->content == bytes_of_one(Store::tool())) return true;
        throw std::runtime_error(
            "levelcook or one of its libraries was replaced while it ran; start it again");
    }

    WorkerResult attempt(std::string_view description, const StepListener& on_step) {
        if (!process_ && !start()) {
            const os::Ending ending = end();
            if (ending.was_killed) return {.ending = ending};
            throw std::runtime_error("cannot start a worker (" + ending.description + ")");
        }

        const os::Channel& channel = process_->channel();
        if (!send_message(channel, MessageKind::job, description)) return {.ending = end()};
        while (auto message = receive_message(channel)) {
            if (message->kind == MessageKind::reply) return {.reply = std::move(message->content)};
            if (const auto step = unflatten<JobStep>(message->content)) on_step(*step);
        }
        return {.ending = end()};
    }

    std::string_view kind_;
    std::optional<os::Process> process_;
};

/// Keeps each job's latest step, and tells how far they all have come.
class HeadwayTeller {
public:
    explicit HeadwayTeller(const WorkerJobs& jobs) : jobs_(jobs) {
        for (std::size_t job = 0; job < jobs.count; ++job)
            steps_of_unfinished_[job] = {};
    }

    void take_step(std::size_t job, const JobStep& step) {
        steps_of_unfinished_[job] = step;
        if (job == steps_of_unfinished_.begin()->first) tell();
    }

    void finish(std::size_t job) {
        steps_of_unfinished_.erase(job);
        tell();
    }

    void tell() const {
        if (steps_of_unfinished_.empty()) return;
        const auto& [job, step] = *steps_of_unfinished_.begin();
        jobs_.progress({.jobs_done = jobs_.count - steps_of_unfinished_.size(),
                        .job_count = jobs_.count,
                        .job = job,
                        .step = step});
    }

private:
    const WorkerJobs& jobs_;
    std::map<std::size_t, JobStep> steps_of_unfinished_;
};

} // namespace

void run_in_workers(const WorkerJobs& jobs, unsigned most_workers) {
    assert(most_workers > 0);
    std::mutex one_at_a_time;
    HeadwayTeller headway(jobs);
    const auto describe = [&](std::size_t job) {
        const std::lock_guard lock(one_at_a_time);
        return jobs.describe(job);
    };

    // A long step sends no news. The promise is broken on any way out of here, which ends this.
    std::future<void> heartbeat;
    std::promise<void> ending;
    heartbeat =
        std::async(std::launch::async | std::launch::deferred, [&, ended = ending.get_future()] {
            while (ended.wait_for(kHeartbeat) == std::future_status::timeout) {
                const std::lock_guard lock(one_at_a_time);
                headway.tell();
            }
        });

    // One thread waits on each worker, so no system has to offer a way to wait on several.
    std::atomic<std::size_t> next_job{0};
    const std::size_t slots = std::min<std::size_t>(most_workers, jobs.count);
    parallel_for(slots, most_workers, [&](std::size_t /*slot*/) {
        WorkerSlot slot(jobs.kind);
        for (std::size_t job = next_job++; job < jobs.count; job = next_job++) {
            const WorkerResult result = slot.run(describe(job), [&](const JobStep& step) {
                const std::lock_guard lock(one_at_a_time);
                headway.take_step(job, step);
            });
            const std::lock_guard lock(one_at_a_time);
            jobs.finished(job, result);
            headway.finish(job);
        }
        slot.dismiss();
    });
}

// ---- The worker's side

void serve_jobs(JobHandler handle) {
    // No job is sent before this message, so none is done for a parent that died while we started.
    const os::Channel parent = os::channel_to_parent();
    if (!send_message(parent, MessageKind::ready, bytes_of_one(Store::tool())))
        throw std::runtime_error("a worker is started by levelcook itself; see --help");

    const StepListener on_step = [&](const JobStep& step) {
        send_message(parent, MessageKind::progress, flatten(step));
    };
    while (const auto job = receive_message(parent)) {
        assert(job->kind == MessageKind::job);
        if (!send_message(parent, MessageKind::reply, handle(job->content, on_step))) return;
    }
}

} // namespace levelcook
