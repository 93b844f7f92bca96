#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace levelpack {

enum class ErrorCode : std::uint8_t {
    not_found,  ///< Nothing has that name.
    io,         ///< The system refused: no permission, a full disk.
    not_a_pack, ///< Some other kind of file.
    too_new,    ///< It needs a later levelpack.
    damaged,
    invalid, ///< A request or a text file that breaks a rule.
};

class Error {
public:
    Error(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

    [[nodiscard]] ErrorCode code() const noexcept { return code_; }
    /// A sentence for a log, in UTF-8. It names the file where there is one.
    [[nodiscard]] const std::string& message() const noexcept { return message_; }

private:
    ErrorCode code_;
    std::string message_;
};

/// Thrown by `Result::value()` on an error, and by nothing else.
class BadResultAccess : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class T> class Result;

/// Success, or an `Error`.
template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool has_value() const noexcept { return !error_; }
    explicit operator bool() const noexcept { return has_value(); }
    /// Only when there is no value.
    [[nodiscard]] const Error& error() const noexcept { return *error_; }
    void value() const {
        if (!error_) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        throw BadResultAccess(error_->message());
#else
        std::terminate();
#endif
    }

private:
    std::optional<Error> error_;
};

/// A value or an `Error`, read like a `std::expected`.
template <class T> class [[nodiscard]] Result : private Result<void> {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : Result<void>(std::move(error)) {}

    using Result<void>::has_value;
    using Result<void>::operator bool;
    using Result<void>::error;

    T& operator*() & noexcept { return *value_; }
    const T& operator*() const& noexcept { return *value_; }
    T&& operator*() && noexcept { return *std::move(value_); }
    T* operator->() noexcept { return &*value_; }
    const T* operator->() const noexcept { return &*value_; }

    [[nodiscard]] T& value() & {
        Result<void>::value();
        return *value_;
    }
    [[nodiscard]] const T& value() const& {
        Result<void>::value();
        return *value_;
    }
    [[nodiscard]] T&& value() && { return std::move(value()); }
    template <class U> [[nodiscard]] T value_or(U&& other) const& {
        return value_.value_or(std::forward<U>(other));
    }
    template <class U> [[nodiscard]] T value_or(U&& other) && {
        return std::move(value_).value_or(std::forward<U>(other));
    }

    template <class F> auto and_then(F next) const& -> decltype(next(**this)) {
        if (!has_value()) return error();
        return next(**this);
    }
    template <class F> auto transform(F change) const& -> Result<decltype(change(**this))> {
        if (!has_value()) return error();
        return change(**this);
    }
    template <class F> Result or_else(F recover) && {
        return has_value() ? std::move(*this) : recover(error());
    }

private:
    std::optional<T> value_;
};

} // namespace levelpack
