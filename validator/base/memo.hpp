#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <utility>

namespace levelcook {

/// Results of any type by their keys, so that work which many callers ask for is done once. A
/// reference is valid while the memo lives. It is for one thread.
class Memo {
public:
    /// Null when there is none.
    template <class T> [[nodiscard]] const T* find(const std::string& key) const {
        const auto found = entries_.find({typeid(T), key});
        return found == entries_.end() ? nullptr : static_cast<const T*>(found->second.get());
    }

    /// What is kept under the key; or else `make()`, which is then kept.
    template <class T, class Make> const T& remember(const std::string& key, Make make) {
        if (const T* known = find<T>(key)) return *known;
        const std::shared_ptr<const T> made(new T(make()));
        entries_[{typeid(T), key}] = made;
        return *made;
    }

private:
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> entries_;
};

} // namespace levelcook
