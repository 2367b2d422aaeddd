#pragma once

// The game thread's side of a live engine: it checks each event, and queues it.
#include "api/queues.hpp"
#include "events/roster.hpp"

namespace crosstown::api {

class Inbox {
 public:
  Inbox(Queues& queues, int capacity) : queues_(queues), capacity_(capacity) {}

  /// Throws an Error for an event that a log could not hold. Neither that nor a false return changes
  /// anything.
  bool post(std::string_view line);
  std::int64_t refused() const { return refused_; }

 private:
  Queues& queues_;
  std::size_t capacity_;
  events::Roster roster_;
  Micros time_;
  events::LineNumber line_ = 1;
  bool has_ended_ = false;
  std::atomic<std::int64_t> refused_ = 0;
};

}  // namespace crosstown::api
