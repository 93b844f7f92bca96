#pragma once

#include <cstddef>
#include <iterator>

namespace levelpack {

namespace detail {
struct PackData;
struct Access;
} // namespace detail

/// A list in a pack. Each element is a small view, made on request without allocating. Valid while
/// the pack lives.
template <class T> class Table {
public:
    class Iterator;

    Table() = default;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    /// An index out of range gives a default element.
    T operator[](std::size_t index) const noexcept {
        return index < size_ ? read_(*pack_, first_ + index) : T{};
    }
    [[nodiscard]] Iterator begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] Iterator end() const noexcept { return {*this, size_}; }

private:
    friend struct detail::Access;
    using Reader = T (*)(const detail::PackData&, std::size_t);

    Table(const detail::PackData* pack, Reader read, std::size_t first, std::size_t size)
        : pack_(pack), read_(read), first_(first), size_(size) {}

    const detail::PackData* pack_ = nullptr;
    Reader read_ = nullptr;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

template <class T> class Table<T>::Iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = T;

    Iterator() = default;
    Iterator(Table table, std::size_t index) : table_(table), index_(index) {}

    T operator*() const noexcept { return table_[index_]; }
    Iterator& operator++() noexcept {
        ++index_;
        return *this;
    }
    Iterator operator++(int) noexcept { return {table_, index_++}; }
    bool operator==(const Iterator& other) const noexcept { return index_ == other.index_; }

private:
    Table table_;
    std::size_t index_ = 0;
};

} // namespace levelpack
