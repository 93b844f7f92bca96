#pragma once

// Flattens values to bytes and back, for the cache and for talk with a worker. Only one build of
// levelcook ever reads what it wrote, so there are no versions here.
//
// Lists, optionals and plain data need nothing more. Any other struct needs LEVELCOOK_MEMBERS.

#include "cooker/hash/digest.hpp"

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace levelcook {

// A structured binding names every member, so one that is added and not listed fails to compile.
#define LEVELCOOK_MEMBERS(Type, ...)                                                               \
    inline auto members_of(Type& value) {                                                          \
        auto& [__VA_ARGS__] = value;                                                               \
        return std::tie(__VA_ARGS__);                                                              \
    }

namespace archive {

template <class T>
concept List = requires(T list) { list.resize(0); };
template <class T>
concept Map = requires { typename T::mapped_type; };
template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

/// What many values share is left out, for the caller to store once.
template <class T>
concept Shared = requires(T value) { value.use_count(); };

/// Calls `sink(bytes)` with each piece of the value. A pointer stands for what it points to, and
/// cannot be read back.
template <class Sink, class T> void write(Sink& sink, const T& value) {
    if constexpr (Shared<T>) {
        return;
    } else if constexpr (std::is_pointer_v<T>) {
        write(sink, *value);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        write(sink, value.native());
    } else if constexpr (List<T>) {
        write(sink, std::uint64_t{value.size()});
        if constexpr (Plain<typename T::value_type>) {
            sink(bytes_of(std::span(value)));
        } else {
            for (const auto& element : value)
                write(sink, element);
        }
    } else if constexpr (Map<T>) {
        write(sink, std::uint64_t{value.size()});
        for (const auto& [key, mapped] : value) {
            write(sink, key);
            write(sink, mapped);
        }
    } else if constexpr (Optional<T>) {
        write(sink, value.has_value());
        if (value) write(sink, *value);
    } else if constexpr (Plain<T>) {
        sink(bytes_of_one(value));
    } else {
        const auto write_all = [&](const auto&... member) { (write(sink, member), ...); };
        std::apply(write_all, members_of(const_cast<T&>(value))); // they are only read
    }
}

/// After the first thing that does not fit, it reads nothing more.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool read_exactly_all() const { return sound_ && rest_.empty(); }

    template <class T> void read(T& value) {
        if constexpr (Shared<T>) {
            value.reset();
        } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
            value = next<std::filesystem::path::string_type>();
        } else if constexpr (List<T>) {
            using Element = typename T::value_type;
            value.resize(next_count());
            if constexpr (Plain<Element>) {
                copy_to(value.data(), value.size() * sizeof(Element));
            } else {
                for (Element& element : value)
                    read(element);
            }
        } else if constexpr (Map<T>) {
            for (std::size_t left = next_count(); left > 0; --left)
                read(value[next<typename T::key_type>()]);
        } else if constexpr (Optional<T>) {
            if (next<bool>()) read(value.emplace());
        } else if constexpr (Plain<T>) {
            copy_to(&value, sizeof value);
        } else {
            std::apply([this](auto&... member) { (this->read(member), ...); }, members_of(value));
        }
    }

private:
    template <class T> T next() {
        T value{};
        read(value);
        return value;
    }

    // Each element takes a byte at least, so a damaged count cannot ask for much memory.
    std::size_t next_count() {
        const auto count = next<std::uint64_t>();
        sound_ = sound_ && count <= rest_.size();
        return sound_ ? static_cast<std::size_t>(count) : 0;
    }

    void copy_to(void* address, std::size_t size) {
        sound_ = sound_ && size <= rest_.size();
        if (!sound_ || size == 0) return;
        std::memcpy(address, rest_.data(), size);
        rest_.remove_prefix(size);
    }

    std::string_view rest_;
    bool sound_ = true;
};

} // namespace archive

template <class T> std::string flatten(const T& value) {
    std::string flat;
    auto append = [&](std::string_view bytes) { flat += bytes; };
    archive::write(append, value);
    return flat;
}

/// Nothing when the bytes are too few or too many.
template <class T> std::optional<T> unflatten(std::string_view bytes) {
    archive::Reader reader(bytes);
    T value{};
    reader.read(value);
    if (!reader.read_exactly_all()) return std::nullopt;
    return value;
}

/// The digest of what `flatten` would give for each.
template <class... T> Digest digest_of_all(const T&... values) {
    Hasher hasher;
    auto add = [&](std::string_view bytes) { hasher.add(bytes); };
    (archive::write(add, values), ...);
    return hasher.digest();
}

} // namespace levelcook
