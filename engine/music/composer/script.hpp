// The hooks through which a city's script hears the game, and the controls that it may use.
#pragma once

#include "composer/effects.hpp"
#include "composer/network.hpp"
#include "composer/signals.hpp"

namespace crosstown::composer {

enum class Hook {
  start,
  week,
  day,
  hour,
  connection,
  night,
  daybreak,
  week_end,
  game_over,
  beat,
  bar,
  section,
  signal,
  note
};
constexpr auto names_of(Hook /*unused*/) {
  return name_array("on_start", "on_week", "on_day", "on_hour", "on_connection", "on_night", "on_daybreak",
                    "on_week_end", "on_game_over", "on_beat", "on_bar", "on_section", "on_signal", "on_note");
}

inline constexpr PerEnum<Hook, std::string_view> hook_help{
    {"Runs at beat 0, with the opening chord chosen, and before any event or note.",
     "Runs as each game week begins.", "Runs as each game day begins.", "Runs as each game hour begins.",
     "Runs when a building is joined by road to a partner.", "Runs when night mode begins.",
     "Runs when night mode ends.", "Runs when the week-end screen opens.",
     "Runs when the game is lost. Its notes must start within two seconds.",
     "Runs on each quarter note, counted from the bar line, before its notes.",
     "Runs on each bar line, before its notes.", "Runs as each section begins.",
     "Runs when the game sends a signal, which it is handed last, with its name and fields.",
     "Runs just before each note, with that note in place of music."}};

struct Controls {
  Stage& stage;
  Form& form;
  Signals& signals;
  NetworkHarmony& network;
  /// Null in the metro style, whose pulses are authored.
  Groove* groove;
};

class Script {
 public:
  virtual ~Script() = default;

  /// Called once, before any hook. The controls outlive every call.
  virtual void attach(const Controls& controls) = 0;
  virtual void run(Hook hook) = 0;
  virtual void hear(const events::Signal& signal) = 0;
  /// May change how a note is played, just before it is.
  virtual void revise(score::Note& note) = 0;
};

/// Calls a script's hooks as events come.
class HookCaller final : public Part {
 public:
  HookCaller(const Controls& controls, Script& script);

  void hear(const events::Event& event) override;

 private:
  void hear_beat();
  void hear_hour();

  Stage& stage_;
  Script& script_;
  bool has_begun_ = false;
};

}  // namespace crosstown::composer
