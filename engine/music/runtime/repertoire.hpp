// The scenarios of one piece: the one that opens it, and each that it changes to. Each is loaded once and
// kept, since its notes may be ringing. Any thread may call.
#pragma once

#include "scenario/scenario.hpp"

#include <deque>
#include <map>
#include <mutex>

namespace crosstown::runtime {

class Repertoire {
 public:
  /// `opening` must outlive it.
  Repertoire(const scenario::Scenario& opening, Warn warn) : opening_(opening), warn_(std::move(warn)) {}

  const scenario::Scenario& opening() const { return opening_; }
  /// `name` is a built-in, or a path from the opening scenario. Any fault that can show early is an Error
  /// here.
  const scenario::Scenario& find(const std::string& name);
  /// For one that was loaded some other way.
  const scenario::Scenario& add(const std::string& name, scenario::Scenario scenario);
  /// The opening one first.
  std::vector<const scenario::Scenario*> all() const;

  /// Gets each later scenario as it is loaded, on the thread that asked for it.
  std::function<void(const scenario::Scenario&)> on_load = [](const scenario::Scenario& /*loaded*/) {};

 private:
  const scenario::Scenario& opening_;
  Warn warn_;
  mutable std::mutex mutex_;
  /// Even one whose sounds have failed to load, since the palette knows them by address.
  std::deque<scenario::Scenario> kept_;
  std::map<std::string, const scenario::Scenario*> later_;
  /// Kept only to refuse the scenario that would be past the limit of layers.
  score::MixSettings buses_ = opening_.mix;
};

/// Loads the scenario that a `scenario` event names. One with the opening one's file name is a version of it,
/// and takes the same assignments.
scenario::Scenario load_later(const std::string& name, const scenario::Scenario& opening, const Warn& warn);

}  // namespace crosstown::runtime
