// The scenarios of one piece: the one that opens it, and each that it changes to. A later one is held while
// it is prepared, while a call for it waits, and while the runtime plays it. Any thread may call.
#pragma once

#include "core/assets.hpp"
#include "scenario/scenario.hpp"
#include "synth/sampler.hpp"

#include <deque>
#include <map>
#include <mutex>

namespace crosstown::runtime {

using SharedScenario = std::shared_ptr<const scenario::Scenario>;

/// A scenario that is ready to play.
struct Loaded {
  SharedScenario scenario;
  /// Empty if there is no audio.
  std::optional<synth::Sampler> sampler;
};

class ScenarioCache {
 public:
  struct Taken {
    std::shared_ptr<const Loaded> loaded;
    /// They go on from its last time, so that no note depends on whether it has been freed since.
    std::shared_ptr<synth::RoundRobins> robins;
  };

  /// `opening` must outlive it.
  ScenarioCache(const scenario::Scenario& opening, Warn warn) : opening_(opening), warn_(std::move(warn)) {}

  const scenario::Scenario& opening() const { return opening_; }

  // For these, `name` is a built-in, or a path from the opening scenario. Any fault that can show early is an
  // Error.

  /// For a call that the runtime is going to `take`. It is the version that was last loaded, if that is still
  /// held. It lasts until this call and a later one have been taken.
  const scenario::Scenario& find(const std::string& name);
  /// The same, but it is loaded again if any of its files has changed.
  const scenario::Scenario& find_as_it_is_now(const std::string& name);
  /// As a call is heard. It is loaded now if nobody has found it.
  Taken take(const std::string& name);
  /// Loads it ahead of time, so that the next call need not ask a game's reader for anything, and holds it
  /// until it is unloaded.
  void prepare(const std::string& name);
  /// Undoes that. One that is playing goes once it has been left, and an edit is kept without its samples.
  void unload(const std::string& name);

  /// For one that was loaded some other way. It lasts, and can be called for, at least until the next.
  const scenario::Scenario& add(const std::string& name, scenario::Scenario scenario);
  /// Of the last that was added. From now on, a call for its origin gets it, until the origin's files change.
  void prefer(const scenario::Scenario& version);
  /// Makes one that it has given last longer.
  SharedScenario share(const scenario::Scenario& scenario) const;
  /// The opening one, and then an outline of each that has ever been loaded. That has only its name, what it
  /// would take to load it again, and the names of its layers and sounds.
  std::vector<const scenario::Scenario*> all() const;

  /// Gets each later scenario as it is loaded, on the thread that asked for it, and gives its sampler.
  std::function<std::optional<synth::Sampler>(const scenario::Scenario&)> on_load =
      [](const scenario::Scenario& /*loaded*/) { return std::nullopt; };

 private:
  using SharedLoaded = std::shared_ptr<const Loaded>;

  struct Call {
    std::int64_t number = 0;
    SharedScenario found;
  };

  struct Entry {
    std::weak_ptr<const Loaded> loaded;
    /// The same, while it is wanted.
    SharedLoaded held;
    /// One that no file holds.
    SharedScenario edit;
    std::filesystem::path origin;
    /// With a record of its files, but none of them. Empty for one that was added.
    std::optional<Assets> read_from;
    std::deque<Call> calls;
    bool is_prepared = false;
    /// It has been prepared since the last call.
    bool is_fresh = false;
    std::shared_ptr<synth::RoundRobins> robins = std::make_shared<synth::RoundRobins>();

    /// Returns what it held before, to be freed outside the lock.
    SharedLoaded hold_if_wanted() {
      return std::exchange(held, is_prepared || !calls.empty() ? loaded.lock() : nullptr);
    }
  };

  struct Outline {
    std::string names;
    /// The one before stays, since another thread may be looking through it.
    std::unique_ptr<const scenario::Scenario> now, before;
  };

  enum class Files { as_they_were, as_they_are_unless_fresh, as_they_are };

  SharedLoaded get(const std::string& name, Files files);
  SharedLoaded make_ready(SharedScenario scenario);
  void admit(const scenario::Scenario& scenario);
  const scenario::Scenario& call_for(const std::string& name, Files files);
  /// Under the lock.
  Entry& entry_of(const std::string& name, const SharedLoaded& loaded);

  const scenario::Scenario& opening_;
  Warn warn_;
  mutable std::mutex mutex_;
  std::map<std::filesystem::path, Entry> later_;
  /// By origin.
  std::map<std::filesystem::path, Outline> outlines_;
  std::int64_t calls_made_ = 0;
  /// Of the calls that have been taken, the last that was made.
  Call latest_;
  /// The last that was added, and its samples until it is called for or preferred.
  SharedScenario added_;
  SharedLoaded just_added_;
  std::vector<std::weak_ptr<const scenario::Scenario>> given_;
  /// Kept only to refuse the scenario that would be past the limit of layers.
  score::Layers layers_ = opening_.mix.layers();
};

/// Loads the scenario that a `scenario` event names. One with the opening one's file name is a version of it,
/// and takes the same assignments.
scenario::Scenario load_later(const Assets& assets, const std::string& name,
                              const scenario::Scenario& opening, const Warn& warn);

}  // namespace crosstown::runtime
