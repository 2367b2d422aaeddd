// The music of a city, which joins the engine as any extension would.
#pragma once

#include "city/music/keys.hpp"
#include "city/music/view.hpp"
#include "city/settings/game_settings.hpp"
#include "composer/performance.hpp"

namespace crosstown::city {

using composer::Action, composer::any_grid, composer::ClosingChord, composer::in_turn, composer::LayerContext,
    composer::LayerSettings, composer::Part, composer::Performance, composer::Phase, composer::register_gain,
    composer::reverse, composer::there_and_back, composer::Trigger, composer::trigger_of;

/// Makes known its events, keys, layers, generators, sounds, parameters and hooks. Call it once.
void add_city_music();

inline const GameSettings& game_of(const composer::Composition& scenario) {
  return scenario.added.of<GameSettings>();
}

/// What the city's parts share.
class CityMusic final : public composer::ExtensionState {
 public:
  explicit CityMusic(const Town& town) : view_(town) {}
  static CityMusic& in(const composer::ExtensionStates& states) { return *states.find<CityMusic>(); }

  void join(Performance& performance, const composer::Handover* handover) override;
  void on_event(const events::Event& event) override;
  void name_signals(const events::Event& event, std::vector<std::string_view>& names) const override;
  void name_hooks(const events::Event& event, std::vector<std::string_view>& names) const override;
  void adjust(score::Effects& effects) const override;
  void add_to(score::Summary& summary) const override { summary.score = view_.report().score; }
  void keep(State& state) override {
    state("view rhythms rhythm_draws drive hours", view_, rhythms, rhythm_draws, drive, hours_);
    state("is_editing", is_editing_);
  }

  const View& view() const { return view_; }
  const MusicKeys& keys() const { return MusicKeys::in(performance_->settings()); }
  const score::Layer* layer(std::string_view name) const {
    return performance_->settings().layers.named(name).row.get();
  }
  /// The value of a setting at this point of the game.
  double now_on(Arc arc) const { return arc.at(view_.progress(keys().arc_weeks)); }
  /// Tells the score that something has happened in the music itself, such as a honk.
  void raise(std::string_view signal, Trigger trigger) const;
  std::vector<theory::Rhythm> playing_rhythms() const;

  /// Empty for a group until it has a destination.
  Table<GroupId, std::optional<theory::Rhythm>> rhythms;
  /// Counts the times that any have been drawn.
  int rhythm_draws = 0;
  /// How far the open requests have moved the music from pads (0) to pulses (1).
  double drive = 0;

 private:
  View view_;
  Performance* performance_ = nullptr;
  /// In this scenario.
  int hours_ = 0;
  bool is_editing_ = false;
};

template <class Keys>
class CityGenerator : public composer::Generator<Keys> {
 public:
  using composer::Generator<Keys>::Generator;

 protected:
  CityMusic& city_ = CityMusic::in(this->context_.extensions);
  const View& view_ = city_.view();
};

/// What a script may ask of the first layer that has the bass generator.
struct BassPlayer {
  virtual ~BassPlayer() = default;
  /// In place of its last. With no pitch, it is the root.
  virtual composer::Task note_for_script(std::optional<theory::WrittenPitch> pitch, bool is_reversed,
                                         BeatTicks grid) const = 0;
};

// Each is in the file of its name.
namespace generators {
LayerSettings pads(), pulses(), lines(), bass(), chords(), drums(), horns(), engines(), trains(), warnings(),
    ui();
}  // namespace generators
std::unique_ptr<Part> make_sliding_window(Performance& performance, bool opens);
std::unique_ptr<Part> make_moods(Performance& performance);
void add_script_api();

}  // namespace crosstown::city
