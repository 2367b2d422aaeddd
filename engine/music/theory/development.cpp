#include "theory/development.hpp"

#include <algorithm>

namespace crosstown::theory {

namespace {

using Line = std::vector<PhraseNote>;

class Developer {
 public:
  Developer(const Phrase& theme, Key key, const Meter& meter, Rng& rng)
      : key_(key), rng_(rng), length_(theme.length), bar_(theme.bar_length.value_or(meter.length())) {
    for (const PhraseNote& note : theme.notes) {
      if (!line_.empty() && line_.back().at == note.at) line_.pop_back();
      line_.push_back(note);
    }
  }

  Line treated(Treatment treatment) {
    if (line_.size() < 2) return line_;
    switch (treatment) {
      case Treatment::fitted: return line_;
      case Treatment::ornament: return ornamented();
      case Treatment::answer: return led_home(line_, length_ / 2);
      case Treatment::sequence: return led_home(sequenced(1), length_ - bar_ / 2);
      case Treatment::fragment: return sequenced(2);
      case Treatment::inversion: return led_home(inverted(), length_ - bar_);
    }
    return line_;
  }

 private:
  int step_of(const PhraseNote& note) const { return key_.step_of(note.pitch); }

  PhraseNote on_step(PhraseNote note, int step) const {
    note.pitch = key_.pitch_of({step});
    return note;
  }

  // A long note gives up its end to a passing note, or turns round its neighbour if the next is a step away.
  Line ornamented() {
    Line line;
    bool has_any = false;
    for (std::size_t index = 0; index < line_.size(); ++index) {
      PhraseNote note = line_[index];
      const bool has_room = index + 1 < line_.size() && note.at >= BeatTicks{} && note.length >= one_beat;
      if (!has_room || !rng_.chance(percent(has_any ? 40 : 75))) {
        line.push_back(note);
        continue;
      }
      has_any = true;
      const int from = step_of(note);
      const int to = step_of(line_[index + 1]);
      const std::vector<int> steps = std::abs(to - from) == 1 ? std::vector{2 * from - to, from}
                                                              : std::vector{to + (to < from + 1 ? 1 : -1)};
      const BeatTicks quick = note.length >= one_beat * 2 || steps.size() == 1 ? one_beat / 2 : one_beat / 4;
      note.length -= quick * std::ssize(steps);
      line.push_back(note);
      for (const int step : steps) {
        line.push_back(on_step({line.back().at + line.back().length,
                                quick,
                                0,
                                {},
                                0.85 * note.stress,
                                note.velocity,
                                note.articulation,
                                note.slurs_on,
                                note.slurs_on},
                               step));
      }
    }
    return line;
  }

  // The rhythm stays, and the notes from `start` walk to the nearest tonic that is not where they stand.
  Line led_home(Line line, BeatTicks start) const {
    const auto first = std::clamp(std::ranges::lower_bound(line, start, {}, &PhraseNote::at),
                                  line.begin() + 1, line.end() - 1);
    const int from = step_of(*std::prev(first));
    const int steps = key_.scale().tones().size();
    const int home = static_cast<int>(nearest_whole(static_cast<double>(from) / steps)) * steps;
    const auto count = static_cast<int>(line.end() - first);
    const int side = from >= home ? 1 : -1;
    int step = from;
    for (int index = 0; index < count; ++index) {
      const int wanted = home + side * (count - 1 - index);
      step = index + 1 == count ? home : std::clamp(wanted, step - 2, step + 1 + (side < 0 ? 1 : 0));
      first[index] = on_step(first[index], step);
    }
    return line;
  }

  /// The theme's head, a step or two further each time. With a `stride` of 2, rests take every second turn.
  Line sequenced(int stride) {
    const BeatTicks head =
        length_ >= bar_ * 2 ? bar_ * std::max<std::int64_t>(1, length_ / bar_ / 4) : length_;
    const int shift = rng_.pick(std::array{-1, -1, 1, 2, -2});
    Line line;
    for (int turn = 0; head * (turn * stride) < length_; ++turn) {
      for (PhraseNote note : line_) {
        if (note.at >= head || (turn > 0 && note.at < BeatTicks{})) continue;
        note.length = std::min(note.length, head * stride - note.at);
        note.at += head * (turn * stride);
        if (note.at < length_)
          line.push_back(
              on_step(note, step_of(note) + shift * std::min(turn + stride - 1, 3 - std::abs(shift) / 2)));
      }
    }
    return line.size() < 2 ? line_ : line;
  }

