// The scenarios of one piece: the one that opens it, and each that it changes to. Every version that is
// loaded is kept, since its notes may be ringing. Any thread may call.
#pragma once

#include "core/assets.hpp"
#include "scenario/scenario.hpp"

#include <deque>
#include <map>
#include <mutex>

namespace crosstown::runtime {

class ScenarioCache {
 public:
  /// `opening` must outlive it.
  ScenarioCache(const scenario::Scenario& opening, Warn warn) : opening_(opening), warn_(std::move(warn)) {}

  const scenario::Scenario& opening() const { return opening_; }

  // For these, `name` is a built-in, or a path from the opening scenario. Any fault that can show early is an
  // Error.

  /// The version that was last loaded, if there is one.
  const scenario::Scenario& find(const std::string& name);
  /// Loads it again if any of its files has changed.
  const scenario::Scenario& find_as_it_is_now(const std::string& name);
  /// The same ahead of time, so that the next such call need not ask a game's reader for anything.
  void prepare(const std::string& name);

  /// For one that was loaded some other way.
  const scenario::Scenario& add(const std::string& name, scenario::Scenario scenario);
  /// From now on, a call for the origin of `version` gets that, until the origin's files change.
  void prefer(const scenario::Scenario& version);
  /// The opening one first.
  std::vector<const scenario::Scenario*> all() const;

  /// Gets each later scenario as it is loaded, on the thread that asked for it.
  std::function<void(const scenario::Scenario&)> on_load = [](const scenario::Scenario& /*loaded*/) {};

 private:
  struct Entry {
    const scenario::Scenario* scenario = nullptr;
    /// With a record of its files. Empty for one that was not loaded here.
    std::optional<Assets> read_from;
    bool is_prepared = false;
  };

  const scenario::Scenario& load(const std::string& name);
  const scenario::Scenario& keep(scenario::Scenario scenario);

  const scenario::Scenario& opening_;
  Warn warn_;
  mutable std::mutex mutex_;
  /// Even one whose sounds have failed to load, since the sampler knows them by address.
  std::deque<scenario::Scenario> kept_;
  std::map<std::filesystem::path, Entry> later_;
  /// Kept only to refuse the scenario that would be past the limit of layers.
  score::Layers layers_ = opening_.mix.layers();
};

/// Loads the scenario that a `scenario` event names. One with the opening one's file name is a version of it,
/// and takes the same assignments.
scenario::Scenario load_later(const Assets& assets, const std::string& name,
                              const scenario::Scenario& opening, const Warn& warn);

}  // namespace crosstown::runtime
