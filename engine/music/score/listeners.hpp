#pragma once

// Those who have asked to be told of a track or a label. Telling them is real-time safe.
#include <string>
#include <vector>

#include "core/names.hpp"
#include "core/time.hpp"
#include "crosstown/moment.hpp"

namespace crosstown::score {

class Listeners {
 public:
  /// `name` is spelt as the moments spell it.
  void add(std::string_view name, Listener listener) {
    if (listener) subscriptions_.push_back({std::string(name), std::move(listener)});
  }

  /// In the order in which they were added.
  void tell(Moment moment, Frames block_start) const {
    moment.offset = static_cast<int>(std::max<std::int64_t>(0, moment.frame - block_start.count));
    for (const auto& [name, listener] : subscriptions_) {
      if (name == moment.track || name == moment.label) listener(moment);
    }
  }

 private:
  struct Subscription {
    std::string name;
    Listener listener;
  };

  std::vector<Subscription> subscriptions_;
};

}  // namespace crosstown::score
