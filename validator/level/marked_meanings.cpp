#include "validator/level/marked_meanings.hpp"

#include "runtime-loader/format/records.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/node_contents.hpp"
#include "validator/level/object_names.hpp"
#include "validator/level/other_sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace levelcook {

using namespace levelpack;
using format::MarkRecord;

namespace {

constexpr std::array<std::pair<MarkKey, std::uint32_t>, 6> kFlagOfKey{{
    {MarkKey::door, MarkRecord::kDoor},
    {MarkKey::ladder, MarkRecord::kLadder},
    {MarkKey::kill, MarkRecord::kKill},
    {MarkKey::swim, MarkRecord::kSwim},
    {MarkKey::goal, MarkRecord::kGoal},
    {MarkKey::exit, MarkRecord::kGoal},
}};

/// `word` is the whole value, or one of its list.
std::optional<Fix> respell_word(const MarkValue& value, std::string_view word,
                                const std::string& meant) {
    std::vector<std::string> words = value.words;
    if (words.size() == 1 && words.front() != word) words = split_list(words.front());
    std::ranges::replace(words, word, meant);

    const auto has_a_comma = [](const std::string& each) { return split_list(each).size() > 1; };
    if (words.size() > 1 && std::ranges::any_of(words, has_a_comma)) return std::nullopt;
    return respell_value(value.where, name_of(value.key), fmt::to_string(fmt::join(words, ", ")));
}

class MarkAssembler {
public:
    MarkAssembler(const ReadContext& context, std::string_view source, const Markup& markup,
                  const Assembly& assembly)
        : markup_(markup), assembly_(assembly), out_(context.out), names_(assembly),
          others_(context, source) {}

    std::map<int, AssembledMark> run() && {
        for (const int node : markup_.marked_nodes()) {
            for (const auto& [key, flag] : kFlagOfKey)
                if (markup_.has(node, key)) marks_[node].flags |= flag;
            const MarkValue* solid = markup_.find(node, MarkKey::solid);
            if (solid != nullptr && !solid->is_on) marks_[node].flags |= MarkRecord::kPassable;

            if (const MarkValue* needs = markup_.find_on(node, MarkKey::needs))
                add_needs(node, *needs);
            if (const MarkValue* target = markup_.find(node, MarkKey::teleport))
                marks_[node].teleport =
                    find_other(node, *target, target->words.front()).value_or(-1);
            add_exit(node);
        }
        return std::move(marks_);
    }

private:
    /// Many objects may share one entry of the metadata, and one cause gives one message.
    void report(int node, const MarkValue& value, std::string_view word, std::string_view problem,
                std::string help, const std::optional<std::string>& meant = std::nullopt) {
        if (!reported_.emplace(&value, word).second) return;
        Advice advice{std::move(help)};
        if (meant) advice.fix = respell_word(value, word, *meant);
        out_.add(Code::markup_invalid, place_of_mark(assembly_, node, value),
                 fmt::format("{} of {} names {}, which {}", name_of(value.key),
                             quote(assembly_.node_at(node).name), quote(word), problem),
                 std::move(advice));
    }

    std::optional<int> find_other(int node, const MarkValue& value, std::string_view name) {
        const auto found = names_.find(name, node, out_);
        if (const auto* fault = std::get_if<ObjectNames::Fault>(&found)) {
            report(node, value, name, fault->problem, fault->help, fault->meant);
            return std::nullopt;
        }
        if (std::get<int>(found) != node) return std::get<int>(found);
        report(node, value, name, "is that object itself", "name another object");
        return std::nullopt;
    }

    void add_needs(int node, const MarkValue& value) {
        for (const std::string& word : value.words) {
            // A name may have a comma of its own.
            const std::vector<std::string> list = split_list(word);
            const bool is_one_name = names_.has(word) || list.empty();
            for (const std::string& name : is_one_name ? std::vector{word} : list) {
                const std::optional<int> needed = find_other(node, value, name);
                if (!needed) continue;

                marks_[*needed].flags |= MarkRecord::kNeeded;
                std::vector<std::uint32_t>& needs = marks_[node].needs;
                const auto number = static_cast<std::uint32_t>(*needed);
                if (std::ranges::find(needs, number) == needs.end()) needs.push_back(number);
            }
        }
    }

    void add_exit(int node) {
        const MarkValue* exit = markup_.find(node, MarkKey::exit);
        const MarkValue* arrive = markup_.find(node, MarkKey::arrive);
        if (exit == nullptr) return;

        const std::string& written = exit->words.front();
        const std::optional<OtherSource> target = others_.find(written);
        if (!target) {
            const auto [help, meant] = others_.hint_for(written);
            report(node, *exit, written, "is no level of this project", help, meant);
            return;
        }
        marks_[node].exit = target->pack_name();
        if (arrive == nullptr) return;

        const std::string& spawn = arrive->words.front();
        const auto& spawns = others_.spawns_of(*target);
        if (!spawns) { // it cannot be read, which its own cook reports
            marks_[node].arrive = spawn;
        } else if (const auto found = spawns->find(composed_form(spawn)); found != spawns->end()) {
            marks_[node].arrive = found->second;
        } else {
            std::vector<std::string> names;
            for (const auto& [name, object] : *spawns)
                names.push_back(name);
            const std::optional<std::string> meant = out_.closest(spawn, names);
            std::string help = "give that object there a tag in lc_spawn";
            if (!names.empty()) help += ", or choose " + quote_list(names, 4, "or");
            report(node, *arrive, spawn, "is no spawn of " + quote(target->path),
                   meant ? did_you_mean(*meant) : help, meant);
        }
    }

    const Markup& markup_;
    const Assembly& assembly_;
    Diagnostics& out_;
    ObjectNames names_;
    OtherSources others_;
    std::map<int, AssembledMark> marks_;
    std::set<std::pair<const MarkValue*, std::string>> reported_;
};

} // namespace

Location place_of_mark(const Assembly& assembly, int node, const MarkValue& value) {
    const AssembledNode& object = assembly.node_at(node);
    return value.where.about(object.name, object.transform.origin.as<float>());
}

void add_marks(const ReadContext& context, std::string_view source, const Markup& markup,
               Assembly& assembly) {
    if (markup.empty()) return;

    const std::vector<NodeContents> own = contents_of_nodes(assembly);
    for (std::size_t node = 0; node < assembly.body_of_node.size(); ++node) {
        const int body = assembly.body_of_node[node];
        if (body >= 0) assembly.bodies[static_cast<std::size_t>(body)].bounds.add(own[node].all());
    }

    const std::vector<NodeContents> whole = with_descendants(own, assembly);
    for (auto& [node, mark] : MarkAssembler(context, source, markup, assembly).run()) {
        mark.node = node;
        mark.bounds = whole[static_cast<std::size_t>(node)].all();
        if (mark.bounds.empty())
            mark.bounds.add(assembly.node_at(node).transform.origin.as<float>());
        assembly.marks.push_back(std::move(mark));
    }
}

} // namespace levelcook
