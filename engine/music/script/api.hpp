// The objects that hooks are handed. Each member is declared once, with its help.
#pragma once

#include "composer/script.hpp"
#include "script/values.hpp"

namespace crosstown::script {

using composer::Performance;

inline constexpr Range any_length{1.0 / 16, 64};

/// Which stream `rng` draws from, and whether the music may be steered, depend on the hook that is running.
struct Context {
  /// Null until the script is attached.
  Performance* performance = nullptr;
  Rng* rng = nullptr;
  bool may_steer = false;
};

struct Api {
  /// It must then stay where it is.
  explicit Api(Sandbox& sandbox);

  /// Adds a method of `music` that changes it. `keys` are those of the table that it takes, if any.
  void steer(const std::string& signature, std::string_view help,
             const std::function<void(Performance&, const Call&)>& action,
             std::vector<Declaration> keys = {});
  template <class Keys>
  void steer(const std::string& name, std::string_view help, void (*action)(Performance&, const Keys&)) {
    const auto act = [action](Performance& performance, const Call& call) {
      action(performance, call.argument(1, Keys{}));
    };
    steer(name + "(keys?: Keys)", help, act, declarations_of(Keys{}));
  }
  /// Adds one that sets the key of this name under `music`.
  void add_setter(const std::string& name);

  Context context;
  Object city;
  Object music;
  Object rng;
  Object rhythm;
};

void define_music(Api& api);
/// Before any hook runs, for the calls that wait for their time.
void add_actions(Performance& performance);
/// An extension adds what defines its own members, before any scenario is loaded.
std::vector<void (*)(Api&)>& api_extensions();

struct TimedNote {
  composer::Landing at{composer::Landing::Kind::beat};
  BeatTicks after;
  std::optional<theory::WrittenPitch> note;
  bool reverse = false;

  /// The grid that its time lies on.
  BeatTicks grid(const composer::Clock& clock) const;
  void land(composer::Clock& clock, composer::Task task) const {
    clock.at(at.next(clock) + after, std::move(task));
  }

  void keys(auto& key) {
    key("at", at, composer::landing_help);
    key("after", after, "A further wait, past the grid.", Range{0, 64});
    key("note", note, "The pitch, which moves to the nearest in the scale.");
    key("reverse", reverse, "Whether it plays backwards.");
  }
};

}  // namespace crosstown::script
