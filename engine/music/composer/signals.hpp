// Answers what a game says to the score itself, and any other event that the score has asked for.
#pragma once

#include <deque>

#include "composer/performance.hpp"
#include "composer/phrase_player.hpp"

namespace crosstown::composer {

class Signals final : public Part {
 public:
  explicit Signals(Performance& performance);

  void on_event(const events::Event& event) override;
  void keep(State& state) override;
  /// Does whatever the scenario has under this name, if anything.
  void raise(std::string_view name, std::optional<Trigger> trigger);

  struct Delivery {
    /// With none, it is as written over a progression, and fitted to the scale otherwise.
    std::optional<Fit> fit;
    std::optional<Trigger> trigger;
    /// Whether it moves from the scenario's key to the present one.
    bool follows_key = true;

    void keep(State& state) { state("fit trigger follows_key", fit, trigger, follows_key); }
  };

  /// Plays a phrase once, in place of whatever the layer has. Its first bar line is at `start`, or later if
  /// its pickup needs the room.
  void play(const SharedPhrase& phrase, const LayerSettings& layer, BeatTicks start,
            const Delivery& delivery);

 private:
  struct Answers {
    Rng rng;
    std::size_t count = 0;
    BeatTicks quiet_until;

    void keep(State& state) { state("rng count quiet_until", rng, count, quiet_until); }
  };

  void begin(const SharedPhrase& phrase, const score::Layer* row, BeatTicks start, const Delivery& delivery);

  Performance& performance_;
  theory::Key home_;
  /// By signal, and by layer.
  std::vector<Answers> answers_;
  std::deque<PhrasePlayer> players_;
  Action<SharedPhrase, const score::Layer*, BeatTicks, Delivery> begin_{performance_.clock, "begin", this,
                                                                        &Signals::begin};
};

/// The keys that a `set` event changes.
Node keys_of(const events::Setting& setting, const Place& place);

}  // namespace crosstown::composer
