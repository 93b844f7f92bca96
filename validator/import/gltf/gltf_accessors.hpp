#pragma once

// Accessors: typed arrays in a buffer view, perhaps normalised or sparse.

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <cassert>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

namespace levelcook::gltf {

/// The elements of the accessor that `index` names, as `width` floats each, with normalisation and
/// sparse values applied. A three-part colour is given an alpha of 1.
std::vector<float> read_floats(const File& file, Buffers& buffers, const Json& index,
                               std::size_t width);
std::vector<std::uint32_t> read_indices(const File& file, Buffers& buffers, const Json& index);

/// How many elements the accessor that `index` names says that it has.
std::uint64_t element_count(const File& file, const Json& index);

/// What a stored component is divided by: 1 unless the accessor is normalised.
float divisor_of(const Json& accessor);

/// How many floats each vertex has of that attribute; 0 for one that is never read.
std::size_t width_of_attribute(std::string_view name);

/// Floats, as elements that are made of floats alone.
template <class Element> std::vector<Element> regroup(const std::vector<float>& values) {
    static_assert(std::is_trivially_copyable_v<Element>);
    const std::size_t size = values.size() * sizeof(float);
    assert(size % sizeof(Element) == 0);

    std::vector<Element> elements(size / sizeof(Element));
    if (size > 0) std::memcpy(static_cast<void*>(elements.data()), values.data(), size);
    return elements;
}

} // namespace levelcook::gltf
