#include "theory/motif.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace crosstown::theory {

Idiom::Idiom(const Phrase& line, PitchSet scale, const Meter& meter, bool is_strict)
    : scale_(scale),
      bar_length_(line.bar_length.value_or(meter.length())),
      pulses_(meter.pulses()),
      bars_(std::max<std::int64_t>(1, round_up(line.length, bar_length_) / bar_length_)),
      shortest_(is_strict ? bar_length_ : one_beat / 2) {
  std::set<BeatTicks> places(pulses_.begin(), pulses_.end());
  for (BeatTicks place; !is_strict && place < bar_length_; place += one_beat / 2) places.insert(place);
  for (const PhraseNote& note : line.notes) {
    if (note.at < BeatTicks{} || note.at / bar_length_ >= std::ssize(bars_)) continue;
    Motif& bar = bars_[note.at / bar_length_];
    const BeatTicks place = note.at % bar_length_;
    if (!bar.notes.empty()) shortest_ = std::min(shortest_, place - bar.notes.back().place);
    bar.notes.push_back({place, note.pitch});
    bar.end = place + note.length;
    places.insert(place);
  }
  places_.assign(places.begin(), places.lower_bound(bar_length_));
  for (const Motif& bar : bars_) {
    most_notes_ = std::max(most_notes_, bar.notes.size());
    most_syncopations_ = std::max(most_syncopations_, syncopations_in(bar));
    if (is_full(bar)) full_bars_.push_back(bar);
  }
}

bool Idiom::is_full(const Motif& motif) const {
  return motif.notes.size() >= 3 && (motif.end - motif.notes.front().place) * 10 >= bar_length_ * 7;
}

// A note off the pulse is syncopated if it is held through the next one.
int Idiom::syncopations_in(const Motif& motif) const {
  int count = 0;
  for (std::size_t index = 0; index < motif.notes.size(); ++index) {
    const BeatTicks place = motif.notes[index].place;
    const auto pulse = std::ranges::lower_bound(pulses_, place);
    const BeatTicks end = index + 1 < motif.notes.size() ? motif.notes[index + 1].place : motif.end;
    if (pulse != pulses_.end() && *pulse != place && end > *pulse) ++count;
  }
  return count;
}

// A bar that comes to rest on a long note still does.
bool Idiom::is_idiomatic(const Motif& motif, const Motif& before) const {
  const auto is_crowded = [&](const Motif::Note& a, const Motif::Note& b) {
    return b.place - a.place < shortest_;
  };
  const BeatTicks last = before.end - before.notes.back().place;
  const BeatTicks least_last = is_full(before) ? shortest_ : std::max(one_beat, last / 2);
  return motif != before && motif.notes.size() <= most_notes_ + 2 &&
         motif.notes.size() >=
             std::min<std::size_t>(is_full(before) && shortest_ < one_beat ? 4 : 3, before.notes.size()) &&
         std::ranges::adjacent_find(motif.notes, is_crowded) == motif.notes.end() &&
         motif.end - motif.notes.back().place >= std::min(last, least_last) &&
         syncopations_in(motif) <= std::max(most_syncopations_, syncopations_in(before));
}

// It passes between two notes that lie apart, and is otherwise a neighbour.
void Idiom::add_note(Motif& motif, Rng& rng) const {
  const BeatTicks place = rng.pick(places_);
  const auto next = std::ranges::upper_bound(motif.notes, place, {}, &Motif::Note::place);
  if (next == motif.notes.begin()) return;
  const Pitch from = std::prev(next)->pitch;
  const int side = rng.chance(percent(50)) ? 1 : -1;
  if (next == motif.notes.end()) return motif.notes.push_back({place, scale_.climb(from, side)});
  const Pitch passing = scale_.climb(next->pitch, next->pitch > from ? -1 : 1);
  const Pitch beyond = scale_.climb(next->pitch, next->pitch > from ? 1 : -1);
  const Pitch pitch = next->pitch == from ? scale_.climb(from, side) : (passing != from ? passing : beyond);
  motif.notes.insert(next, {place, pitch});
}

