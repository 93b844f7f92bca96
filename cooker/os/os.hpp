#pragma once

// Processes and locks. With terminal.hpp, it is every call that the cooker makes to the operating
// system, beyond the standard library and runtime-loader/platform.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook::os {

/// Owns what the system gave for an open file or a connection.
class Handle {
public:
    static constexpr std::intptr_t kNone = -1;

    explicit Handle(std::intptr_t value = kNone) : value_(value) {}
    Handle(Handle&& other) noexcept : value_(other.release()) {}
    Handle& operator=(Handle&&) = delete;
    ~Handle();

    [[nodiscard]] std::intptr_t value() const { return value_; }
    /// The caller then owns it.
    [[nodiscard]] std::intptr_t release() { return std::exchange(value_, kNone); }

private:
    std::intptr_t value_;
};

/// Bytes to and from another process. Both directions block.
class Channel {
public:
    explicit Channel(Handle handle) : handle_(std::move(handle)) {}

    /// False when the other side has gone.
    [[nodiscard]] bool send(std::string_view bytes) const;
    /// For a parent. The other side then meets the end of its input.
    void hang_up() const;
    /// Waits for some bytes, and says how many came: 0 when no more will.
    [[nodiscard]] std::size_t receive(std::span<char> into) const;

private:
    Handle handle_;
};

struct Ending {
    std::optional<int> exit_status{}; ///< Empty when it crashed or was killed.
    bool was_killed = false;          ///< From outside, as when memory runs out.
    std::string description{};        ///< Such as "Segmentation fault".
};

struct Finished {
    Ending ending;
    std::string output;
};

/// Runs a program from the PATH, with its standard error thrown away. Nothing when there is none.
/// Throws `std::system_error` when the machine has no room for it.
std::optional<Finished> run_to_end(const std::vector<std::string>& command, std::string_view input);

/// A child, whose standard input and output are its channel. Starting one throws
/// `std::system_error` when the machine has no room for it.
class Process {
public:
    /// This same program. It is to call `channel_to_parent` first.
    static Process start_self(const std::vector<std::string>& arguments);

    Process(Process&& other) noexcept : id_(other.id_), channel_(std::move(other.channel_)) {
        other.id_.reset();
    }
    Process& operator=(Process&&) = delete;
    /// Ends it, unless it has been waited for.
    ~Process();

    [[nodiscard]] const Channel& channel() const { return channel_; }
    Ending wait();

private:
    Process(std::intptr_t id, Channel channel) : id_(id), channel_(std::move(channel)) {}

    std::optional<std::intptr_t> id_;
    Channel channel_;
};

/// In a process from `start_self`. From then on, whatever a library prints goes to standard error,
/// and the process ends if the thread that started it does.
Channel channel_to_parent();

/// Holds an exclusive lock on a file or folder, among processes, while it lives. Where that is not
/// possible it holds none.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& file);
    FileLock(FileLock&&) noexcept = default;
    /// On the thread that took it.
    ~FileLock();

private:
    Handle handle_;
};

/// Names the exact builds of this program and of the libraries that it started with.
const std::string& build_identity();

/// Those that this process may use.
unsigned core_count();

} // namespace levelcook::os
