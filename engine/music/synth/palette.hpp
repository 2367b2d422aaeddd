// Finds the samples for a note, and builds each the first time that it is needed. Not for the audio thread.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "dsp/sample.hpp"
#include "instruments/recording.hpp"
#include "score/cue.hpp"
#include "synth/sample_memory.hpp"

namespace crosstown::synth {

using instruments::Sound;
using instruments::Zone;

/// What one voice plays.
struct Source {
  /// Valid for as long as the palette.
  const dsp::Sample* sample;
  /// The speed that gives the note's pitch, before its cents.
  double speed;
  /// Its gain on each side, before the note's own.
  double left = 1;
  double right = 1;
  dsp::Stride stride = dsp::Stride::every_frame;
  /// Added to the note's.
  double pan = 0;
  /// From the note's onset until it starts.
  Frames wait;
  instruments::Motion motion;
  /// It plays to its end, whatever the note's length.
  bool is_one_shot = false;
  /// What it goes on with once it is let go, if that ends its loop.
  const dsp::Sample* unlooped = nullptr;
  dsp::Loop loop;
  instruments::Choke choke;
};

class Palette {
 public:
  /// Files are converted to this rate.
  explicit Palette(SampleRate rate = {}) : rate_(rate) {}

  /// Of a sound that is built, or that has been replaced.
  const Zone& zone_for(Sound sound, std::optional<theory::Pitch> pitch, int velocity = 100);
  /// One for each zone that the note strikes, or two for a stereo one, with nothing in them that would alias
  /// at the note's speed. Each call takes the next turn of any round robin.
  std::vector<Source> sources_for(const score::Note& note, SampleRate rate);

  /// Reads its files now, and not at its first note. Any thread may call this and `build`.
  void load(Sound sound, const Warn& warn) { loaded(sound, warn); }
  /// Makes all that these notes of the sound will need, and reads every sample of a library. With `glides`, a
  /// note may slide down from any other in the range.
  void build(Sound sound, theory::PitchRange range, bool glides = false);
  /// Puts `zone` in place of the built-in sound, beside any others given for it. Call it before any note.
  void replace(Sound sound, Zone zone);
  /// How many samples have been synthesised, filtered or read from a library so far.
  std::size_t built() const { return built_.size() + band_limited_.size() + library_.size(); }
  /// Nothing is let go, so this is also the most that it has held. No other thread may be using the palette.
  SampleMemory memory() const;

 private:
  struct Struck {
    const Zone* zone;
    /// Null for a sound that is built.
    const instruments::Region* region;
  };

  struct Loaded {
    /// In step with the regions, for a sound that chooses by root.
    std::shared_ptr<std::vector<Zone>> zones;
    /// For each region, the notes that have reached it.
    std::vector<int> turns;
    std::int64_t notes = 0;
  };

  /// Sounds with the same key share what is built.
  static std::uint64_t recipe_key(Sound sound);
  void gather_samples(Sound sound, std::set<const dsp::Sample*>& samples) const;
  Loaded& loaded(Sound sound, const Warn& warn = ignore_warning);
  std::vector<Struck> strike(const score::Note& note, instruments::Keystroke stroke);
  std::vector<Struck> strike_nearest(Sound sound, instruments::Keystroke stroke);
  std::vector<Struck> strike_all(Sound sound, instruments::Keystroke stroke);
  /// The regions that hold the note and have the nearest root.
  std::vector<std::size_t> nearest_to(Sound sound, instruments::Keystroke stroke);
  const Zone& zone_of(const instruments::Region& region);
  void build_region(Sound sound, std::size_t index, theory::PitchRange range, bool glides);
  void build_copies(score::Note note, instruments::Keystroke stroke, Struck struck, double glide_cents);
  template <class Key, class Value>
  const Value& made_once(std::map<Key, Value>& made, const Key& key, auto make);
  void add_sources(const score::Note& note, instruments::Keystroke stroke, Struck struck, SampleRate rate,
                   std::vector<Source>& sources);
  const dsp::Sample& fit_for_speed(const dsp::Sample& sample, double bandwidth, double speed);

  SampleRate rate_;
  /// No output may follow the order of a map, since the order of addresses differs from run to run.
  std::map<std::tuple<std::uint64_t, bool, theory::Pitch, int>, Zone> built_;
  /// By fingerprint, so that an edit of a scenario reads no file again that it has left alone.
  std::map<std::uint64_t, std::shared_ptr<std::vector<Zone>>> files_;
  /// For all the maps. Nothing slow is done under it.
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
  std::map<Sound, Loaded> recorded_;
  /// A library's samples, by all that tells one from another.
  std::map<std::string, Zone> library_;
  std::map<const instruments::Region*, const Zone*> library_zones_;
  std::map<std::pair<const dsp::Sample*, int>, dsp::Sample> band_limited_;
};

}  // namespace crosstown::synth
