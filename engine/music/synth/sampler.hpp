// Finds the samples for a note, and builds each the first time that it is needed. Not for the audio thread.
//
// Each scenario has a sampler of its own, which holds all that it has been asked for until its last copy
// goes. Those of one piece share their samples by content.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "dsp/sample.hpp"
#include "instruments/recording.hpp"
#include "score/cue.hpp"

namespace crosstown::synth {

using instruments::Sound;
using instruments::Zone;

/// In the order in which they are made.
using VoiceId = Count<struct VoiceUnit>;

/// What one voice plays.
struct Source {
  /// Valid for as long as the sampler.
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
  /// The share of it that goes to the reverb by itself.
  double reverb = 0;
  /// How far into the sample it starts, and for how long it is taken to have been sounding.
  Frames skip;
  Frames lead;

  bool is_shaped() const { return !motion.is_still() || unlooped != nullptr; }
};

/// A zone that a note has reached.
struct Struck {
  /// Null for one that is silent.
  const Zone* zone;
  const instruments::Region* region;
};

/// The bytes of samples that are held. They are counted, so they are the same on every machine.
struct SampleMemory {
  struct Use {
    std::string instrument;
    std::int64_t bytes = 0;
  };

  /// A sample that instruments share counts for each of them, and once here.
  std::int64_t bytes = 0;
  /// The largest first.
  std::vector<Use> uses;

  /// The first three, for a message.
  std::string largest_uses() const;
};

constexpr double in_megabytes(std::int64_t bytes) { return static_cast<double>(bytes) / 1e6; }

/// As its sound would take it with nothing else going on.
instruments::Keystroke keystroke_of(const score::Note& note);

/// How far the round robins of one sound have got.
struct Turns {
  /// For each region, the notes that have reached it.
  std::vector<int> regions;
  std::int64_t notes = 0;
  /// By player and region: how often a controller has entered the range that starts it.
  std::map<std::pair<const void*, std::size_t>, std::int64_t> starts;
};
/// By the place of each sound among a scenario's own, so that it fits the same scenario when that is loaded
/// again. Any other sound goes by its address.
using RoundRobins = std::map<std::uintptr_t, Turns>;

class Sampler {
 public:
  /// Files are converted to this rate.
  explicit Sampler(SampleRate rate = {}, Assets assets = {});

  /// An empty one for a scenario of the same piece. `sounds` must outlive it. Any thread may call this on a
  /// copy.
  Sampler for_scenario(const instruments::Instruments& sounds) const;
  bool owns(Sound sound) const { return shelf_->places.contains(sound); }
  /// Whether one is a copy of the other.
  friend bool operator==(const Sampler& a, const Sampler& b) { return a.shelf_ == b.shelf_; }

  /// Of a sound that is built, or that has been replaced.
  const Zone& zone_for(Sound sound, std::optional<theory::Pitch> pitch, int velocity = 100);
  /// The zones that the note strikes, and those that its release may. Each call takes the next turn of any
  /// round robin, and sets the stroke's count.
  std::vector<Struck> strike(const score::Note& note, instruments::Keystroke& stroke);
  /// One that a controller starts.
  Struck strike(Sound sound, std::size_t region, int key);
  /// One, or two for a stereo zone, with nothing in them that would alias at the note's speed. `held` is how
  /// long the key was down, for a sound of its release.
  std::vector<Source> sources_of(const score::Note& note, const instruments::Keystroke& stroke, Struck struck,
                                 Frames held = {});
  /// All that a note would play by itself, with the controllers where its sound has them.
  std::vector<Source> sources_for(const score::Note& note);

  /// Reads its files now, and not at its first note. Any thread may call this and `build`.
  void load(Sound sound, const Warn& warn) { files_of(sound, warn); }
  /// Makes all that these notes of the sound will need, and reads every sample of a library. With `glides`, a
  /// note may slide down from any other in the range.
  void build(Sound sound, theory::PitchRange range, bool glides = false);
  /// Puts `zone` in place of the built-in sound. Call it before any note.
  void replace(Sound sound, const Zone& zone);

