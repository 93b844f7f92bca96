#include "cooker/cli/command_line.hpp"
#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/job/task.hpp"
#include "cooker/job/workers.hpp"
#include "cooker/os/terminal.hpp"
#include "runtime-loader/format/text.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#ifdef __MINGW32__
// It has MinGW's C library expand `*` in arguments.
int _dowildcard = 1;
#endif

namespace levelcook {
namespace {

/// Null unless the program was started as a worker.
JobHandler job_handler_for(int count, char** words) {
    if (count != 3 || words[1] != kWorkerFlag) return nullptr;
    if (words[2] == kTaskWorker) return serve_task;
    if (words[2] == kReportWorker) return serve_report;
    return nullptr;
}

/// For an exception that nothing can catch, such as a lack of memory in a destructor.
[[noreturn]] void give_up() {
    print_error("levelcook: out of memory, or a fault in levelcook\n");
    std::_Exit(kUsageOrMachineFault);
}

int run(int count, char** words) {
    std::set_terminate(give_up);
    os::prepare_streams();
    if (const JobHandler handler = job_handler_for(count, words)) {
        serve_jobs(handler);
        return kSuccess;
    }

    const int status = run_command_line(count, words);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    print_error("levelcook: cannot write to standard output\n");
    return kUsageOrMachineFault;
}

} // namespace
} // namespace levelcook

int main(int count, char** words) {
    try {
        return levelcook::run(count, words);
    } catch (const std::bad_alloc&) {
        levelcook::print_error("levelcook: out of memory\n");
    } catch (const std::exception& error) {
        levelcook::print_error("levelcook: " + levelpack::text::printable(error.what()) + "\n");
    }
    return levelcook::kUsageOrMachineFault;
}
