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
};

/// Calls a script's hooks as events come.
class HookCaller final : public Part {
 public:
  HookCaller(Performance& performance, Script& script);

  void on_event(const events::Event& event) override;
  void on_section() override;

 private:
  void hear_beat();

  Performance& performance_;
  Script& script_;
};

}  // namespace crosstown::composer
