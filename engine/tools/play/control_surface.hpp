// The layers, buses, parameters, signals, sections and transitions that the keys can reach, and what each key
// does to the chosen one.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "events/event.hpp"
#include "play/score_follower.hpp"
#include "remote/messages.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

struct Control {
  enum class Kind { strip, parameter, signal, section, transition };
  Kind kind;
  std::string name;
  bool is_muted = false;
  bool is_soloed = false;
  Interval range;
  /// Empty for a parameter that still follows the city.
  std::optional<double> value;
  /// For a transition, two sections that it leads between.
  events::TransitionTrial trial;
};

class ControlSurface {
 public:
  using Post = std::function<void(events::Payload)>;

  explicit ControlSurface(Post post) : post_(std::move(post)) {}

  /// Lists what a version of the scenario has, and lays the mutes and solos that were keyed over it.
  void take(const scenario::Scenario& scenario);
  /// The same for what another program is playing.
  void take(const remote::Report& game);
  /// Keeps up with parameters that the game or a script has moved.
  void follow(const Whereabouts& now);

  const std::vector<Control>& rows() const { return rows_; }
  std::size_t chosen() const { return chosen_; }

  /// Follows the keys in `help`, and t, which tries a transition.
  void press(char key);

  static constexpr const char* help =
      "up, down: choose   m: mute   s: solo   left, right: move   enter: send";

 private:
  void choose(int step);
  // Each does nothing to a row of another kind.
  void toggle(std::string_view key, bool Control::*flag);
  /// By tenths of its range.
  void move_parameter(int tenths);
  /// Sends a signal, calls for a section, or tries a transition.
  void send();
  /// Tries the chosen one, or the one that leads to the chosen section from the present one.
  void try_transition();

  Control* chosen_if(Control::Kind kind);
  void add_transition(const scenario::Scenario& scenario, const composer::Transition& transition);
  void add_strip(const std::string& name, bool is_muted, bool is_soloed);
  void post(const std::string& key, bool value);

  Post post_;
  std::vector<Control> rows_;
  std::size_t chosen_ = 0;
  std::map<std::string, bool> keyed_;
  std::map<std::string, double> heard_;
};

}  // namespace crosstown::tools
