#include "cooker/os/os.hpp"
#include "cooker/os/program_identity.hpp"
#include "runtime-loader/platform/files.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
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

struct Streams {
    int input;
    int output;
    bool shows_errors = false;
};

struct Spawned {
    int failure = 0; ///< An `errno`.
    pid_t id = 0;
};

/// A worker fills large buffers, one after another. With these settings, which glibc reads only
/// from the environment, it takes them in huge pages and gives each back once it is freed.
constexpr const char* kTuningOfWorkers = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1"
                                         ":glibc.malloc.mmap_threshold=1000000"
                                         ":glibc.malloc.trim_threshold=32000000";

/// Ours, with those settings unless the user has made some.
std::vector<char*> environment_of_worker() {
    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable)
        variables.push_back(*variable);
    if (std::getenv("GLIBC_TUNABLES") == nullptr)
        variables.push_back(const_cast<char*>(kTuningOfWorkers));
    variables.push_back(nullptr);
    return variables;
}

Spawned spawn(const std::string& program, const std::vector<std::string>& command, Streams streams,
              char* const* environment = environ) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
    if (!streams.shows_errors)
        ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    Spawned spawned;
    spawned.failure =
        ::posix_spawnp(&spawned.id, program.c_str(), &actions, nullptr, words.data(), environment);
    ::posix_spawn_file_actions_destroy(&actions);
    return spawned;
}

Ending wait_for(pid_t id) {
    int status = 0;
    uninterrupted([&] { return ::waitpid(id, &status, 0); });

    if (WIFEXITED(status)) {
        const int code = WEXITSTATUS(status);
        return {.exit_status = code, .description = "exit status " + std::to_string(code)};
    }
    const int signal = WTERMSIG(status);
    constexpr std::array kFromOutside{SIGKILL, SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGXCPU, SIGXFSZ};
    const bool was_killed = std::ranges::find(kFromOutside, signal) != kFromOutside.end();
    return {.was_killed = was_killed, .description = ::strsignal(signal)};
}

/// A file with no name, which is gone once it is closed.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view content) {
        if (!file_) fail();
        const std::size_t written = std::fwrite(content.data(), 1, content.size(), file_.get());
        if (written != content.size() || std::fseek(file_.get(), 0, SEEK_SET) != 0) fail();
    }

    [[nodiscard]] int descriptor() const { return ::fileno(file_.get()); }

    [[nodiscard]] std::string content() const {
        const off_t size = ::lseek(descriptor(), 0, SEEK_END);
        if (size < 0) fail();
        std::string bytes(static_cast<std::size_t>(size), '\0');
        if (::pread(descriptor(), bytes.data(), bytes.size(), 0) != size) fail();
        return bytes;
    }

private:
    [[noreturn]] static void fail() {
        throw std::system_error(errno, std::generic_category(), "cannot use a temporary file");
    }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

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
    const bool leads_to_loader = ::getauxval(AT_BASE) == 0; // as after `ld.so levelcook`
    if (!leads_to_loader && ::access(kLink, X_OK) == 0) return kLink;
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

std::string read_build_identity() { return identity_of_program(); }

#endif

// Read at the start, before the file can be replaced or another library loaded.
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

void Channel::hang_up() const { ::shutdown(descriptor_of(handle_), SHUT_WR); }

std::size_t Channel::receive(std::span<char> into) const {
    const ssize_t count =
        uninterrupted([&] { return ::recv(descriptor_of(handle_), into.data(), into.size(), 0); });
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

std::optional<Finished> run_to_end(const std::vector<std::string>& command,
                                   std::string_view input) {
    assert(!command.empty());
    // With files and not pipes, it may read and write in any order.
    const ScratchFile its_input(input);
    const ScratchFile its_output("");
    const Streams streams{.input = its_input.descriptor(), .output = its_output.descriptor()};
    const Spawned spawned = spawn(command[0], command, streams);
    if (spawned.failure == EAGAIN || spawned.failure == ENOMEM) fail_to_start(spawned.failure);
    if (spawned.failure != 0) return std::nullopt;

    Ending ending = wait_for(spawned.id);
    return Finished{std::move(ending), its_output.content()};
}

Process Process::start_self(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{kProgramName};
    command.insert(command.end(), arguments.begin(), arguments.end());

    // One at a time, or a child could inherit another's ends and so keep them open.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);

    // Unlike a pipe, a socket can be written to without a SIGPIPE when its reader has died.
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail_to_start(errno);
    for (const int end : ends)
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    Handle our_end(ends[0]);
    const Handle their_end(ends[1]);

    const Streams streams{.input = ends[1], .output = ends[1], .shows_errors = true};
    const Spawned spawned = spawn(path_to_self(), command, streams, environment_of_worker().data());
    if (spawned.failure != 0) fail_to_start(spawned.failure);
    return {spawned.id, Channel(std::move(our_end))};
}

Process::~Process() {
    if (!id_) return;
    ::kill(static_cast<pid_t>(*id_), SIGKILL);
    wait();
}

Ending Process::wait() {
    assert(id_);
    const auto id = static_cast<pid_t>(*id_);
    id_.reset();
    return wait_for(id);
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

FileLock::~FileLock() = default; // closing the file frees it

const std::string& build_identity() { return kBuildIdentity; }

unsigned core_count() {
#ifdef __linux__
    if (cpu_set_t allowed{}; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(std::thread::hardware_concurrency(), 1U);
}

} // namespace levelcook::os
