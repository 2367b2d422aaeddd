// How a module outside the engine joins the music, as the city's does. One that only adds generators, events,
// sounds or effects needs none of this. docs/programming/extending.md lists what can be added.
#pragma once

#include <optional>
#include <string>

#include "composer/part.hpp"
#include "core/node.hpp"

namespace crosstown::composer {

class Performance;
struct Composition;
struct Handover;

/// What an extension knows of one piece. It lasts through each change of scenario.
class ExtensionState {
 public:
  virtual ~ExtensionState() = default;

  /// As a scenario begins, to add its parts. They come before the layers'.
  virtual void join(Performance& performance, const Handover* handover) = 0;
  /// Before any part is told.
  virtual void on_event(const events::Event& event) = 0;

  /// May rename the signals that the event raises, or add to them.
  virtual void name_signals(const events::Event& event, std::vector<std::string_view>& names) const = 0;
  /// Adds the hooks of a script that the event calls for.
  virtual void name_hooks(const events::Event& event, std::vector<std::string_view>& names) const = 0;
  /// May change what the settings ask of the whole mix.
  virtual void adjust(score::Effects& effects) const = 0;
  virtual void add_to(score::Summary& summary) const = 0;
  /// For a save. It is loaded before the scenario begins, and again after.
  virtual void keep(State& state) = 0;
};

using ExtensionStates = Several<ExtensionState>;

class Extension {
 public:
  virtual ~Extension() = default;

  /// What saves know it by.
  virtual std::string_view name() const = 0;
  /// The keys that lie under a scenario's own. Its `layers` are built in, and each has a `generator`.
  virtual Node base_for(const Node& scenario) const = 0;
  /// After the scenario's keys have been read. It may throw an Error.
  virtual void finish(Composition& composition, const Node& scenario) const = 0;
  /// The keys of a scenario, if this JSON file is in a format of the extension's own.
  virtual std::optional<Node> convert(const Node& json, const Warn& warn) const = 0;
  virtual std::unique_ptr<ExtensionState> begin(const Composition& opening) const = 0;
};

struct BuiltInLayer {
  std::string name;
  /// Its usual generator, which is a second name for it.
  std::string alias;
};

const std::vector<const Extension*>& extensions();
const std::vector<BuiltInLayer>& built_in_layers();
/// Before any scenario is loaded. It must last as long as the program.
void add_extension(const Extension& extension);

}  // namespace crosstown::composer
