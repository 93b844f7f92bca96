#pragma once

// Every call that the cooker makes to the operating system, beyond the standard library and the
// runtime's files.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace levelcook::os {

struct Finished {
    std::optional<int> exit_status; ///< Empty when a signal ended it.
    std::string how{};              ///< Such as "Segmentation fault".
    bool killed = false;            ///< From outside, as when memory runs out.
    std::string output{};
};

/// Runs a program from the PATH with `input` as its standard input. Status 127 means that it could
/// not start.
Finished run_program(const std::vector<std::string>& arguments, std::string_view input);

/// Runs `work(i)` for each `i` below `count`, `parallel` at a time, each in a process of its own,
/// so that a crash costs one job. `done` runs in this process, which must have no other threads.
/// Throws `std::system_error`.
void run_isolated(std::size_t count, unsigned parallel,
                  const std::function<std::string(std::size_t)>& work,
                  const std::function<void(std::size_t, Finished)>& done);

/// Holds an exclusive lock on a file or folder, among processes, while it lives. Where that is not
/// possible it holds none.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& file);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

enum class Stream : std::uint8_t { input, output, error };
bool is_terminal(Stream stream);
/// Those that this process may use.
unsigned core_count();
/// Makes a write past a file-size limit an error that can be reported, instead of the end of the
/// process.
void survive_failed_writes();
/// Names the exact builds of this program and of the libraries that it has loaded.
std::string build_identity();

} // namespace levelcook::os