  /// Mirrored within its own range.
  Line inverted() const {
    const auto [low, high] = std::ranges::minmax(line_, {}, &PhraseNote::pitch);
    const int ends = step_of(low) + step_of(high);
    return mapped(line_, [&](const PhraseNote& note) { return on_step(note, ends - step_of(note)); });
  }

  Key key_;
  Rng& rng_;
  BeatTicks length_;
  BeatTicks bar_;
  Line line_;
};

/// The places of a bar's onsets: each pulse is held, split or passed over. There are at least two.
std::vector<BeatTicks> invent_rhythm(const Meter& meter, Rng& rng) {
  const std::vector<BeatTicks> pulses = meter.pulses();
  std::vector<BeatTicks> onsets;
  for (std::size_t pulse = 0; pulse + 1 < pulses.size(); ++pulse) {
    const int draw = rng.between(0, 9);
    const BeatTicks upbeat =
        pulses[pulse + 1] - std::min(one_beat / 2, (pulses[pulse + 1] - pulses[pulse]) / 2);
    if (pulse == 0 || draw >= 3) onsets.push_back(pulses[pulse]);
    if (draw >= 7 || draw == 0 || (onsets.size() == 1 && pulse + 2 == pulses.size()))
      onsets.push_back(upbeat);
  }
  return onsets;
}

}  // namespace

Phrase developed(const Phrase& theme, Treatment treatment, Key key, const Meter& meter, Rng& rng) {
  Phrase result = theme;
  result.notes = Developer(theme, key, meter, rng).treated(treatment);
  // A bend was meant for the note that has gone.
  if (treatment > Treatment::ornament)
    std::erase_if(result.controls,
                  [](const PhraseControl& one) { return one.controller == controller::bend; });
  return result;
}

Phrase invent_theme(const Meter& meter, Rng& rng) {
  const BeatTicks bar = meter.length();
  Phrase theme{.length = bar * 4, .bar_length = bar};
  const auto add_bar = [&](int index, const std::vector<BeatTicks>& onsets, const auto& step_at) {
    for (std::size_t note = 0; note < onsets.size(); ++note) {
      const BeatTicks end = note + 1 < onsets.size() ? onsets[note + 1] : bar;
      theme.notes.push_back(
          {bar * index + onsets[note], end - onsets[note], 0, Degree{step_at(static_cast<int>(note))}});
    }
  };

  const std::vector<BeatTicks> rhythm = invent_rhythm(meter, rng);
  std::vector<int> motif{rng.pick(std::array{0, 2, 4})};
  for (int move = 0; motif.size() < rhythm.size();) {
    move = std::abs(move) > 1 ? -move / std::abs(move) : rng.pick(std::array{1, 1, -1, -1, 2, -2, 3});
    motif.push_back(motif.back() + (motif.back() + move < -1 || motif.back() + move > 6 ? -move : move));
  }
  const int shift = rng.pick(std::array{1, -1, 2});
  add_bar(0, rhythm, [&](int note) { return motif[note]; });
  add_bar(1, rhythm, [&](int note) { return motif[note] + shift; });

  const std::vector<BeatTicks> descent = invent_rhythm(meter, rng);
  const int peak = std::ranges::max(motif) + std::max(shift, 0) + 1;
  const auto count = static_cast<int>(descent.size());
  const int landing = peak - count > 2 ? 4 : (peak - count > 0 ? 2 : 0);
  add_bar(2, descent, [&](int note) { return std::max(peak - note, landing + (count - note) % 2); });
  add_bar(3, {BeatTicks{}}, [&](int /*note*/) { return landing; });
  theme.notes.back().length = bar * 3 / 4;
  return theme;
}

}  // namespace crosstown::theory
