#include "explore/shrink.hpp"

namespace crosstown::explore {

namespace {

using playtest::PlayThrough;

bool makes_sense(const PlayThrough& game) {
  try {
    return PlayThrough::from_text(game.text(), game.has_city).events.size() == game.events.size();
  } catch (const Error&) {
    return false;
  }
}

PlayThrough without(PlayThrough game, std::size_t first, std::size_t count) {
  const auto start = game.events.begin() + static_cast<std::ptrdiff_t>(first);
  game.events.erase(start, start + static_cast<std::ptrdiff_t>(std::min(count, game.events.size() - first)));
  return game;
}

class Shrinker {
 public:
  Shrinker(PlayThrough game, const Shows& shows) : best_(std::move(game)), shows_(shows) {}

  PlayThrough run(Seed own_seed) {
    attempt(best_);
    for (bool has_gained = true; has_gained;) {
      has_gained = leave_out_runs();
      has_gained |= take_seed(own_seed);
      has_gained |= close_gaps();
      has_gained = has_gained || leave_out_a_pair();
    }
    // A dead end shows only as the play-through stops, however long that has been.
    PlayThrough brief = best_;
    brief.length = {};
    attempt(brief);
    const PlayThrough tight = best_.lasting(round_up(shown_at_ + one_second, one_second));
    return shows_(tight) ? tight : best_;
  }

 private:
  /// With less before it, the thing may show later, and with less after it, that is found out sooner.
  bool attempt(const PlayThrough& change) {
    constexpr Micros slack = seconds(20);
    if (tries_left_ == 0) return false;
    --tries_left_;
    const Micros last = change.events.empty() ? Micros{} : change.events.back().time;
    const PlayThrough game = change.lasting(std::max(change.length, last + slack));
    const std::optional<Micros> shown = makes_sense(game) ? shows_(game) : std::nullopt;
    if (!shown) return false;
    shown_at_ = *shown;
    best_ = game.lasting(std::min(game.length, shown_at_ + one_second));
    return true;
  }

  bool leave_out_runs() {
    const std::size_t before = best_.events.size();
    for (std::size_t count = before; count > 0; count = count == 1 ? 0 : (count + 1) / 2) {
      for (std::size_t first = 0; first < best_.events.size() && tries_left_ > 0;) {
        if (!attempt(without(best_, first, count))) first += count;
      }
    }
    return best_.events.size() < before;
  }

  // One event may be there only to undo another.
  bool leave_out_a_pair() {
    constexpr std::size_t most_events = 12;
    for (std::size_t second = 2; second < best_.events.size() && best_.events.size() <= most_events;
         ++second) {
      for (std::size_t first = 0; first + 1 < second; ++first) {
        if (attempt(without(without(best_, second, 1), first, 1))) return true;
      }
    }
    return false;
  }

  bool take_seed(Seed seed) {
    PlayThrough game = best_;
    return std::exchange(game.seed, seed) != seed && attempt(game);
  }

  /// Brings an event and all that follow it to the same time as the one before, or part of the way.
  bool close_gap(std::size_t index) {
    // A listener needs to hear how the music was before.
    constexpr Micros lead_in = seconds(4);
    const Micros gap = best_.events[index].time - (index == 0 ? lead_in : best_.events[index - 1].time);
    const auto bring_on = [&](Micros by) {
      PlayThrough game = best_;
      for (events::Event& event : std::span(game.events).subspan(index)) event.time -= by;
      return by > Micros{} && attempt(game);
    };
    const auto in_whole_seconds = [](Micros time) { return time - time % one_second; };
    return bring_on(gap) || bring_on(in_whole_seconds(gap * 7 / 8)) || bring_on(in_whole_seconds(gap / 2));
  }

  bool close_gaps() {
    constexpr std::size_t most_events = 32;
    bool has_gained = false;
    for (std::size_t index = 0; index < best_.events.size() && best_.events.size() <= most_events; ++index)
      has_gained |= close_gap(index);
    return has_gained;
  }

  PlayThrough best_;
  const Shows& shows_;
  Micros shown_at_ = best_.length;
  int tries_left_ = 400;
};

}  // namespace

PlayThrough shrink(PlayThrough game, Seed own_seed, const Shows& shows) {
  return Shrinker(std::move(game), shows).run(own_seed);
}

}  // namespace crosstown::explore
