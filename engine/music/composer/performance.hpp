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
  /// Makes the parts, which play the cues that open it.
  void start(Script* script, const Handover* handover);

  const Settings& settings() const { return keys.now().music; }
  /// It has none while the parts before that are being made.
  bool has_form() const { return form_ != nullptr; }
  Form& form() const { return *form_; }
  LayerContext context_of(const LayerSettings& layer);

  /// Announces a move of the harmony, and has the parts follow once all the moves of this tick are made.
  void publish(const score::HarmonyChange& change);
  void set_parameter(std::size_t index, double value);

  PieceState& piece;
  Several<Part> parts;
  Clock clock;
  LiveSettings keys;
  Harmony harmony;
  VoiceAllocator voices;

 private:
  Form* form_ = nullptr;
  bool has_new_chord_ = false;
};

}  // namespace crosstown::composer
