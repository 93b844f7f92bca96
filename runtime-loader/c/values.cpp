#include "runtime-loader/c/calls.hpp"

#include <cstdint>
#include <cstring>
#include <type_traits>

using namespace levelpack;
using namespace levelpack::c_api;

static_assert(sizeof(Value) <= sizeof(lpk_value) && std::is_trivially_copyable_v<Value>);

namespace {

Value view_of(const lpk_value& value) {
    Value view;
    std::memcpy(static_cast<void*>(&view), &value, sizeof view);
    return view;
}

} // namespace

lpk_value c_api::to_c(const Value& value) {
    lpk_value copy{};
    std::memcpy(&copy, &value, sizeof value);
    return copy;
}

lpk_value lpk_pack_metadata(const lpk_pack* pack) {
    return to_c(pack != nullptr ? pack->pack->metadata() : Value());
}

int32_t lpk_value_kind(lpk_value value) { return static_cast<int32_t>(view_of(value).kind()); }
bool lpk_value_as_bool(lpk_value value, bool fallback) { return view_of(value).as_bool(fallback); }
int64_t lpk_value_as_integer(lpk_value value, int64_t fallback) {
    return view_of(value).as_integer(fallback);
}
uint64_t lpk_value_as_unsigned(lpk_value value, uint64_t fallback) {
    return view_of(value).as_unsigned(fallback);
}
double lpk_value_as_number(lpk_value value, double fallback) {
    return view_of(value).as_number(fallback);
}
lpk_string lpk_value_as_string(lpk_value value) { return to_c(view_of(value).as_string()); }

size_t lpk_value_count(lpk_value value) {
    return view_of(value).items().size() + view_of(value).members().size();
}

lpk_value lpk_value_at(lpk_value value, size_t index) {
    const Value view = view_of(value);
    return to_c(view.kind() == Value::Kind::array ? view.items()[index]
                                                  : view.members()[index].value);
}

lpk_string lpk_value_key_at(lpk_value value, size_t index) {
    return to_c(view_of(value).members()[index].key);
}

lpk_value lpk_value_find(lpk_value value, const char* key) {
    return to_c(key != nullptr ? view_of(value)[key] : Value());
}

lpk_value lpk_value_find_string(lpk_value value, lpk_string key) {
    return to_c(key.data != nullptr ? view_of(value)[{key.data, key.size}] : Value());
}
