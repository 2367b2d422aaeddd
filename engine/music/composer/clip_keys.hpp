// Clips as a scenario writes them, and how each lies over the bars of a section.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "composer/kept.hpp"
#include "core/declaration.hpp"
#include "core/meter.hpp"
#include "score/clip_course.hpp"

namespace crosstown::composer {

struct ClipKeys {
  std::string file;
  std::optional<int> bars;
  std::optional<BeatTicks> pickup;
  std::optional<Tempo> tempo;

  void keys(auto& key) {
    key("file", file, "A WAV, FLAC, Ogg Vorbis, Opus or MP3 file, by its path from the scenario.");
    key("bars", bars, "How long a lap is. What lies past that is its tail. With none, the file says.",
        Range{1, 100'000, "bars"});
    key("pickup", pickup, "How much of it comes before its first bar line.", Range{0, 16});
    key("tempo", tempo, "The tempo that it was recorded at, in place of any that its tags give.",
        Range{20, 300});
  }
};

/// How a clip lies over bars of one tempo and metre. Its frames are the output's.
struct ClipLayout {
  score::ClipAudio audio;
  Tempo tempo;
  Meter meter;
  SampleRate rate;
  Frames first_bar_line;
  Frames loop_start;
  /// From the first bar line to the start of the loop, which is played only once.
  BeatTicks intro;
  BeatTicks lap;
  /// Nothing but the length of the file says how long a lap is.
  bool is_measured = false;

  Frames frames_in(BeatTicks length) const;
  /// A time from the first bar line, brought back into the first lap.
  BeatTicks within(BeatTicks position) const {
    const BeatTicks in_loop = (position - intro) % lap;
    return position >= BeatTicks{} && position < intro ? position : intro + (in_loop + lap) % lap;
  }
  Frames frame_at(BeatTicks position) const {
    return position < intro ? first_bar_line + frames_in(position) : loop_start + frames_in(position - intro);
  }
  /// What leads into each lap after the first.
  Frames pickup() const { return audio.seam ? Frames{} : loop_start; }
  /// Of a voice that is heard from its first frame.
  score::ClipCourse course_from(Frames origin) const;

  void keep(State& state) {
    state("audio tempo meter first_bar_line loop_start", audio, tempo, meter, first_bar_line, loop_start);
    state("intro lap is_measured", intro, lap, is_measured);
    rate = state.context().rate;
  }
};

struct WrittenClip : ClipKeys {
  instruments::SharedClipFile audio;
  Place place;

  /// As its keys or its tags give it.
  std::optional<Tempo> own_tempo() const;
  ClipLayout layout_in(Tempo section_tempo, const Meter& meter, SampleRate rate) const;
  /// Throws an Error that gives both tempos, if its own is known to be another.
  void require_fit(Tempo section_tempo, const Meter& meter, const std::string& section) const;

  void keep(State& state) { state("keys audio", static_cast<ClipKeys&>(*this), audio); }

  friend bool operator==(const WrittenClip& a, const WrittenClip& b) {
    return a.audio->is_same_as(*b.audio) && a.bars == b.bars && a.pickup == b.pickup;
  }
};

/// One clip, or the variations that take turns. It is empty for "none".
struct Clips : std::vector<WrittenClip> {};

void read(const Field& field, Clips& clips);
void describe(const Clips& clips, Declaration& key);

/// The keys of a layer that plays clips.
struct ClipSettings {
  bool enabled = true;
  Clips clip;
  Micros fade;
  double pan = 0;

  void keys(auto& key) {
    key("enabled", enabled, "Whether the layer plays. If not, its clip keeps its place.");
    key("clip", clip, "A recording that loops, or several of which the seed draws one for each lap.");
    key("fade", fade, "How long it takes to come in or go, where no transition says.", Range{0, 60});
    key("pan", pan, "Its balance, from left to right.", Range{-1, 1, "side"});
  }
};

/// Before a file's name, this means one that is built in: a script, an event log or a stem.
inline constexpr std::string_view built_in_prefix = "built-in:";

}  // namespace crosstown::composer
