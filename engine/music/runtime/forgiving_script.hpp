#pragma once

#include "composer/script.hpp"

namespace crosstown::runtime {

/// Stops a script at its first fault, with a warning, and lets the music go on.
class ForgivingScript final : public composer::Script {
 public:
  ForgivingScript(std::unique_ptr<composer::Script> script, Warn warn)
      : script_(std::move(script)), warn_(std::move(warn)) {}

  void attach(composer::Performance& performance) override { script_->attach(performance); }
  void run(std::string_view hook) override {
    attempt([&] { script_->run(hook); });
  }
  void hear(const events::Signal& signal) override {
    attempt([&] { script_->hear(signal); });
  }
  void revise(score::Note& note) override {
    attempt([&] { script_->revise(note); });
  }

 private:
  void attempt(auto call) {
    try {
      if (!has_failed_) call();
    } catch (const Error& fault) {
      has_failed_ = true;
      warn_(fmt::format("{}; the music goes on without the script", fault.what()));
    }
  }

  std::unique_ptr<composer::Script> script_;
  Warn warn_;
  bool has_failed_ = false;
};

}  // namespace crosstown::runtime
