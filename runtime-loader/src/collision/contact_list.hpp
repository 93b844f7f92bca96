#pragma once

#include <levelpack/collision.hpp>

#include <cstddef>
#include <span>

namespace levelpack::detail {

/// Keeps the deepest contacts in the caller's span, deepest first, without those that only an inner
/// edge makes.
///
/// A contact is redundant when its point lies on or behind the plane of a deeper one: leaving that
/// plane frees it too. This needs no adjacency, so it also holds across objects and at T-junctions.
class ContactList {
public:
    /// `room` is not empty.
    explicit ContactList(std::span<Contact> room) : room_(room) {}

    void add(const Contact& contact);

    /// Returns how many contacts there are. An object that is touched only at an inner edge is
    /// still reported, with the normal of the plane that covers it.
    std::size_t finish();

private:
    void insert_by_depth(const Contact& contact);

    std::span<Contact> room_;
    std::size_t count_ = 0;
};

} // namespace levelpack::detail
