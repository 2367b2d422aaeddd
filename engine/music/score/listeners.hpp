#pragma once

// Those who have asked to be told of a track or a label. Telling them is real-time safe.
#include <atomic>
#include <deque>
#include <string>

#include "core/names.hpp"
#include "core/time.hpp"
#include "crosstown/moment.hpp"

namespace crosstown::score {

class Listeners {
 public:
  /// `name` is spelt as the moments spell it. One thread at a time may add and remove, while another tells.
  /// It returns what `remove` takes.
  std::size_t add(std::string_view name, Listener listener) {
    Subscription& added = subscriptions_.emplace_back();
    added.name = name;

    added.listener = std::move(listener);
    if (added.listener) link_to(nullptr) = &added;
    return subscriptions_.size() - 1;
  }

  /// The listener is kept, since it may be in a call. False if there is none of that number.
  bool remove(std::size_t number) {
    if (number >= subscriptions_.size()) return false;
    std::atomic<Subscription*>& link = link_to(&subscriptions_[number]);
    if (link == nullptr) return false;
    link = subscriptions_[number].next.load();
    return true;
  }

  /// In the order in which they were added.
  void tell(Moment moment, Frames block_start) const {
    moment.offset = static_cast<int>(std::max<std::int64_t>(0, moment.frame - block_start.count));
    for (const Subscription* one = first_; one != nullptr; one = one->next) {
      if (one->name == moment.track || (one->name == moment.label && moment.tones == 0))
        one->listener(moment);
    }
  }

 private:
  struct Subscription {
    std::string name;
    Listener listener;
    std::atomic<Subscription*> next = nullptr;
  };

  /// The last link, if none leads to it.
  std::atomic<Subscription*>& link_to(const Subscription* wanted) {
    std::atomic<Subscription*>* link = &first_;
    while (*link != nullptr && *link != wanted) link = &link->load()->next;
    return *link;
  }

  std::deque<Subscription> subscriptions_;
  std::atomic<Subscription*> first_ = nullptr;
};

}  // namespace crosstown::score
