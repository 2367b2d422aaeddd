// The keys and parameters of a scenario as it plays. Parts read them where they lie, so a change takes effect
// at their next note.
#pragma once

#include "composer/composition.hpp"
#include "composer/extension.hpp"

namespace crosstown::composer {

class LiveSettings {
 public:
  /// A save holds these in place of the keys themselves, so that a patch to the others is heard.
  struct Change {
    Node keys;
    /// It came since the section began, and so lies over that too.
    bool is_over_section = true;

    void keep(State& state) { state("keys is_over_section", keys, is_over_section); }
  };

  static constexpr Micros usual_fade = seconds(0.05);
  static constexpr BeatTicks parameter_step = one_beat / 8;

  /// It opens in the section of this name, or else the first, and tells `parts` of each change.
  LiveSettings(const Composition& composition, std::string_view section, Clock& clock,
               const Several<Part>& parts, const ExtensionStates& states);

  const Composition& composition() const { return composition_; }
  /// The scenario's keys, with all that has been set since.
  const Arrangement& own() const { return own_; }
  /// The same under the section that is playing.
  const Arrangement& now() const { return now_; }
  score::MixSettings mix() const { return now_.mix_in_force(scope_, parameters_); }
  const ParameterValues& parameters() const { return parameters_; }
  const std::vector<Change>& changes() const { return changes_; }
  /// For reading more keys.
  const ScoreScope& scope() const { return scope_; }

  /// Throws an Error if `set` would refuse these keys.
  void check(const Node& keys) const;
  /// Changes keys for the rest of the piece, except where a later section has its own.
  void set(const Node& keys, Micros fade = usual_fade);

  /// Before any part is made: the parameters stand at these values, or else where their sources do.
  void open_with(const std::map<std::string, double>& values);
  void set_parameter(std::size_t index, double value);
  /// Brings the parameters up to date, and the numbers that follow them.
  void follow_parameters();

  /// The keys that would be in force, if the section began now.
  Arrangement arrangement_in(const Section& section) const { return arrangement_in(section, scope_); }
  Arrangement arrangement_in(const Section& section, const ScoreScope& scope) const;
  /// The one whose keys are in force. It is empty if there are none.
  const std::string& section() const { return section_; }
  void take_section(const Section& section, const Arrangement& keys, Micros fade);
  /// For one that has played on into the section under a fade.
  void take_layer(const LayerSettings& keys);
  /// The same as a save is loaded, when the parts know of it already.
  void put_layer(const LayerSettings& keys) { now_.music.layers.begin()[keys.row->index] = keys; }
  void tell_parts(score::MixMove move);

  void keep(State& state);

 private:
  void remember(const Node& keys);
  void take_changes(State& state);

  const Composition& composition_;
  Clock& clock_;
  const Several<Part>& parts_;
  const ExtensionStates& states_;
  ParameterValues parameters_{composition_.parameters};
  const ScoreScope scope_ = composition_.scope(parameters_, true);
  Arrangement own_;
  /// It is copied over and never moved into, since the parts refer to its keys where they lie.
  Arrangement now_;
  std::string section_;
  std::vector<Change> changes_;
};

}  // namespace crosstown::composer
