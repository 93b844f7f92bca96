#include "cooker/os/os.hpp"
#include "runtime-loader/platform/files.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#else
extern char** environ;
#endif

namespace levelcook::os {
namespace {

constexpr const char* kProgramName = "levelcook";

int descriptor_of(const Handle& handle) { return static_cast<int>(handle.value()); }

[[noreturn]] void fail_to_start(int why) {
    throw std::system_error(why, std::generic_category(), "cannot start a process");
}

/// Calls again for as long as a signal interrupts.
template <class Call> auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR)
        result = call();
    return result;
}

enum class Errors : std::uint8_t { shown, thrown_away };

struct Spawned {
    int failure = 0; ///< An `errno`.
    pid_t id = 0;
    Handle our_end;
};

Spawned spawn(const std::string& program, const std::vector<std::string>& command, Errors errors) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    // One at a time, or a child could inherit another's ends and so keep them open.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);

    // Unlike a pipe, a socket can be written to without a SIGPIPE when its reader has died.
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail_to_start(errno);
    for (const int end : ends)
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    Spawned spawned{.our_end = Handle(ends[0])};
    const Handle their_end(ends[1]);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(their_end), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(their_end), STDOUT_FILENO);
    if (errors == Errors::thrown_away)
        ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    spawned.failure =
        ::posix_spawnp(&spawned.id, program.c_str(), &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    return spawned;
}

Handle open_for_locking(const std::filesystem::path& file) {
    constexpr mode_t kUsualMode = 0666;
    int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kUsualMode);
    if (descriptor < 0 && errno == EISDIR) descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    return Handle(descriptor);
}

#ifdef __linux__

std::string path_to_self() {
    // The link still leads to this very program after an upgrade has replaced its file.
    constexpr const char* kLink = "/proc/self/exe";
    if (::access(kLink, X_OK) == 0) return kLink;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives an address as an integer
    return std::filesystem::absolute(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));
}

// Each object's notes hold the linker's build id, which is a hash of its code.
int append_notes(dl_phdr_info* object, std::size_t /*size*/, void* identity) {
    const bool is_the_kernels = std::strstr(object->dlpi_name, "vdso") != nullptr;
    if (is_the_kernels) return 0;
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
        if (segment.p_type != PT_NOTE) continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives an address as an integer
        const auto* notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
        static_cast<std::string*>(identity)->append(notes, segment.p_memsz);
    }
    return 0;
}

std::string read_build_identity() {
    std::string identity;
    ::dl_iterate_phdr(append_notes, &identity);
    return identity;
}

#else

std::string path_to_self() { return levelpack::platform::executable_path(); }

std::string read_build_identity() {
    std::string identity;
    for (const std::uint64_t part : levelpack::platform::stamp_of(path_to_self()))
        identity += std::to_string(part) + " ";
    return identity;
}

#endif

// Read at the start, since iconv loads libraries later, in some runs and not in others.
const std::string kBuildIdentity = read_build_identity();

} // namespace

Handle::~Handle() {
    if (value_ != kNone) ::close(descriptor_of(*this));
}

bool Channel::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = uninterrupted([&] {
            return ::send(descriptor_of(handle_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        });
        if (sent < 0) return false;
        bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
}

void Channel::stop_sending() const { ::shutdown(descriptor_of(handle_), SHUT_WR); }

std::size_t Channel::receive(std::span<char> into) const {
    const ssize_t count =
        uninterrupted([&] { return ::recv(descriptor_of(handle_), into.data(), into.size(), 0); });
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

std::optional<Process> Process::start(const std::vector<std::string>& command) {
    assert(!command.empty());
    Spawned spawned = spawn(command[0], command, Errors::thrown_away);
    if (spawned.failure == EAGAIN || spawned.failure == ENOMEM) fail_to_start(spawned.failure);
    if (spawned.failure != 0) return std::nullopt;
    return Process(spawned.id, Channel(std::move(spawned.our_end)));
}

Process Process::start_self(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{kProgramName};
    command.insert(command.end(), arguments.begin(), arguments.end());
    Spawned spawned = spawn(path_to_self(), command, Errors::shown);
    if (spawned.failure != 0) fail_to_start(spawned.failure);
    return {spawned.id, Channel(std::move(spawned.our_end))};
}

Process::~Process() {
    if (!id_) return;
    const auto id = static_cast<pid_t>(*id_);
    ::kill(id, SIGKILL);
    uninterrupted([&] { return ::waitpid(id, nullptr, 0); });
}

Ending Process::wait() {
    assert(id_);
    const auto id = static_cast<pid_t>(*id_);
    id_.reset();
    int status = 0;
    uninterrupted([&] { return ::waitpid(id, &status, 0); });

    if (WIFEXITED(status)) {
        const int code = WEXITSTATUS(status);
        return {.exit_status = code, .description = "exit status " + std::to_string(code)};
    }
    const int signal = WTERMSIG(status);
    return {.was_killed = signal == SIGKILL, .description = ::strsignal(signal)};
}

Channel channel_to_parent() {
#ifdef __linux__
    ::prctl(PR_SET_PDEATHSIG, SIGKILL); // a cook that is killed must not go on publishing packs
    ::prctl(PR_SET_NAME, kProgramName); // or `top` would call it "exe"
#endif
    Handle handle(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    if (::dup2(STDERR_FILENO, STDOUT_FILENO) < 0) ::close(STDOUT_FILENO);
    return Channel(std::move(handle));
}

FileLock::FileLock(const std::filesystem::path& file) : handle_(open_for_locking(file)) {
    if (handle_.value() == Handle::kNone) return;
    uninterrupted([&] { return ::flock(descriptor_of(handle_), LOCK_EX); });
}

const std::string& build_identity() { return kBuildIdentity; }

bool is_terminal(Stream stream) {
    switch (stream) {
    case Stream::input: return ::isatty(STDIN_FILENO) != 0;
    case Stream::output: return ::isatty(STDOUT_FILENO) != 0;
    case Stream::error: return ::isatty(STDERR_FILENO) != 0;
    }
    return false;
}

unsigned core_count() {
#ifdef __linux__
    if (cpu_set_t allowed{}; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(std::thread::hardware_concurrency(), 1U);
}

void survive_failed_writes() { (void)std::signal(SIGXFSZ, SIG_IGN); }

} // namespace levelcook::os
