// The strip of a layer, a bus or the whole mix, with copies that each carry a part of its sound, such as a
// stem. All are moved alike. It is for the thread that prepares.
#pragma once

#include <deque>

#include <string>

#include "core/assets.hpp"
#include "mixer/changes.hpp"
#include "score/cue.hpp"

namespace crosstown::mixer {

/// What all the strips of one mixer share.
struct Commons {
  SampleRate rate;
  Assets assets;
  /// The opening gain of the whole mix, which the voices apply.
  double scale = 1;
  dsp::StereoBuffer spare{effects::max_frames};
  /// What each layer or bus that something listens to has given in this block, by its name.
  std::deque<std::pair<std::string, Strip>> sidechains;
  Leftovers leftovers;

  /// Null if nothing has listened to it yet.
  Strip* sidechain_of(std::string_view name) {
    const auto found =
        std::ranges::find_if(sidechains, [&](const auto& one) { return same_name(one.first, name); });
    return found != sidechains.end() ? &found->second : nullptr;
  }
};

class LinkedStrips {
 public:
  struct Route {
    Strip* to;
    double level;
  };

  /// `opening_decibels` is the part of its gain that has been applied to what it is given, `scale` in all.
  LinkedStrips(std::string name, Commons& commons, double opening_decibels, double scale)
      : name_(std::move(name)), commons_(commons), opening_decibels_(opening_decibels), scale_(scale) {}

  const std::string& name() const { return name_; }
  /// The last that it was given.
  const score::StripLevels& levels() const { return levels_; }
  std::size_t size() const { return copies_.size(); }
  /// The first carries the whole.
  Strip& operator[](std::size_t copy) { return copies_[copy].strip; }

  /// It starts in step with the others. `last` are effects of its own, which follow the fader.
  Strip& add_copy(Changes& changes, std::vector<std::unique_ptr<Effect>> last = {});
  void move(const score::StripLevels& levels, Frames now, Frames glide, Changes& changes);
  void fade(const score::LayerFade& fade, Changes& changes);
  /// Any other send of that copy fades out.
  void route(std::size_t copy, const std::vector<Route>& routes, Frames glide, Changes& changes);
  /// For the whole, at once. Its other sends go on as they were.
  void add_route(Route route, Changes& changes);
  /// Those that had faded out by then. They are made again if they come back.
  void free_recorded_rooms(Frames out_by, Changes& changes);

 private:
  /// A place for an effect in the chain of every copy.
  struct Slot {
    score::InsertSettings settings;
    /// Among the inserts of a copy.
    std::size_t index;
    /// Empty while it is wanted.
    std::optional<Frames> out_from;
    /// The end of the last move that it was told of.
    Frames still_from;
    bool is_emptied = false;
  };

  struct Copy {
    explicit Copy(std::string_view name) : strip(name) {}

    Strip strip;
    /// Those that have a key each, the crossfade of its transitions, the fader, and any of its own.
    std::vector<std::unique_ptr<Effect>> standing;
    /// Null for a slot that has been emptied.
    std::vector<std::unique_ptr<Insert>> inserts;
    std::vector<std::pair<Strip*, std::unique_ptr<Send>>> sends;
    Links<Effect> chain;
  };
  enum Standing { low_pass, high_pass, width, crossfade, fader };

  void arrange_slots(Frames now, Frames glide);
  std::size_t slot_for(const score::InsertSettings& wanted, std::size_t from, std::size_t end, Frames now);
  std::unique_ptr<Insert> make_insert(const Slot& slot, const Copy& copy);
  void move_copy(Copy& copy, Fader::Knobs curve, Frames glide, Changes& changes);
  void relink(Copy& copy, Changes& changes);

  std::string name_;
  Commons& commons_;
  double opening_decibels_;
  double scale_;
  score::StripLevels levels_;
  double crossfade_ = 1;
  /// All that it has ever been given, in the order of the chain.
  std::vector<Slot> slots_;
  std::deque<Copy> copies_;
};

}  // namespace crosstown::mixer
