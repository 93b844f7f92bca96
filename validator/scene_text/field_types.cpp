#include "validator/scene_text/field_types.hpp"

#include "runtime-loader/format/text.hpp"

#include <algorithm>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

namespace {

// As for the engine's strtof, blanks may lead but not trail.
bool parses_as_real(std::string_view written) {
    const std::size_t start = written.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos) return false;
    return text::parse_float(written.substr(start)).has_value();
}

// Unlike a lone number, a vector's may have blanks on both sides, and may not be hexadecimal.
bool parses_as_vector(std::string_view written, int size) {
    if (std::ranges::count(written, ',') != size - 1) return false;
    if (written.find_first_of("xX") != std::string_view::npos) return false;

    for (int i = 0; i < size; ++i) {
        const std::string_view part = written.substr(0, written.find(','));
        if (!text::parse_float(text::trim(part))) return false;
        written.remove_prefix(std::min(part.size() + 1, written.size()));
    }
    return true;
}

} // namespace

int real_count_of(FieldType type) {
    switch (type) {
    case FieldType::real: return 1;
    case FieldType::vector2: return 2;
    case FieldType::vector3: return 3;
    case FieldType::vector4: return 4;
    default: return 0;
    }
}

bool parses_as(FieldType type, std::string_view written) {
    switch (type) {
    case FieldType::boolean: return text::parse_bool(written).has_value();
    case FieldType::integer: return text::parse_int(written).has_value();
    case FieldType::real: return parses_as_real(written);
    case FieldType::vector2:
    case FieldType::vector3:
    case FieldType::vector4: return parses_as_vector(written, real_count_of(type));
    case FieldType::string: return true;
    }
    return false;
}

std::string_view expectation_of(FieldType type) {
    switch (type) {
    case FieldType::boolean: return R"("true" or "false")";
    case FieldType::integer: return R"(a whole number in quotes, like "-7")";
    case FieldType::real: return R"(a finite number in quotes, like "0.25")";
    case FieldType::vector2: return R"(two numbers in quotes, like "1,0.5")";
    case FieldType::vector3: return R"(three numbers in quotes, like "1,0.5,-2")";
    case FieldType::vector4: return R"(four numbers in quotes, like "1,1,1,0.5")";
    case FieldType::string: return "text in quotes";
    }
    return {};
}

} // namespace levelcook
