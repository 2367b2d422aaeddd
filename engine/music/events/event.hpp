// A stamped event, and the stream that a game or a log gives them through. docs/programming/events.md
// describes each line of the log.
//
// A kind of event is a struct like those of score_events.hpp. An extension names its own to `add_event_kind`.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <new>
#include <optional>

#include "core/time.hpp"
#include "events/score_events.hpp"

namespace crosstown::events {

class Payload;

struct EventKind {
  std::string_view type;
  std::string_view help;
  /// Its line may also give the origin and scale of the places that follow.
  bool sets_origin;
  /// Shows the fields of a copy of `start`, or of a new event if that is null, and returns what they are
  /// then.
  Payload (*visit)(const Payload* start, FieldVisitor& visitor);

  std::vector<EventField> fields() const;
};

template <class Kind>
concept SetsOrigin = Kind::sets_origin;

/// What has happened: one value of any kind of event.
class Payload {
 public:
  template <class Kind, class = decltype(Kind::type)>
  Payload(Kind what) : kind_(&kind_of<Kind>) {  // NOLINT(*-explicit-*): it stands for any of them.
    if constexpr (is_small<Kind>) {
      new (small_.data()) Kind(what);
    } else {
      large_ = std::make_shared<const Kind>(std::move(what));
    }
  }

  const EventKind& kind() const { return *kind_; }
  /// Null for another kind.
  template <class Kind>
  const Kind* as() const {
    return kind_ == &kind_of<Kind>
               ? std::launder(static_cast<const Kind*>(is_small<Kind> ? small_.data() : large_.get()))
               : nullptr;
  }
  void show_fields(FieldVisitor& visitor) const { kind_->visit(this, visitor); }

 private:
  /// A city has millions of events, so most need no memory of their own.
  static constexpr std::size_t small_bytes = 48;
  template <class Kind>
  static constexpr bool is_small = std::is_trivially_copyable_v<Kind> && sizeof(Kind) <= small_bytes;

  template <class Kind>
  static Payload visit_as(const Payload* start, FieldVisitor& visitor) {
    Kind what = start != nullptr ? *start->as<Kind>() : Kind{};
    what.fields(visitor);
    return what;
  }
  template <class Kind>
  static constexpr EventKind kind_of{Kind::type, Kind::help, SetsOrigin<Kind>, visit_as<Kind>};

  const EventKind* kind_;
  alignas(std::int64_t) std::array<std::byte, small_bytes> small_{};
  std::shared_ptr<const void> large_;
};

/// By the number that stands for each in a save.
const std::map<int, const EventKind*>& event_kinds();
/// Before any event is read. Throws an Error if its type or its number is taken. Those under 64 are
/// Crosstown's.
void add_event_kind(int number, const Payload& example);

/// A line of the event log, from 1. The header is line 1.
using LineNumber = std::int64_t;

struct Event {
  Micros time;
  /// Where the event stands in its log, or would if one were written.
  LineNumber line = 0;
  Payload what = End{};

  template <class Kind>
  const Kind* as() const {
    return what.as<Kind>();
  }
};

class EventSource {
 public:
  virtual ~EventSource() = default;
  /// Times never decrease. Empty when there are no more, or from a live game when none is waiting.
  virtual std::optional<Event> next() = 0;
  /// Says which stretch is composed next. A live game then gives only what is due in it, stamped within it.
  virtual void begin_stretch(Micros /*from*/, Micros /*until*/) {}
};

template <class Handler, class Kind, class Result>
void offer(const Payload& what, const Handler& handler, Result (Handler::* /*call*/)(const Kind&) const) {
  if (const Kind* own = what.as<Kind>()) handler(*own);
}

}  // namespace crosstown::events

namespace crosstown {

/// As for a variant.
template <class... Handlers>
void match(const events::Payload& what, Handlers... handlers) {
  (events::offer(what, handlers, &Handlers::operator()), ...);
}

}  // namespace crosstown