  /// From now on, it takes its turns from these.
  void count_in(std::shared_ptr<RoundRobins> robins) { shelf_->robins = std::move(robins); }
  Turns& turns_of(Sound sound);
  /// Those that play its samples, or wait to. Each takes itself off as it ends.
  std::atomic<int>& voices() const { return shelf_->voices; }

  // These are of all the samplers of the piece, and any thread may ask them of a copy.
  /// How many samples have been synthesised, filtered or read from a library so far.
  std::size_t built() const { return piece_->built; }
  /// What its long samples are streamed through.
  const std::shared_ptr<dsp::PageCache>& cache() const { return cache_; }
  SampleMemory memory() const;
  /// The same total, which costs little unless it has changed.
  std::int64_t bytes() const;

 private:
  /// What one sound holds of the store's. No output may follow the order of addresses.
  struct Held {
    /// In step with the regions, for a sound that chooses by root.
    std::shared_ptr<const std::vector<Zone>> files;
    /// By the region of a library, or by the root and velocity at which it was built.
    std::map<std::int64_t, std::shared_ptr<const Zone>> zones;
    /// By the sample that was filtered, and how far. They go before it does, so its address stays its own.
    std::map<std::pair<const dsp::Sample*, int>, std::shared_ptr<const dsp::Sample>> filtered;
    std::string name;
  };
  struct Shelf;
  struct Piece {
    /// For every shelf. Nothing slow is done under it.
    std::mutex mutex;
    std::set<const Shelf*> shelves;
    std::atomic<std::size_t> built = 0;
    /// Empty when it must be counted again.
    std::optional<std::int64_t> bytes;
  };
  struct Shelf {
    explicit Shelf(std::shared_ptr<Piece> its_piece);
    Shelf(const Shelf&) = delete;
    Shelf& operator=(const Shelf&) = delete;
    ~Shelf();

    std::shared_ptr<Piece> piece;
    std::map<Sound, Held> sounds;
    /// Of the scenario's own.
    std::map<Sound, std::uintptr_t> places;
    std::shared_ptr<RoundRobins> robins = std::make_shared<RoundRobins>();
    std::atomic<int> voices = 0;
  };

  Held& held_of(Sound sound);
  const std::vector<Zone>& files_of(Sound sound, const Warn& warn = ignore_warning);
  /// What `held` has under the key. If that is nothing, the store is asked for what `content` describes.
  template <class Key, class Value>
  const Value& hold(std::map<Key, std::shared_ptr<const Value>>& held, const Key& key, auto content,
                    auto make);
  const Zone& library_zone(Sound sound, std::size_t index);
  const Zone& wave_zone(Sound sound, instruments::PlainWave waveform, int key);

  std::vector<Struck> strike_nearest(Sound sound, const instruments::Keystroke& stroke);
  std::vector<Struck> strike_all(Sound sound, const instruments::Keystroke& stroke);
  /// The regions that hold the note and have the nearest root.
  std::vector<std::size_t> nearest_to(Sound sound, const instruments::Keystroke& stroke);
  void build_region(Sound sound, std::size_t index, theory::PitchRange range, bool glides);
  void build_copies(score::Note note, Struck struck, double glide_cents);
  double speed_of(const score::Note& note, int key, Struck struck) const;
  const dsp::Sample& fit_for_speed(Sound sound, const dsp::Sample& sample, double bandwidth, double speed);

  SampleRate rate_;
  Assets assets_;
  std::shared_ptr<dsp::PageCache> cache_ = std::make_shared<dsp::PageCache>(rate_);
  std::shared_ptr<Piece> piece_ = std::make_shared<Piece>();
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>(piece_);
};

}  // namespace crosstown::synth
