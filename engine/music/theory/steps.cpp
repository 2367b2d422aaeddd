#include "theory/steps.hpp"

#include <algorithm>

#include "core/numbers.hpp"

namespace crosstown::theory {

namespace {

constexpr BeatTicks common_bar = Meter{}.length();

/// Counted on through the bars of 4/4. Bars of one or two pulses share one of those among them.
std::int64_t beat_for_pulse(const Meter& meter, const std::vector<BeatTicks>& pulses, std::int64_t pulse,
                            std::int64_t bar) {
  const std::int64_t count = std::ssize(pulses) - 1;
  if (count <= 2) return bar * count + pulse;
  if (pulse == 0 || pulse == count - 1) return 4 * bar + (pulse == 0 ? 0 : 3);
  return 4 * bar + (meter.is_strong(pulses[pulse]) ? 2 : 1);
}

bool is_rest(char letter) { return letter == '.' || letter == '_'; }

}  // namespace

std::vector<Stretch> stretches_of(BeatTicks cycle, const Meter& meter, std::int64_t bar) {
  const BeatTicks length = meter.length();
  const std::vector<BeatTicks> pulses = meter.pulses();
  if (cycle % length == BeatTicks{} || common_bar * 4 % cycle != BeatTicks{} || meter.is_common())
    return {{{}, length * bar, length}};
  std::vector<Stretch> stretches;
  for (std::int64_t pulse = 0; pulse + 1 < std::ssize(pulses); ++pulse) {
    const BeatTicks beat = one_beat * beat_for_pulse(meter, pulses, pulse, bar);
    const BeatTicks whole = pulses[pulse + 1] - pulses[pulse];
    const BeatTicks extra = whole > one_beat ? whole % one_beat : BeatTicks{};
    stretches.push_back({pulses[pulse], beat, whole - extra});
    if (extra > BeatTicks{}) stretches.push_back({pulses[pulse + 1] - extra, beat + one_beat - extra, extra});
  }
  return stretches;
}

BeatTicks place_in_common_time(const Bar& bar, BeatTicks place) {
  if (bar.meter.is_common() || place < BeatTicks{}) return place;
  const std::vector<BeatTicks> pulses = bar.meter.pulses();
  const auto pulse = std::ranges::upper_bound(pulses, place) - pulses.begin() - 1;
  const BeatTicks into = one_beat * (place - pulses[pulse]).count / (pulses[pulse + 1] - pulses[pulse]).count;
  return one_beat * beat_for_pulse(bar.meter, pulses, pulse, 0) + into;
}

// Part of a beat cannot hold triplets.
std::vector<Rhythm::Onset> onsets_in(const Rhythm& rhythm, const Bar& bar) {
  const std::vector<Stretch> stretches = stretches_of(rhythm.length(), bar.meter, bar.in_meter);
  std::vector<Rhythm::Onset> onsets;
  for (const Stretch& stretch : stretches) {
    const BeatTicks end = stretch.position + stretch.length;
    for (const Rhythm::Onset onset : rhythm.onsets_between(stretch.position, end)) {
      if (stretch.length >= one_beat || onset.at % (one_beat / 4) == BeatTicks{})
        onsets.push_back({bar.start + stretch.place + onset.at - stretch.position, onset.step});
    }
  }
  return onsets;
}

double Steps::Hit::stress() const {
  if (letter == 'X') return 1.22;
  if (letter == 'o') return 0.62;
  return letter == 'x' ? 1 : 0.8;
}

bool Steps::Hit::plays(Share density, Rng& rng) const {
  if (letter == '?') return rng.chance(percent(50));
  return letter > '9' || density >= percent(10) * (letter - '0');
}

Steps::Steps(std::string_view text) {
  constexpr std::size_t most_steps = 1024;
  std::size_t first_length = 0;
  for (const std::string_view bar : split(text, "|")) {
    const std::size_t start = letters_.size();
    for (const std::string_view word : words_of(bar)) letters_ += word;
    const std::size_t length = letters_.size() - start;
    if (first_length == 0) first_length = length;
    if (length != 0 && length != first_length)
      fail("bar {} has {} steps, and the first has {}", start / first_length + 1, length, first_length);
  }
  std::ranges::replace(letters_, '-', '.');
  if (const std::size_t strange = letters_.find_first_not_of("Xxo?._123456789");
      strange != std::string::npos || is_empty())
    fail("expected steps such as x..x..X., made of X, x, o, ?, 1 to 9, _ and ., not {}",
         in_quotes(is_empty() ? "" : letters_.substr(strange)));
  if (letters_.size() > most_steps) fail("past the limit of {} steps", most_steps);
}

void Steps::add_hits(Stretch stretch, BeatTicks step, std::vector<Hit>& hits) const {
  const auto letter_at = [&](std::int64_t index) { return letters_[index % std::ssize(letters_)]; };
  for (std::int64_t index = round_up(stretch.position, step) / step;
       step * index < stretch.position + stretch.length; ++index) {
    if (is_rest(letter_at(index))) continue;
    std::int64_t held = 1;
    while (letter_at(index + held) == '_') ++held;
    std::int64_t room = held;
    while (is_rest(letter_at(index + room))) ++room;
    hits.push_back(
        {stretch.place + step * index - stretch.position, step * held, step * room, letter_at(index)});
  }
}

std::vector<Steps::Hit> Steps::hits_in(const Meter& meter, std::int64_t bar, BeatTicks step) const {
  std::vector<Hit> hits;
  if (is_empty()) return hits;
  for (const Stretch& stretch : stretches_of(step * std::ssize(letters_), meter, bar))
    add_hits(stretch, step, hits);
  return hits;
}

std::vector<Steps::Hit> Steps::hits_ending(const Meter& meter, BeatTicks step) const {
  std::vector<Hit> hits;
  const BeatTicks whole = step * std::ssize(letters_);
  const BeatTicks length = std::min(whole, meter.length());
  if (!is_empty()) add_hits({meter.length() - length, whole - length, length}, step, hits);
  return hits;
}

void read(const Field& field, Steps& steps) {
  steps = field.parse([](std::string_view text) { return same_name(text, "none") ? Steps() : Steps(text); });
}

void describe(const Steps& steps, Declaration& key) {
  key.set(Declaration::Kind::text, steps.is_empty() ? "none" : '"' + steps.letters() + '"');
  key.is_optional = true;
}

}  // namespace crosstown::theory
