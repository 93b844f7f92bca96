#pragma once

#include "cooker/reports/diff.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook::diff {

/// What a change happened to, such as the `collider` named `COL_Road`.
struct Subject {
    std::string_view kind{};
    std::string_view name{};
};

/// Collects changes in the order in which they are found.
class Changes {
public:
    void added(Subject subject, std::string message) { add("added", subject, std::move(message)); }
    void moved(Subject subject, std::string message) { add("moved", subject, std::move(message)); }
    void removed(Subject subject, std::string message) {
        add("removed", subject, std::move(message));
    }
    void changed(Subject subject, std::string message) {
        add("changed", subject, std::move(message));
    }

    [[nodiscard]] std::size_t size() const { return list_.size(); }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] std::vector<Change> take() && { return std::move(list_); }

private:
    void add(std::string_view kind, Subject subject, std::string message) {
        list_.push_back({
            .kind = std::string(kind),
            .subject = std::string(subject.kind),
            .name = std::string(subject.name),
            .message = std::move(message),
        });
    }

    std::vector<Change> list_;
};

} // namespace levelcook::diff
