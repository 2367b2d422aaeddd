// The hooks through which a script hears the game.
#pragma once

#include "composer/performance.hpp"

namespace crosstown::composer {

struct Hook {
  std::string_view name;
  std::string_view help;
};

/// An extension adds its own, before any scenario is loaded.
std::vector<Hook>& hooks();

class Script {
 public:
  virtual ~Script() = default;

  /// Called once, before any hook. The performance outlives every call.
  virtual void attach(Performance& performance) = 0;
  virtual void run(std::string_view hook) = 0;
  virtual void hear(const events::Signal& signal) = 0;
  /// May change how a note is played, just before it is.
  virtual void revise(score::Note& note) = 0;
  /// Its variables, for a save. One that has changed since then first runs its `on_start`.
  virtual void keep(State& state) = 0;
};

/// Calls a script's hooks as events come.
class HookCaller final : public Part {
 public:
  /// If it `resumes`, a save is about to be loaded.
  HookCaller(Performance& performance, Script& script, bool resumes);

  void on_event(const events::Event& event) override;
  void on_section() override;
  void keep(State& state) override;
  void on_resume() override { start(); }

 private:
  void start();
  void hear_beat();

  Performance& performance_;
  Script& script_;
  bool has_started_ = false;
  Action<> hear_beat_{performance_.clock, "beat", this, &HookCaller::hear_beat};
  Action<> hear_section_{performance_.clock, "section", [this] { script_.run("on_section"); }};
};

}  // namespace crosstown::composer
