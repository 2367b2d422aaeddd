#pragma once

// What passes between the three threads of a live engine. Each queue has one writer and one reader.
//
//   game thread --events--> composer's thread --orders, moments--> audio thread
#include <readerwriterqueue/readerwriterqueue.h>

#include <atomic>
#include <limits>

#include "crosstown/moment.hpp"
#include "events/event.hpp"
#include "synth/synth.hpp"

namespace crosstown::api {

inline constexpr Frames end_of_time{std::numeric_limits<std::int64_t>::max()};

struct Queues {
  explicit Queues(int most_events) : events(most_events) {}

  moodycamel::ReaderWriterQueue<events::Event> events;
  /// These two grow on the writer's side, so the reader never allocates or frees.
  moodycamel::ReaderWriterQueue<synth::Order> orders;
  moodycamel::ReaderWriterQueue<Moment> moments;

  /// The audio up to this frame will soon be asked for.
  std::atomic<Frames> wanted{};
  /// The queues hold all that the audio up to this frame needs.
  std::atomic<Frames> composed{};
  /// The length of the piece, once it is known.
  std::atomic<Frames> length{end_of_time};
};

static_assert(std::atomic<Frames>::is_always_lock_free);
static_assert(std::is_trivially_destructible_v<synth::Order>);

}  // namespace crosstown::api
