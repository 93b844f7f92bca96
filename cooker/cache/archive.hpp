#pragma once

// Flattens values to bytes and back, for the cache and for a worker's reply. Only one build of
// levelcook ever reads what it wrote, so there are no versions here.

#include "cooker/bake/mesh_bake.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/source_files.hpp"

#include <cstring>
#include <tuple>

namespace levelcook {

// A structured binding names every member, so a member that is added and not listed here fails to
// compile.
#define LEVELCOOK_MEMBERS(Type, ...)                                                               \
    inline auto members_of(Type& value) {                                                          \
        auto& [__VA_ARGS__] = value;                                                               \
        return std::tie(__VA_ARGS__);                                                              \
    }

LEVELCOOK_MEMBERS(Location, file, line, column, excerpt, caret_offset, caret_size, pointer, node,
                  position)
LEVELCOOK_MEMBERS(Diagnostic, code, where, message, help, severity, omitted)
LEVELCOOK_MEMBERS(Observation, kind, path, digest, stamp)
LEVELCOOK_MEMBERS(Data, kind, bits, key, text, children)
LEVELCOOK_MEMBERS(Primitive, positions, normals, uv0, uv1, colors, indices, material, smooth)
LEVELCOOK_MEMBERS(ModelMesh, primitives)
LEVELCOOK_MEMBERS(ModelNode, name, parent, world, mesh, copies, properties, hidden, base)
LEVELCOOK_MEMBERS(ModelImage, name, bytes)
LEVELCOOK_MEMBERS(ModelMaterial, name, values)
LEVELCOOK_MEMBERS(Model, file, nodes, meshes, materials, images)
LEVELCOOK_MEMBERS(Soup, vertices, triangles, bounds)
LEVELCOOK_MEMBERS(BakedTree, bytes, root, item_count, bounds)
LEVELCOOK_MEMBERS(BakedMesh, id, layout, vertex_count, index_size, bounds, vertices, indices, lods)

/// `archive.bytes(address, size)` reads or writes. Only a reader has `fit(list, size)`, which
/// resizes.
template <class Archive, class T> void transfer(Archive& archive, T& value) {
    if constexpr (std::is_pointer_v<T>) { // for keys only
        transfer(archive, const_cast<std::remove_const_t<std::remove_pointer_t<T>>&>(*value));
    } else if constexpr (requires { value.resize(0); }) {
        std::uint64_t size = value.size();
        archive.bytes(&size, sizeof size);
        if constexpr (requires { archive.fit(value, size); }) archive.fit(value, size);
        using Element = typename T::value_type;
        if constexpr (std::is_trivially_copyable_v<Element> && !std::is_pointer_v<Element>)
            archive.bytes(value.data(), value.size() * sizeof(Element));
        else
            for (Element& element : value)
                transfer(archive, element);
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        archive.bytes(&present, sizeof present);
        if (present) transfer(archive, value ? *value : value.emplace());
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        archive.bytes(&value, sizeof value);
    } else {
        std::apply([&](auto&... member) { (transfer(archive, member), ...); }, members_of(value));
    }
}

/// Calls `sink(bytes)` with each piece of the values.
template <class Sink, class... T> void flatten_into(Sink sink, const T&... values) {
    struct Writer {
        Sink& sink;
        void bytes(const void* address, std::size_t size) {
            sink(std::string_view(static_cast<const char*>(address), size));
        }
    } writer{sink};
    (transfer(writer, const_cast<T&>(values)), ...);
}

template <class T> std::string flatten(const T& value) {
    std::string out;
    flatten_into([&](std::string_view bytes) { out += bytes; }, value);
    return out;
}

struct ArchiveReader {
    std::string_view rest;
    bool sound = true;

    void bytes(void* address, std::size_t size) {
        sound = sound && size <= rest.size();
        if (!sound || size == 0) return;
        std::memcpy(address, rest.data(), size);
        rest.remove_prefix(size);
    }
    template <class List> void fit(List& list, std::uint64_t size) {
        sound = sound && size <= rest.size();
        list.resize(sound ? size : 0);
    }
};

template <class T> std::optional<T> unflatten(std::string_view bytes) {
    ArchiveReader reader{bytes};
    T value{};
    transfer(reader, value);
    return reader.sound && reader.rest.empty() ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace levelcook
