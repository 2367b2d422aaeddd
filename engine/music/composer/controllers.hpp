// Where each layer's controllers stand. Keys, phrases, files and hairpins all move them through this, and it
// announces only what has changed.
#pragma once

#include <map>

#include "composer/kept.hpp"
#include "composer/settings.hpp"

namespace crosstown::composer {

class Controllers {
 public:
  using Announce = std::function<void(const score::Control&)>;

  Controllers(const Settings& settings, Announce announce)
      : settings_(settings), announce_(std::move(announce)) {}

  /// For a phrase or a file. It counts while the layer's `controls` leave that controller alone.
  void move(const score::Control& control);
  /// A hairpin's factor on the layer's expression.
  void swell(const score::Layer& layer, double factor, Frames glide);
  /// After any key has changed.
  void follow_keys(Frames glide);
  /// Before each note, since the keys hold for a part that has not played yet too.
  void welcome(const score::Layer& layer, int part);
  bool is_down(const score::Layer& layer, int part, theory::Controller pedal) const;

  /// For the last chords, which must be in tune and come to an end.
  void close();
  /// Puts back all that another scenario has moved, but not for its notes that ring out.
  void undo(const Controllers& before);

  void keep(State& state);
  /// After a save has been loaded, it announces where each stands.
  void resume();

 private:
  using Values = std::map<theory::Controller, double>;

  struct Player {
    const score::Layer* layer;
    int part;
    Values moved;
    double swell = 1;
    Values told;

    void keep(State& state) { state("layer part moved swell told", layer, part, moved, swell, told); }
  };

  Player& player_of(const score::Layer& layer, int part);
  const Values& keyed(const Player& player) const {
    return settings_.layers.at(*player.layer).common.controls.values;
  }
  std::optional<double> value_of(const Player& player, theory::Controller which) const;
  void tell(Player& player, theory::Controller which, Frames glide, bool spares_tails = false);
  void tell_all(Player& player, Frames glide, bool spares_tails = false);

  const Settings& settings_;
  Announce announce_;
  /// By the index of the layer, and the part.
  std::map<std::pair<int, int>, Player> players_;
  bool is_closed_ = false;
};

}  // namespace crosstown::composer
