// One scenario as it plays. It joins the owners of the time, the keys, the harmony and the voices to the
// parts that use them.
#pragma once

#include <map>

#include "composer/generator.hpp"
#include "composer/live_settings.hpp"

namespace crosstown::composer {

class Script;

/// What lasts through every scenario of a piece.
struct PieceState {
  Seed seed;
  int groups;
  Timeline timeline;
  score::CueSink& sink;
  ExtensionStates extensions;
  /// The latest that the game has given, for any scenario that has them.
  std::map<std::string, double> parameters;
  FormerLayers former_layers;
  /// For what is loaded from a save.
  std::set<std::string> words;
};

/// What one scenario leaves to the next, which takes over from it on a bar line.
struct Handover {
  const Performance& before;
  /// Whether the form goes on from the same section and bar.
  bool keeps_place;
};

class Performance {
 public:
  /// `composition` and `its_piece` must outlive it. There is no handover to the scenario that opens the
  /// piece.
  Performance(const Composition& composition, PieceState& its_piece, const Handover* handover);
  /// Makes the parts, which play the cues that open it. If it `resumes`, no hook runs.
  void start(Script* script, const Handover* handover, bool resumes = false);
  /// Makes a part under the name that saves know it by.
  void add_part(std::string name, const std::function<std::unique_ptr<Part>()>& make);
  template <class Kind>
  Kind& add_part(std::string name, auto&&... arguments) {
    add_part(std::move(name), [&] { return std::make_unique<Kind>(*this, arguments...); });
    return static_cast<Kind&>(*parts.back());
  }

  /// A save is loaded over a performance that has just started.
  void keep(State& state);
  /// After that, it plays the cues that say how things stand.
  void resume(bool is_patched);

  const Settings& settings() const { return keys.now().music; }
  /// It has none while the parts before that are being made.
  bool has_form() const { return form_ != nullptr; }
  Form& form() const { return *form_; }
  LayerContext context_of(const LayerSettings& layer);

  /// Announces a move of the harmony, and has the parts follow once all the moves of this tick are made.
  void publish(const score::HarmonyChange& change);
  void set_parameter(std::size_t index, double value);
  /// Stops the clock at the next bar line, for another scenario.
  void give_way();
  bool has_given_way() const { return has_given_way_; }
  void close_with(BeatTicks tick, const theory::Chord& chord, theory::Key key, ClosingChord closing) {
    clock.at(tick, close_(chord, key, closing), Phase::harmony);
  }

  PieceState& piece;
  Several<Part> parts;
  Clock clock;
  LiveSettings keys;
  Harmony harmony;
  VoiceAllocator voices;

 private:
  void play_closing(const theory::Chord& chord, theory::Key key, ClosingChord closing);

  Form* form_ = nullptr;
  std::vector<std::pair<std::string, Part*>> named_parts_;
  bool has_new_chord_ = false;
  bool has_given_way_ = false;
  Action<> tell_of_chord_{clock, "tell of chord", [this] {
                            has_new_chord_ = false;
                            parts.tell(&Part::on_chord);
                          }};
  Action<> stop_{clock, "stop", [this] {
                   has_given_way_ = true;
                   clock.stop();
                 }};
  Action<theory::Chord, theory::Key, ClosingChord> close_{clock, "close", this, &Performance::play_closing};
};

}  // namespace crosstown::composer
