#include "validator/scene_text/revision.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/scanning.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

std::vector<std::vector<std::size_t>> Revision::additions() const {
    std::vector<std::vector<std::size_t>> lists(successors.size() + 1);
    std::size_t next = 0;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const std::optional<std::size_t> end =
            i < successors.size() ? successors[i] : after.nodes.size();
        if (!end) continue;
        for (; next < *end; ++next)
            lists[i].push_back(next);
        ++next;
    }
    return lists;
}

std::string_view Revision::line_at(std::size_t offset) const {
    const std::string_view all = file.text();
    const std::size_t previous_end = all.substr(0, offset).rfind('\n');
    std::string_view rest =
        all.substr(previous_end == std::string_view::npos ? 0 : previous_end + 1);
    return take_line(rest);
}

std::string_view Revision::with_ending(std::string_view line) const {
    const std::string_view rest = std::string_view(file.text()).substr(file.offset_of(line));
    const std::size_t end = rest.find('\n');
    return end == std::string_view::npos ? rest : rest.substr(0, end + 1);
}

std::string_view Revision::line_ending() const {
    return with_ending(line_at(0)).ends_with("\r\n") ? "\r\n" : "\n";
}

void Splices::replace(std::string_view place, std::string replacement) {
    const auto start = static_cast<std::size_t>(place.data() - text_.data());
    assert(start + place.size() <= text_.size());
    splices_.push_back({start, place.size(), std::move(replacement)});
}

void Splices::insert_before(std::string_view place, std::string addition) {
    replace(place.substr(0, 0), std::move(addition));
}

void Splices::insert_after(std::string_view place, std::string addition) {
    replace(place.substr(place.size()), std::move(addition));
}

std::string Splices::applied() && {
    const auto place = [](const Splice& splice) { return std::pair(splice.start, splice.size); };
    std::ranges::stable_sort(splices_, {}, place);

    std::string result;
    std::size_t copied = 0;
    for (const Splice& splice : splices_) {
        assert(splice.start >= copied);
        result += text_.substr(copied, splice.start - copied);
        result += splice.replacement;
        copied = splice.start + splice.size;
    }
    result += text_.substr(copied);
    return result;
}

std::string numbers_of(Vec3 vector, std::string_view separator) {
    std::string numbers = text::shortest(vector.x);
    for (const float number : {vector.y, vector.z})
        numbers.append(separator).append(text::shortest(number));
    return numbers;
}

Vec3 gravity_of(const SceneMetadata& metadata) {
    return {metadata.gravityX, metadata.gravityY, metadata.gravityZ};
}

Vec3 ambient_light_of(const SceneMetadata& metadata) {
    return {metadata.ambientLightR, metadata.ambientLightG, metadata.ambientLightB};
}

} // namespace levelcook
