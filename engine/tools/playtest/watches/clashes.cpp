// A clash is a semitone or a minor ninth that two layers hold, which is neither in the chord nor written.
#include <fmt/format.h>

#include "playtest/watch.hpp"

namespace crosstown::playtest {

namespace {

class ClashWatch final : public Watch {
 public:
  explicit ClashWatch(const Watched& music) : music_(music) {}

  void play(const score::Cue& cue) override {
    match(
        cue.what, [&](const score::Note& note) { add(note, cue.frame); },
        [&](const score::HarmonyChange& change) { harmony_ = change; },
        [&](const score::SectionChange& /*change*/) { ++stay_; });
  }

  void look(std::span<const std::span<float>> /*tracks*/) override {
    const Frames held = music_.frames(music_.limits.clash);
    const auto is_due = [&](const Pair& pair) { return pair.later.onset + held <= music_.now(); };
    for (const Pair& pair : pairs_) {
      if (is_due(pair) && is_held(pair.earlier, pair.later.onset + held) &&
          is_held(pair.later, pair.later.onset + held))
        report(pair);
    }
    std::erase_if(pairs_, is_due);
    std::erase_if(tones_, [this](const Tone& tone) { return music_.sounding.find(tone.id) == nullptr; });
  }

 private:
  struct Tone {
    score::NoteId id;
    const score::Layer* layer;
    theory::Pitch pitch;
    Frames onset;
    /// A sound that is struck has died down by then, however long its key is held.
    Frames faint_at;
    bool is_written;
    /// An event has called for it, so it may fall anywhere.
    bool is_stinger;
    /// Which stay in a section it belongs to. A layer that is fading out still plays for the one before.
    std::int64_t stay;
    std::string phrase;
  };

  struct Pair {
    Tone earlier;
    Tone later;
    score::HarmonyChange harmony;
  };

  void add(const score::Note& note, Frames onset) {
    constexpr Micros struck_ring = seconds(2.5);
    if (!note.pitch || !harmony_) return;
    const bool sustains = note.sound->sustains || note.sound->seems_sustained;
    const Tone tone{note.id,
                    note.layer,
                    *note.pitch,
                    onset,
                    sustains ? last_frame : onset + music_.frames(std::max(struck_ring, music_.limits.clash)),
                    note.is_written,
                    note.cause.has_value(),
                    stay_ - (music_.sounding.is_fading_out(*note.layer) ? 1 : 0),
                    note.phrase};
    for (const Tone& earlier : tones_) {
      if (theory::is_harsh(earlier.pitch - tone.pitch) && earlier.layer != tone.layer &&
          !is_meant(earlier, tone))
        pairs_.push_back({earlier, tone, *harmony_});
    }
    tones_.push_back(tone);
  }

  /// Where no chord is written, the whole scale is the chord.
  bool is_in_chord(const Tone& tone) const {
    if (!harmony_->chord) return harmony_->scale.contains(tone.pitch);
    return std::ranges::count(harmony_->chord->pitch_classes(), theory::PitchClass(tone.pitch)) > 0;
  }

  bool is_meant(const Tone& a, const Tone& b) const {
    const bool are_written_together =
        a.is_written && b.is_written && !a.is_stinger && !b.is_stinger && a.stay == b.stay;
    return are_written_together || (is_in_chord(a) && is_in_chord(b));
  }

  bool is_held(const Tone& tone, Frames until) const {
    constexpr double faintest_gain = 0.01;
    const Sounding::Voice* const voice = music_.sounding.find(tone.id);
    return voice != nullptr && std::min(voice->key_up, tone.faint_at) >= until &&
           voice->gain * music_.sounding.gain_of(*tone.layer, until) > faintest_gain;
  }

  static std::string story_of(const Tone& tone, const Pair& pair) {
    std::string note = fmt::format("{} on {}", pair.harmony.spelling().name_of(tone.pitch), tone.layer->name);
    if (tone.stay < std::max(pair.earlier.stay, pair.later.stay))
      return note + " (left over from the section before)";
    if (tone.phrase.empty()) return note;
    return fmt::format("{} (from the {} {})", note, tone.is_stinger ? "stinger" : "phrase", tone.phrase);
  }

  void report(const Pair& pair) const {
    const std::string& first = pair.earlier.layer->name;
    const std::string& second = pair.later.layer->name;
    music_.report({Fault::clash, {std::min(first, second), std::max(first, second)}},
                  fmt::format("{} is held against {} for {:g} s or more, over {}", story_of(pair.later, pair),
                              story_of(pair.earlier, pair), in_seconds(music_.limits.clash),
                              pair.harmony.chord ? pair.harmony.chord->symbol : pair.harmony.scale_name()),
                  pair.later.onset);
  }

  const Watched& music_;
  std::optional<score::HarmonyChange> harmony_;
  std::int64_t stay_ = 0;
  std::vector<Tone> tones_;
  /// Those that will be clashes if they last.
  std::vector<Pair> pairs_;
};

}  // namespace

std::unique_ptr<Watch> watch_clashes(const Watched& music) { return std::make_unique<ClashWatch>(music); }

}  // namespace crosstown::playtest
