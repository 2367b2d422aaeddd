#include "theory/development.hpp"

#include <algorithm>

#include "core/maths.hpp"
#include "theory/motif.hpp"

namespace crosstown::theory {

namespace {

using Line = std::vector<PhraseNote>;

Phrase top_line_of(Phrase theme) {
  Line line;
  for (const PhraseNote& note : theme.notes) {
    if (!line.empty() && line.back().at == note.at) line.pop_back();
    line.push_back(note);
  }
  theme.notes = std::move(line);
  return theme;
}

// A long note gives up its end to a passing note, or turns round its neighbour if the next is a step away.
Line ornamented(const Line& plain, Key key, Rng& rng) {
  Line line;
  bool has_any = false;
  for (std::size_t index = 0; index < plain.size(); ++index) {
    const PhraseNote& note = plain[index];
    line.push_back(note);
    const bool has_room = index + 1 < plain.size() && note.at >= BeatTicks{} && note.length >= one_beat &&
                          note.at + note.length >= plain[index + 1].at;
    if (!has_room || !rng.chance(percent(has_any ? 50 : 75))) continue;
    has_any = true;
    const int from = key.step_of(note.pitch);
    const int to = key.step_of(plain[index + 1].pitch);
    const std::vector<int> steps = std::abs(to - from) == 1 ? std::vector{2 * from - to, from}
                                                            : std::vector{to + (to < from + 1 ? 1 : -1)};
    if (std::abs(key.pitch_of({steps.front()}) - note.pitch) == octave / 2) continue;
    const BeatTicks quick = note.length >= one_beat * 2 || steps.size() == 1 ? one_beat / 2 : one_beat / 4;
    line.back().length -= quick * std::ssize(steps);
    for (const int step : steps) {
      line.push_back({line.back().at + line.back().length,
                      quick,
                      key.pitch_of({step}),
                      {},
                      0.85 * note.stress,
                      note.velocity,
                      note.articulation,
                      note.slurs_on,
                      note.slurs_on});
    }
  }
  return line;
}

/// Lays motifs over the theme's bars, as a question and an answer that rise to one climax.
class Developer {
 public:
  Developer(const Phrase& theme, Treatment treatment, const Brief& brief, Rng& rng)
      : theme_(theme),
        treatment_(treatment),
        brief_(brief),
        rng_(rng),
        idiom_(theme, brief.backing.key.scale().tones(), brief.backing.meter,
               treatment == Treatment::gradual),
        low_(std::ranges::min(theme.notes, {}, &PhraseNote::pitch).pitch),
        high_(std::ranges::max(theme.notes, {}, &PhraseNote::pitch).pitch),
        range_(brief.range.value_or(PitchRange{low_ - 3, high_ + 5})) {
    for (int bar = 0; bar < std::ssize(idiom_.bars()); ++bar) {
      if (idiom_.bars()[bar].notes.empty()) continue;
      last_bar_ = bar;
      if (std::ssize(idiom_.bars()) >= 4 && bar < std::ssize(idiom_.bars()) / 2) question_end_ = bar;
    }
  }

  Line period() {
    std::vector<Motif> bars;
    for (int& member : members_) member = rng_.between(0, Idiom::family_size - 1);
    for (int bar = 0; bar <= last_bar_; ++bar) bars.push_back(motif_for(bar));
    const int climax_bar = choose_climax(bars);
    for (int bar = 0; bar <= last_bar_; ++bar) {
      const std::size_t first = sketch_.size();
      add_bar(bar, bars[bar]);
      if (sketch_.size() > first) shape(bar, std::span(sketch_).subspan(first), climax_bar);
    }
    return line_of(pitches_for(sketch_, brief_.backing, range_, rng_));
  }

  // Each bar has a life of its own, of three statements, and always arrives on the theme's own note. Bars
  // that are alike in the theme change alike.
  Line gradual() {
    std::vector<Pitch> pitches;
    for (int bar = 0; bar <= last_bar_; ++bar) {
      const Motif& own = idiom_.bars()[bar];
      const auto twin = std::ranges::find(idiom_.bars(), own) - idiom_.bars().begin();
      const std::int64_t life = (brief_.statement + Rng(brief_.family, "life", twin).below(3)) / 3;
      Rng rng(brief_.family, "gradual", life * 1024 + twin);
      const std::size_t first = sketch_.size();
      add_bar(bar, life == 0 ? own : idiom_.with_new_contour(idiom_.with_new_rhythm(own, 0.7, rng), rng));
      if (sketch_.size() == first) continue;
      sketch_.back().aim = own.notes.back().pitch;
      sketch_.back().goal = SketchNote::Goal::fixed;
      for (const Pitch pitch : pitches_for(std::span(sketch_).subspan(first), brief_.backing, range_, rng))
        pitches.push_back(pitch);
    }
    return line_of(pitches);
  }

