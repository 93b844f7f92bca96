#pragma once

// What every function of the C API needs: the handles, the errors, and the shapes both ways.

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/levelpack.h>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/table.hpp>
#include <levelpack/value.hpp>

#include <bit>
#include <cstddef>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <string_view>

struct lpk_collision {
    levelpack::Collision queries;
};

struct lpk_pack {
    std::shared_ptr<const levelpack::Pack> pack;
    lpk_collision collision;
};

namespace levelpack::c_api {

/// Sets this thread's last error.
lpk_status fail(lpk_status status, std::string_view message) noexcept;
lpk_status fail(const Error& error) noexcept;
lpk_status fail_on_null() noexcept;
lpk_status fail_on_index(std::size_t index, std::size_t count) noexcept;

template <class... T> bool any_is_null(const T*... pointers) {
    return ((pointers == nullptr) || ...);
}

/// For work that allocates.
template <class Work> lpk_status guarded(Work work) noexcept {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return fail(LPK_ERROR_NO_MEMORY, "there is not enough memory");
    } catch (const std::exception& error) {
        return fail(LPK_ERROR_INVALID, error.what());
    }
}

// The shapes of math.hpp never grow, so their twins are the same bytes.
inline lpk_vec3 to_c(Vec3 value) { return std::bit_cast<lpk_vec3>(value); }
inline lpk_quat to_c(Quat value) { return std::bit_cast<lpk_quat>(value); }
inline lpk_transform to_c(const Transform& value) { return std::bit_cast<lpk_transform>(value); }
inline lpk_bounds to_c(const Bounds& value) { return std::bit_cast<lpk_bounds>(value); }
inline Vec3 from_c(lpk_vec3 value) { return std::bit_cast<Vec3>(value); }
inline Quat from_c(lpk_quat value) { return std::bit_cast<Quat>(value); }
inline Transform from_c(const lpk_transform& value) { return std::bit_cast<Transform>(value); }

/// Its data is never null.
inline lpk_string to_c(std::string_view text) {
    return {text.empty() ? "" : text.data(), text.size()};
}
lpk_value to_c(const Value& value);
lpk_zone to_zone(const Zone& zone);
PlayerBody from_c(const lpk_player_body& body);

inline Capsule from_c(const lpk_capsule& capsule) {
    return {from_c(capsule.a), from_c(capsule.b), capsule.radius};
}
inline Box from_c(const lpk_box& box) {
    return {from_c(box.center), from_c(box.half_extents), from_c(box.rotation)};
}

template <class T> using TableOfPack = Table<T> (Pack::*)() const noexcept;

template <class T> std::size_t size_of(const lpk_pack* pack, TableOfPack<T> table) {
    return pack != nullptr ? ((*pack->pack).*table)().size() : 0;
}

template <class List, class Out, class Convert>
lpk_status give(const List& list, std::size_t index, Out* out, Convert convert) {
    if (out == nullptr) return fail_on_null();
    if (index >= list.size()) return fail_on_index(index, list.size());
    *out = convert(list[index]);
    return LPK_OK;
}

template <class T, class Out, class Convert>
lpk_status give(const lpk_pack* pack, TableOfPack<T> table, std::size_t index, Out* out,
                Convert convert) {
    return pack != nullptr ? give(((*pack->pack).*table)(), index, out, convert) : fail_on_null();
}

template <class T, class Out, class Convert>
lpk_status give_if_any(const std::optional<T>& found, Out& out, Convert convert) {
    if (!found) return LPK_NOTHING;
    out = convert(*found);
    return LPK_OK;
}

} // namespace levelpack::c_api