void Idiom::move_note(Motif& motif, Rng& rng) const {
  const bool may_be_first = motif.notes.size() == 1 || rng.chance(percent(30));
  BeatTicks& place =
      motif.notes[rng.between(may_be_first ? 0 : 1, static_cast<int>(motif.notes.size()) - 1)].place;
  const auto index =
      std::ranges::lower_bound(places_, place) - places_.begin() + (rng.chance(percent(50)) ? 1 : -1);
  place = places_[std::clamp<std::int64_t>(index, 0, std::ssize(places_) - 1)];
}

void Idiom::graft(Motif& motif, Rng& rng) const {
  if (!is_full(motif) || full_bars_.empty() || motif.notes.front().place >= middle()) return;
  std::erase_if(motif.notes, [&](const Motif::Note& note) { return note.place >= middle(); });
  const Motif& other = rng.pick(full_bars_);
  Pitch before = other.notes.front().pitch;
  for (const Motif::Note& note : other.notes) {
    if (note.place >= middle())
      motif.notes.push_back({note.place, motif.notes.back().pitch + note.pitch - before});
    before = note.pitch;
  }
}

Motif Idiom::with_new_rhythm(const Motif& motif, double activity, Rng& rng) const {
  constexpr int attempts = 12;
  for (int attempt = 0; attempt < attempts && !motif.notes.empty(); ++attempt) {
    Motif changed = motif;
    const int draw = rng.between(0, 9);
    if (draw < 2) graft(changed, rng);
    else if (draw < 4) move_note(changed, rng);
    else if (motif.notes.size() == 1 || rng.chance(share(0.5 + 0.45 * activity))) add_note(changed, rng);
    else changed.notes.erase(changed.notes.begin() + 1 + rng.below(std::ssize(motif.notes) - 1));
    if (is_idiomatic(changed, motif)) return changed;
  }
  return motif;
}

// The first interval is what the ear knows it by, so most changes spare that.
Motif Idiom::with_new_contour(Motif motif, Rng& rng) const {
  std::vector<Motif::Note>& notes = motif.notes;
  if (notes.size() < 2) return motif;
  const auto last = static_cast<int>(notes.size()) - 1;
  const int from = rng.between(rng.chance(percent(25)) ? 1 : std::min(2, last), last);
  const Pitch hinge = notes[from - 1].pitch;
  const int kind = rng.between(0, 2);
  const int rungs = rng.pick(std::array{-2, -1, 1, 2});
  if (kind == 0 && from < last && notes[from].pitch != notes[from + 1].pitch) {
    std::swap(notes[from].pitch, notes[from + 1].pitch);
    return motif;
  }
  for (Motif::Note& note : std::span(notes).subspan(from))
    note.pitch = kind == 1 ? 2 * hinge - note.pitch : scale_.climb(note.pitch, rungs);
  return motif;
}

Motif Idiom::head_of(const Motif& motif, bool repeats) const {
  Motif head = motif;
  std::erase_if(head.notes, [&](const Motif::Note& note) { return note.place > middle(); });
  if (head.notes.size() < 2) return motif;
  if (!repeats) {
    head.end = std::min(motif.end, head.notes.back().place + one_beat * 3 / 2);
    return head;
  }
  if (head.notes.back().place == middle()) head.notes.pop_back();
  for (const Motif::Note& note : std::vector(head.notes)) {
    if (middle() + note.place + shortest_ <= std::min(motif.end, bar_length_))
      head.notes.push_back({middle() + note.place, scale_.climb(note.pitch, 1)});
  }
  return head;
}

Motif Idiom::relative(Seed family, int member, int statement) const {
  constexpr int statements_a_turn = 10;
  Rng core(family, "motif", member);
  Motif motif = member < 2 ? full_bars_.front() : core.pick(full_bars_);
  motif = with_new_rhythm(with_new_rhythm(motif, 1, core), 0.6, core);
  if (member > 0) motif = with_new_contour(motif, core);
  const int age = (statement + 2 * member) / statements_a_turn;
  Rng turn(family, "turn", member + family_size * age);
  if (age == 0) return motif;
  motif = with_new_rhythm(motif, 0.6, turn);
  return turn.chance(percent(50)) ? with_new_contour(motif, turn) : motif;
}

Motif inverted(Motif motif) {
  const Pitch axis = motif.notes.empty() ? 0 : motif.notes.front().pitch;
  for (Motif::Note& note : motif.notes) note.pitch = 2 * axis - note.pitch;
  return motif;
}

}  // namespace crosstown::theory
