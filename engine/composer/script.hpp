// The hooks through which a city's script hears the game, and the controls that it may use.
#pragma once

#include "composer/effects.hpp"
#include "composer/groove.hpp"
#include "composer/progression.hpp"

namespace crosstown::composer {

enum class Hook { start, week, day, hour, connection, night, daybreak, week_end, game_over, note };
constexpr auto names_of(Hook /*unused*/) {
  return name_array("on_start", "on_week", "on_day", "on_hour", "on_connection", "on_night", "on_daybreak",
                    "on_week_end", "on_game_over", "on_note");
}

struct Controls {
  Stage& stage;
  EffectsDesk& effects;
  /// Null in the metro style, whose notes and pulses are authored.
  Progression* progression;
  Groove* groove;
};

class Script {
 public:
  virtual ~Script() = default;

  /// Called once, before any hook. The controls outlive every call.
  virtual void attach(const Controls& controls) = 0;
  virtual void run(Hook hook) = 0;
  /// May change how a note is played, just before it is.
  virtual void revise(score::Note& note) = 0;
};

/// Calls a script's hooks as events come.
class Prompter final : public Part {
 public:
  Prompter(const Controls& controls, Script& script);

  void hear(const events::Event& event) override;

 private:
  void hear_hour();

  Stage& stage_;
  Script& script_;
  bool has_begun_ = false;
};

}  // namespace crosstown::composer