 private:
  bool is_cadence(int bar) const { return bar == question_end_ || bar == last_bar_; }
  bool is_quoted(int bar) const {
    return treatment_ == Treatment::answer && bar <= std::max(question_end_, (last_bar_ + 1) / 2 - 1);
  }

  /// How many ideas its half of the phrase has had before it.
  int ideas_before(int bar) const {
    const auto first = idiom_.bars().begin() + (bar > question_end_ ? question_end_ + 1 : 0);
    return static_cast<int>(std::count_if(first, idiom_.bars().begin() + bar,
                                          [&](const Motif& one) { return idiom_.is_full(one); }));
  }

  // Question and answer open alike. The question then repeats its idea or brings a second, and the answer a
  // third.
  Motif idea_for(int bar) {
    const int turn = ideas_before(bar);
    const int second = bar > question_end_ ? 2 : 1;
    const bool keeps_first = treatment_ == Treatment::sequence || treatment_ == Treatment::fragment ||
                             turn == 0 || (turn == 1 && bar < question_end_ && members_[1] % 2 == 0);
    Motif motif = idiom_.relative(brief_.family, members_[keeps_first ? 0 : (turn % 2 == 1 ? second : 1)],
                                  brief_.statement);
    if (treatment_ == Treatment::fragment) motif = idiom_.head_of(motif, turn % 2 == 1);
    if (treatment_ == Treatment::inversion) motif = inverted(motif);
    const Motif& own = idiom_.bars()[bar];
    motif.end = treatment_ == Treatment::fragment ? std::min(motif.end, own.end) : own.end;
    while (motif.notes.size() > 1 && motif.notes.back().place + one_beat / 2 > motif.end)
      motif.notes.pop_back();
    return motif.notes.back().place < motif.end ? motif : own;
  }

  Motif motif_for(int bar) {
    const Motif& own = idiom_.bars()[bar];
    if (own.notes.empty() || is_quoted(bar) || (own.notes.size() == 1 && rng_.chance(percent(60))))
      return own;
    if (treatment_ == Treatment::rhythm)
      return idiom_.with_new_rhythm(idiom_.with_new_rhythm(own, brief_.tension, rng_), 1, rng_);
    if (idiom_.is_full(own) && !(is_cadence(bar) && ideas_before(bar) > 0)) {
      const Motif idea = idea_for(bar);
      const bool is_changed = rng_.chance(percent(ideas_before(bar) == 0 && bar < question_end_ ? 25 : 50));
      return is_changed ? idiom_.with_new_rhythm(idea, brief_.tension, rng_) : idea;
    }
    const Motif reply = idiom_.with_new_rhythm(own, brief_.tension, rng_);
    return idiom_.with_new_contour(own.notes.size() > 2 ? idiom_.with_new_rhythm(reply, 1, rng_) : reply,
                                   rng_);
  }

  /// A bar of the answer, before its cadence if there is room. It also draws the heights of the arch.
  int choose_climax(const std::vector<Motif>& bars) {
    const Semitones lift = static_cast<Semitones>(nearest_whole(maths::blend(-3, 5, brief_.tension)));
    peak_ = std::min(range_.high, high_ + lift + rng_.between(-1, 1));
    floor_ = std::min(peak_ - 6, (2 * low_ + high_) / 3 + lift / 2 + rng_.between(-2, 3));
    int bar = std::max(0, last_bar_ - rng_.between(1, std::max(1, (last_bar_ + 1) / 4)));
    while (bar < last_bar_ && (bar <= question_end_ || is_quoted(bar) || bars[bar].notes.empty())) ++bar;
    return bar;
  }

  /// The middle of a bar's notes. The question makes a low arch, and the answer climbs to the climax and
  /// falls.
  Pitch height_of(int bar, int climax_bar) const {
    if (bar <= question_end_) return floor_ + (bar == 0 || bar == question_end_ ? 0 : (peak_ - floor_) / 3);
    const int top = peak_ - 3;
    if (bar <= climax_bar)
      return top - (top - floor_) * (climax_bar - bar) / std::max(1, climax_bar - question_end_ - 1);
    return top - (top - floor_) * (bar - climax_bar) / (last_bar_ - climax_bar);
  }

