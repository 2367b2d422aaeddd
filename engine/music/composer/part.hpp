#pragma once

#include <memory>
#include <vector>

#include "composer/kept.hpp"
#include "events/event.hpp"
#include "score/cue.hpp"

namespace crosstown::composer {

/// One chord of the cadence, which is the harmony already.
struct ClosingChord {
  BeatTicks length;
  bool is_last;

  void keep(State& state) { state("length is_last", length, is_last); }
};

/// One strand of the music. It gives the clock its own tasks, and is told of what others have done.
class Part {
 public:
  Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  virtual void on_event(const events::Event& /*event*/) {}
  /// Once after the harmony of a tick has moved, before any other note of that tick.
  virtual void on_chord() {}
  /// After any key has changed, with how the mix should get there.
  virtual void on_settings(score::MixMove /*move*/) {}
  /// As a section begins, once its keys are in force.
  virtual void on_section() {}
  /// After the form has moved: on each bar line, and wherever a section begins.
  virtual void on_place() {}
  /// After what the next bar will bring has changed.
  virtual void on_next_bar() {}
  /// The clock has no other task by then.
  virtual void on_cadence(const ClosingChord& /*chord*/) {}

  /// All that it has come to know as it played, for a save.
  virtual void keep(State& /*state*/) {}
  /// After a save has been loaded, to tell a new synth and mixer how things stand.
  virtual void on_resume() {}
};

/// Objects of several kinds, in the order in which they are told of anything.
template <class Base>
struct Several : std::vector<std::unique_ptr<Base>> {
  template <class Kind, class... Arguments>
  Kind& add(Arguments&&... arguments) {
    return static_cast<Kind&>(
        *this->emplace_back(std::make_unique<Kind>(std::forward<Arguments>(arguments)...)));
  }

  /// The first of that kind, or null.
  template <class Kind>
  Kind* find() const {
    for (const auto& one : *this) {
      if (auto* found = dynamic_cast<Kind*>(one.get())) return found;
    }
    return nullptr;
  }

  void tell(auto news, auto&&... arguments) const {
    for (const auto& one : *this) ((*one).*news)(arguments...);
  }
};

}  // namespace crosstown::composer
