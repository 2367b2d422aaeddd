// Fades the generated layers that a transition takes away or brings in. One that goes plays on with its old
// keys until it has faded, as a clip does.
#pragma once

#include <map>

#include "composer/composition.hpp"

namespace crosstown::composer {

class Performance;

class Crossfades {
 public:
  /// It brings back any layer that `before` was fading out, since another scenario has its own plans.
  Crossfades(Performance& performance, const Crossfades* before);

  /// As a section begins, before its keys are in force. It leaves in them those of the layers that linger.
  void begin(Arrangement& coming, const Fades& fades);
  /// Ends the fades that are over.
  void follow(const Section& section);

  void keep(State& state);
  /// After a save has been loaded.
  void resume();

 private:
  struct Leaving {
    const score::Layer* layer;
    Frames until;
    /// The section whose keys it has, and when its fade began.
    std::string section;
    Frames since;
    /// Its notes have been ended, and its level waits for them to go.
    bool is_silenced = false;

    void keep(State& state) {
      state("layer until section since is_silenced", layer, until, section, since, is_silenced);
    }
  };

  void fade(const score::Layer& layer, std::optional<double> from, double to, Micros length);

  Performance& performance_;
  std::map<LayerId, Leaving> leaving_;
};

}  // namespace crosstown::composer