  void add_bar(int bar, const Motif& motif) {
    const BeatTicks start = idiom_.bar_length() * bar;
    for (std::size_t index = 0; index < motif.notes.size(); ++index) {
      const Motif::Note& note = motif.notes[index];
      const BeatTicks end = index + 1 < motif.notes.size() ? motif.notes[index + 1].place : motif.end;
      if (!sketch_.empty())
        sketch_.back().length = std::min(sketch_.back().length, start + note.place - sketch_.back().at);
      sketch_.push_back({start + note.place, end - note.place, brief_.backing.meter.is_strong(note.place),
                         note.pitch,
                         index > 0 ? std::optional(note.pitch - motif.notes[index - 1].pitch) : std::nullopt,
                         is_quoted(bar) ? SketchNote::Goal::fixed : SketchNote::Goal::none});
    }
  }

  // A phrase that is too short to hold both is a question and an answer by turns.
  void shape(int bar, std::span<SketchNote> notes, int climax_bar) const {
    if (is_quoted(bar)) return;
    const bool asks = bar == question_end_ ||
                      (question_end_ < 0 && treatment_ != Treatment::answer && brief_.statement % 2 == 0);
    if (is_cadence(bar)) notes.back().goal = asks ? SketchNote::Goal::open : SketchNote::Goal::closed;
    if (treatment_ == Treatment::rhythm) return;
    SketchNote& top = *std::ranges::max_element(notes, {}, &SketchNote::aim);
    const Pitch middle = (top.aim + std::ranges::min(notes, {}, &SketchNote::aim).aim) / 2;
    const bool has_climax = bar == climax_bar && top.goal == SketchNote::Goal::none;
    const Semitones move =
        has_climax ? peak_ - top.aim : std::min(height_of(bar, climax_bar) - middle, peak_ - 2 - top.aim);
    for (SketchNote& note : notes) note.aim += move;
    if (has_climax) top.goal = SketchNote::Goal::climax;
  }

  // Each note is played as the theme's own is at that place, and a little harder the higher it lies.
  Line line_of(const std::vector<Pitch>& pitches) const {
    const Line& own = theme_.notes;
    Line line(own.begin(), std::ranges::lower_bound(own, BeatTicks{}, {}, &PhraseNote::at));
    for (std::size_t index = 0; index < pitches.size(); ++index) {
      const SketchNote& sketched = sketch_[index];
      const auto next =
          std::ranges::upper_bound(own.begin() + 1, own.end(), sketched.at, {}, &PhraseNote::at);
      PhraseNote note = *std::prev(next);
      const bool is_detached =
          note.at == sketched.at && next != own.end() && note.length * 2 == next->at - note.at;
      note.length = is_detached ? std::min(note.length, sketched.length) : sketched.length;
      note.at = sketched.at;
      note.pitch = pitches[index];
      note.degree.reset();
      note.stress *= maths::blend(0.96, 1.06, maths::progress(note.pitch, low_, high_ + 3));
      if (!line.empty()) line.back().slurs_on &= line.back().at + line.back().length >= note.at;
      note.is_slurred = !line.empty() && line.back().slurs_on;
      line.push_back(note);
    }
    line.back().slurs_on = false;
    return line;
  }

  const Phrase& theme_;
  Treatment treatment_;
  const Brief& brief_;
  Rng& rng_;
  Idiom idiom_;
  Pitch low_;
  Pitch high_;
  PitchRange range_;
  /// The last bars that have notes, of the whole and of its first half. A short phrase has no halves.
  int last_bar_ = -1;
  int question_end_ = -1;
  /// The three of the family that this statement uses.
  std::array<int, 3> members_{};
  Pitch floor_ = 0;
  Pitch peak_ = 0;
  std::vector<SketchNote> sketch_;
};

}  // namespace

Phrase developed(const Phrase& theme, Treatment treatment, const Brief& brief, Rng& rng) {
  Phrase line = top_line_of(theme);
  const auto is_in_bars = [&](const PhraseNote& note) {
    return note.at >= BeatTicks{} && note.at < line.length;
  };
  if (std::ranges::count_if(line.notes, is_in_bars) < 2) return line;
  if (treatment == Treatment::ornament) {
    line.notes = ornamented(line.notes, brief.backing.key, rng);
    return line;
  }
  Developer developer(line, treatment, brief, rng);
  line.notes = treatment == Treatment::gradual ? developer.gradual() : developer.period();
  // A bend was meant for the note that has gone.
  std::erase_if(line.controls, [](const PhraseControl& one) { return one.controller == controller::bend; });
  return line;
}

}  // namespace crosstown::theory
