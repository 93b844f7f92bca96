#include "cooker/os/processes.hpp"
#include "runtime-loader/platform/files.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <span>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <sched.h>
#include <sys/prctl.h>
#endif

namespace levelcook::os {
namespace {

[[noreturn]] void fail(const char* what) {
    throw std::system_error(errno, std::generic_category(), what);
}

struct Child {
    pid_t id = 0;
    int output = -1;
    std::size_t job = 0;
    std::string received{};
};

// `body` gets the pipe to write to, and returns the exit status.
Child start(const std::function<int(int)>& body) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) fail("cannot start a worker");
    (void)std::fflush(nullptr);
    [[maybe_unused]] const pid_t parent = ::getpid();
    const pid_t id = ::fork();
    if (id < 0) fail("cannot start a worker");
    if (id == 0) {
#ifdef __linux__
        ::prctl(PR_SET_PDEATHSIG, SIGKILL); // a cook that is killed must not go on publishing packs
        if (::getppid() != parent) ::_exit(1);
#endif
        ::close(ends[0]);
        try {
            ::_exit(body(ends[1]));
        } catch (...) {
            ::_exit(1); // never back into the parent's code
        }
    }
    ::close(ends[1]);
    return {id, ends[0]};
}

// False at the end of the output.
bool receive(Child& child) {
    std::array<char, 1 << 16> block; // filled by read
    const ssize_t count = ::read(child.output, block.data(), block.size());
    if (count > 0) child.received.append(block.data(), static_cast<std::size_t>(count));
    return count > 0 || (count < 0 && errno == EINTR);
}

Finished reap(Child& child) {
    ::close(child.output);
    int status = 0;
    while (::waitpid(child.id, &status, 0) < 0 && errno == EINTR) {}
    if (WIFEXITED(status))
        return {WEXITSTATUS(status), "exit status " + std::to_string(WEXITSTATUS(status)), false,
                std::move(child.received)};
    return {std::nullopt, ::strsignal(WTERMSIG(status)), WTERMSIG(status) == SIGKILL};
}

int send(int pipe, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(pipe, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return 1;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return 0;
}

} // namespace

Finished run_program(const std::vector<std::string>& arguments, std::string_view input) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> source(std::tmpfile(), std::fclose);
    if (!source || send(::fileno(source.get()), input) != 0) fail("cannot write a temporary file");
    ::lseek(::fileno(source.get()), 0, SEEK_SET);
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments)
        words.push_back(const_cast<char*>(argument.c_str()));
    words.push_back(nullptr);
    Child child = start([&](int output) {
        ::dup2(::fileno(source.get()), STDIN_FILENO);
        ::dup2(output, STDOUT_FILENO);
        ::dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
        ::execvp(words[0], words.data());
        return 127;
    });
    while (receive(child)) {}
    return reap(child);
}

void run_isolated(std::size_t count, unsigned parallel,
                  const std::function<std::string(std::size_t)>& work,
                  const std::function<void(std::size_t, Finished)>& done) {
    std::vector<Child> running;
    for (std::size_t next = 0; next < count || !running.empty();) {
        for (; next < count && running.size() < parallel; ++next) {
            running.push_back(start([&](int output) {
                ::dup2(STDERR_FILENO, STDOUT_FILENO); // a library's chatter must not spoil the JSON
                return send(output, work(next));
            }));
            running.back().job = next;
        }
        std::vector<pollfd> waits;
        waits.reserve(running.size());
        for (const Child& child : running)
            waits.push_back({child.output, POLLIN, 0});
        if (::poll(waits.data(), waits.size(), -1) < 0 && errno != EINTR)
            fail("cannot wait for a worker");
        for (std::size_t i = running.size(); i > 0; --i) {
            if (waits[i - 1].revents == 0 || receive(running[i - 1])) continue;
            done(running[i - 1].job, reap(running[i - 1]));
            running.erase(running.begin() + static_cast<std::ptrdiff_t>(i - 1));
        }
    }
}

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0 && errno == EISDIR)
        descriptor_ = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    while (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {}
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

unsigned core_count() {
#ifdef __linux__
    if (cpu_set_t allowed{}; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(std::thread::hardware_concurrency(), 1U);
}

void survive_failed_writes() { (void)std::signal(SIGXFSZ, SIG_IGN); }

std::string build_identity() {
    std::string identity;
#ifdef __linux__
    // Each object's notes hold the linker's build id, which is a hash of its code.
    ::dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* into) {
            if (std::strstr(object->dlpi_name, "vdso") != nullptr) return 0; // the kernel's
            for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
                if (segment.p_type == PT_NOTE) // NOLINTNEXTLINE(performance-no-int-to-ptr)
                    static_cast<std::string*>(into)->append(
                        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as
                        // integers
                        reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr),
                        segment.p_memsz);
            return 0;
        },
        &identity);
#else
    for (const std::uint64_t part :
         levelpack::platform::stamp_of(levelpack::platform::executable_path()))
        identity += std::to_string(part) + " ";
#endif
    return identity;
}

} // namespace levelcook::os
