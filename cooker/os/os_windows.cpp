#include "cooker/os/os.hpp"
#include "cooker/os/program_identity.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/platform/win32.hpp"

#include <io.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>

namespace levelcook::os {
namespace {

namespace fs = std::filesystem;
namespace platform = levelpack::platform;
namespace win32 = platform::win32;

constexpr DWORD kPipeBytes = 1 << 16;

// An exit status is all that Windows tells of a process's end.
constexpr DWORD kFirstFaultStatus = 0xC0000000;
constexpr DWORD kEndedByPowerShell = 0xFFFFFFFF;
constexpr DWORD kEndedByTaskManager = 1; // and by taskkill
constexpr DWORD kOverCommitLimit = 0xC000012D;

// NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number in the type of a pointer
HANDLE native(std::intptr_t value) { return reinterpret_cast<HANDLE>(value); }
HANDLE native(const Handle& handle) { return native(handle.value()); }

Handle own(HANDLE handle) {
    return Handle(handle == nullptr ? Handle::kNone : reinterpret_cast<std::intptr_t>(handle));
}

[[noreturn]] void fail_to_start() {
    throw std::system_error(win32::last_error(), "cannot start a process");
}

Handle require(HANDLE handle) {
    if (handle == nullptr || handle == INVALID_HANDLE_VALUE) fail_to_start();
    return own(handle);
}

struct Pipe {
    Handle our_end;
    Handle their_end;
};

/// One that goes both ways, which `CreatePipe`'s does not.
Pipe new_pipe() {
    static std::atomic<unsigned> next_serial{0};
    const std::wstring name = LR"(\\.\pipe\levelcook-)" + std::to_wstring(GetCurrentProcessId()) +
                              L"-" + std::to_wstring(next_serial++);
    constexpr DWORD kMostInstances = 1;
    Handle our_end = require(CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, kMostInstances, kPipeBytes, kPipeBytes, 0, nullptr));
    Handle their_end = require(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                           OPEN_EXISTING, 0, nullptr));
    return {std::move(our_end), std::move(their_end)};
}

/// So that the C library of the program reads it back as one word, whatever it holds.
std::wstring in_quotes(std::string_view word) {
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0; // they are doubled before a quotation mark, and nowhere else
    for (const wchar_t letter : win32::to_wide(word)) {
        if (letter == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

/// Whatever this process starts from now on ends when it does: a cook that is killed must leave no
/// worker. Children are born into the job, whose one handle is closed by our own end.
void tie_children_to_our_life() {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

struct Streams {
    HANDLE input;
    HANDLE output;
    HANDLE error; ///< May be null.
};

/// How a child is kept from opening a console window, where we have none to share.
enum class Console : DWORD {
    none = DETACHED_PROCESS,
    hidden = CREATE_NO_WINDOW, ///< Slower to start, but its own children open none either.
};

/// None when it does not start, and then `GetLastError` says why.
Handle spawn(const fs::path& program, const std::vector<std::string>& command, Streams streams,
             Console console) {
    static std::once_flag once;
    std::call_once(once, tie_children_to_our_life);

    std::wstring line;
    for (const std::string& word : command)
        line += (line.empty() ? L"" : L" ") + in_quotes(word);

    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = streams.input,
                         .hStdOutput = streams.output,
                         .hStdError = streams.error};
    // In a group of its own, it does not hear Ctrl+C, and so cannot be taken to have crashed of it.
    DWORD flags = CREATE_NEW_PROCESS_GROUP;
    if (GetConsoleCP() == 0) flags |= static_cast<DWORD>(console);

    // One at a time, or a child could inherit another's ends and so keep them open.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    const auto set_inheritance = [&](DWORD inheritance) {
        for (HANDLE stream : {streams.input, streams.output, streams.error})
            SetHandleInformation(stream, HANDLE_FLAG_INHERIT, inheritance);
    };
    set_inheritance(HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child{};
    const bool has_started = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                            flags, nullptr, nullptr, &startup, &child) != 0;
    const DWORD why_not = GetLastError();
    set_inheritance(0);
    SetLastError(why_not);
    if (!has_started) return Handle();

    CloseHandle(child.hThread);
    return own(child.hProcess);
}

/// On the PATH alone, as elsewhere. Windows would try the working folder first, and so run what
/// came with a project.
std::optional<fs::path> find_program(const std::string& name) {
    fs::path program = platform::from_utf8(name);
    if (!program.has_extension()) program += L".exe";
    if (program.has_parent_path()) return program;

    const wchar_t* listed = _wgetenv(L"PATH");
    std::wstring folders = listed != nullptr ? listed : L"";
    std::erase(folders, L'"');
    for (std::wstring_view rest = folders; !rest.empty();) {
        const fs::path folder = rest.substr(0, rest.find(L';'));
        rest.remove_prefix(std::min(folder.native().size() + 1, rest.size()));
        if (!folder.empty() && platform::is_present(folder / program)) return folder / program;
    }
    return std::nullopt;
}

Ending wait_for(const Handle& process) {
    DWORD status = 0;
    WaitForSingleObject(native(process), INFINITE);
    GetExitCodeProcess(native(process), &status);
    if (status < kFirstFaultStatus) {
        return {.exit_status = static_cast<int>(status),
                .description = "exit status " + std::to_string(status)};
    }

    constexpr std::array<DWORD, 4> kFromOutside{kEndedByPowerShell, STATUS_CONTROL_C_EXIT,
                                                STATUS_NO_MEMORY, kOverCommitLimit};
    std::array<char, sizeof "status 0xC0000005"> description{};
    (void)std::snprintf(description.data(), description.size(), "status 0x%08lX", status);
    return {.was_killed = std::ranges::find(kFromOutside, status) != kFromOutside.end(),
            .description = description.data()};
}

/// A folder cannot be locked, so a lock is a mutex that is named after the path.
Handle open_mutex_for(const fs::path& file) {
    const std::size_t hash = std::hash<std::wstring>()(platform::real_path(file).native());
    const std::wstring name = LR"(Global\levelcook-)" + std::to_wstring(hash);

    // With no list of who may, every account may wait for it.
    SECURITY_DESCRIPTOR for_all{.Revision = SECURITY_DESCRIPTOR_REVISION,
                                .Control = SE_DACL_PRESENT};
    SECURITY_ATTRIBUTES security{.nLength = sizeof security, .lpSecurityDescriptor = &for_all};
    return own(CreateMutexExW(&security, name.c_str(), 0, SYNCHRONIZE | MUTEX_MODIFY_STATE));
}

const std::string kBuildIdentity = identity_of_program();

} // namespace

Handle::~Handle() {
    if (value_ != kNone) CloseHandle(native(*this));
}

bool Channel::send(std::string_view bytes) const {
    DWORD sent = 0;
    for (; !bytes.empty(); bytes.remove_prefix(sent)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), kPipeBytes));
        if (WriteFile(native(handle_), bytes.data(), size, &sent, nullptr) == 0) return false;
    }
    return true;
}

