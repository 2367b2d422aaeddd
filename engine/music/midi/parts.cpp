#include "midi/parts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "midi/part_state.hpp"

namespace crosstown::midi {

namespace {

class PartFollower {
 public:
  PartFollower(PortChannel part, SongTicks song_end)
      : part_(part), song_end_(song_end), state_(part.channel) {}

  void take(PartMessage message, Song& song) {
    const Controllers before = state_.controllers();
    const bool was_down = state_.is_pedal_down();
    message.part = part_;
    state_.take(message);
    if (state_.controllers() != before) song.changes[part_].push_back({message.start, state_.controllers()});
    if (state_.is_pedal_down() && !was_down) pedallings_.push_back({message.start, song_end_});
    if (!state_.is_pedal_down() && was_down) pedallings_.back().up = message.start;
  }

  Patch patch() const { return state_.patch(); }

  /// A pedal that goes down just as a key comes up is meant for the next chord.
  SongTicks damping_of(const SongNote& note) const {
    const auto later = std::ranges::lower_bound(pedallings_, note.end, {}, &Pedalling::down);
    return later == pedallings_.begin() ? note.end : std::max(note.end, std::prev(later)->up);
  }

 private:
  struct Pedalling {
    SongTicks down;
    SongTicks up;
  };

  PortChannel part_;
  SongTicks song_end_;
  PartState state_;
  std::vector<Pedalling> pedallings_;
};

/// Only for the parts that have notes.
using PartFollowers = std::map<PortChannel, PartFollower>;

void deliver(const PartMessage& message, PartFollowers& parts, Song& song) {
  const bool is_for_port = message.kind == PartMessage::Kind::reset;
  const PortChannel last = is_for_port ? PortChannel{message.part.port, 15} : message.part;
  for (auto part = parts.lower_bound(message.part); part != parts.end() && part->first <= last; ++part)
    part->second.take(message, song);
}

// As on a piano, a key that is struck again under the pedal takes over from its last note.
void apply_pedals(const PartFollowers& parts, std::vector<SongNote>& notes) {
  std::map<std::pair<PortChannel, int>, SongNote*> last_on_key;
  for (SongNote& note : notes) {
    note.damped = parts.at(note.part()).damping_of(note);
    if (SongNote* const last = std::exchange(last_on_key[{note.part(), note.pitch}], &note))
      last->damped = std::clamp(note.start, last->end, last->damped);
  }
}

}  // namespace

// The order of tracks is chance, so at one instant the resets come first, and the notes last.
void follow_parts(std::vector<PartMessage> messages, SongTicks song_end, Song& song) {
  std::ranges::stable_sort(messages, {}, [](const PartMessage& message) {
    return std::pair{message.start, message.kind != PartMessage::Kind::reset};
  });
  PartFollowers parts;
  for (const SongNote& note : song.notes) parts.try_emplace(note.part(), note.part(), song_end);
  auto next = messages.begin();
  for (SongNote& note : song.notes) {
    for (; next != messages.end() && next->start <= note.start; ++next) deliver(*next, parts, song);
    note.patch = parts.at(note.part()).patch();
  }
  for (; next != messages.end(); ++next) deliver(*next, parts, song);
  apply_pedals(parts, song.notes);
}

}  // namespace crosstown::midi
