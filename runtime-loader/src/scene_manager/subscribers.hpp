#pragma once

#include <levelpack/scene_manager.hpp>

#include <functional>
#include <map>
#include <utility>

namespace levelpack::detail {

/// The handlers of one kind of event, which are called in the order of their subscriptions.
template <class Event> class Subscribers {
public:
    using Subscription = SceneManager::Subscription;
    using Handler = std::function<void(const Event&)>;

    void add(Subscription subscription, Handler handler) {
        handlers_.emplace(subscription, std::move(handler));
    }
    void remove(Subscription subscription) { handlers_.erase(subscription); }
    void clear() { handlers_.clear(); }

    /// A handler may subscribe or unsubscribe. One that it adds does not get this event.
    void send(const Event& event) const {
        if (handlers_.empty()) return;

        const Subscription last = handlers_.rbegin()->first;
        auto next = handlers_.begin();
        while (next != handlers_.end() && next->first <= last) {
            const auto [subscription, handler] = *next; // a copy, since the call may remove it
            handler(event);
            next = handlers_.upper_bound(subscription);
        }
    }

private:
    std::map<Subscription, Handler> handlers_;
};

} // namespace levelpack::detail