void Channel::hang_up() const { DisconnectNamedPipe(native(handle_)); }

std::size_t Channel::receive(std::span<char> into) const {
    const auto room = static_cast<DWORD>(std::min<std::size_t>(into.size(), kPipeBytes));
    DWORD count = 0;
    return ReadFile(native(handle_), into.data(), room, &count, nullptr) != 0 ? count : 0;
}

std::optional<Finished> run_to_end(const std::vector<std::string>& command,
                                   std::string_view input) {
    assert(!command.empty());
    const std::optional<fs::path> program = find_program(command[0]);
    if (!program) return std::nullopt;

    Pipe to_it = new_pipe();
    Pipe from_it = new_pipe();
    const Handle process = [&] {
        const Handle its_input = std::move(to_it.their_end);
        const Handle its_output = std::move(from_it.their_end);
        const win32::Handle nowhere(L"NUL", GENERIC_WRITE, win32::kShareAll, OPEN_EXISTING);
        Handle started =
            spawn(*program, command, {native(its_input), native(its_output), nowhere.get()},
                  Console::hidden);
        const bool lacks_room =
            GetLastError() == ERROR_NOT_ENOUGH_MEMORY || GetLastError() == ERROR_COMMITMENT_LIMIT;
        if (started.value() == Handle::kNone && lacks_room) fail_to_start();
        return started;
    }();
    if (process.value() == Handle::kNone) return std::nullopt;

    // On a thread, so that it may read and write in any order. Its input ends with the channel.
    const auto feeding = std::async(std::launch::async,
                                    [&] { (void)Channel(std::move(to_it.our_end)).send(input); });
    const Channel its_words(std::move(from_it.our_end));
    std::string output;
    std::array<char, kPipeBytes> block; // filled by receive
    while (const std::size_t count = its_words.receive(block))
        output.append(block.data(), count);
    feeding.wait();
    return Finished{wait_for(process), std::move(output)};
}

Process Process::start_self(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{"levelcook"};
    command.insert(command.end(), arguments.begin(), arguments.end());

    Pipe pipe = new_pipe();
    HANDLE end = native(pipe.their_end);
    Handle process = spawn(platform::executable_path(), command,
                           {end, end, GetStdHandle(STD_ERROR_HANDLE)}, Console::none);
    if (process.value() == Handle::kNone) fail_to_start();
    return {process.release(), Channel(std::move(pipe.our_end))};
}

Process::~Process() {
    if (!id_) return;
    TerminateProcess(native(*id_), kEndedByTaskManager);
    wait();
}

Ending Process::wait() {
    assert(id_);
    const Handle process(*id_);
    id_.reset();
    Ending ending = wait_for(process);
    if (ending.exit_status != int{kEndedByTaskManager}) return ending;
    return {.was_killed = true, .description = "Killed"}; // a worker never ends so by itself
}

Channel channel_to_parent() {
    HANDLE channel = nullptr;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(),
                    &channel, 0, FALSE, DUPLICATE_SAME_ACCESS);
    // Its two streams are one handle, which no converter may inherit and keep open.
    SetHandleInformation(GetStdHandle(STD_INPUT_HANDLE), HANDLE_FLAG_INHERIT, 0);
    if (_dup2(_fileno(stderr), _fileno(stdout)) != 0) _close(_fileno(stdout));
    return Channel(own(channel));
}

FileLock::FileLock(const fs::path& file) : handle_(open_mutex_for(file)) {
    if (handle_.value() != Handle::kNone) WaitForSingleObject(native(handle_), INFINITE);
}

FileLock::~FileLock() {
    if (handle_.value() != Handle::kNone) ReleaseMutex(native(handle_));
}

const std::string& build_identity() { return kBuildIdentity; }

unsigned core_count() { return std::max(std::thread::hardware_concurrency(), 1U); }

} // namespace levelcook::os
