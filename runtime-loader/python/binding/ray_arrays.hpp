#pragma once

#include <levelpack/collision.hpp>

#include <pybind11/pybind11.h>

#include <cstddef>
#include <cstdint>

namespace levelpack::python {

/// Rays from numpy arrays, and a record array for their hits.
class RayArrays {
public:
    /// Either of the first two may be one point, which all rays then share.
    RayArrays(const pybind11::object& origins, const pybind11::object& directions, float reach,
              std::uint32_t mask);

    /// It touches no Python object, so it may run without the GIL.
    void cast(const Collision& collision, Filter filter) const noexcept;

    [[nodiscard]] pybind11::object hits() const { return hits_; }

private:
    pybind11::buffer_info origins_;
    pybind11::buffer_info directions_;
    pybind11::buffer_info rows_;
    pybind11::object hits_;
    std::size_t count_ = 0;
    float reach_;
    std::uint32_t mask_;
};

} // namespace levelpack::python
