// The events of a live game. The game's thread posts each, which checks it, and the composing thread takes
// it.
#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <atomic>

#include "events/event.hpp"
#include "events/event_log.hpp"

namespace crosstown::runtime {

class Inbox final : public events::EventSource {
 public:
  explicit Inbox(int capacity) : queue_(capacity), capacity_(capacity) {}

  /// Throws an Error for an event that a log could not hold. Neither that nor a false return changes
  /// anything.
  bool post(std::string_view line);
  /// Any thread. Nothing more can be posted.
  void close() { is_closed_ = true; }
  int capacity() const { return static_cast<int>(capacity_); }
  std::int64_t refused() const { return refused_; }

  /// Empty if none is waiting.
  std::optional<events::Event> next() override;

 private:
  moodycamel::ReaderWriterQueue<events::Event> queue_;
  std::size_t capacity_;
  events::Roster roster_;
  Micros time_;
  events::LineNumber line_ = 1;
  std::atomic<bool> is_closed_ = false;
  std::atomic<std::int64_t> refused_ = 0;
};

}  // namespace crosstown::runtime
