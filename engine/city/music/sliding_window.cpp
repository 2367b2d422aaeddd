// Harmony as a window that slides along authored notes, a step for each edit of the network.
#include "city/music/city_music.hpp"
#include "composer/chart.hpp"

namespace crosstown::city {
namespace {

class SlidingWindow final : public composer::HarmonyPart {
 public:
  SlidingWindow(Performance& performance, bool opens)
      : HarmonyPart(performance, metro_source),
        rng_(performance_.piece.seed, "metro"),
        shift_(rng_.pick(settings_.transpositions)) {
    begin_week();
    moved_at_ = performance_.clock.opened_at();
    if (is_in_charge()) performance_.voices.announce_harmony(take_window(opens ? "start" : "scenario"));
    performance_.clock.every_bar([this] { begin_bar(); }, Phase::harmony);
  }

  void on_event(const events::Event& event) override {
    const auto edited = [&] { is_edited_ = true; };
    match(
        event.what, [&](const events::Road&) { edited(); }, [&](const events::Upgrade&) { edited(); },
        [&](const events::Connection&) { edited(); },
        [&](const events::Removal& removal) { is_edited_ |= !removal.gone; },
        [&](const events::Destination&) { has_new_stop_ = true; },
        [&](const events::Expansion&) { has_new_stop_ = true; },
        [&](const events::Screen& screen) {
          show(screen.name == events::ScreenName::week_end ? week().week_end : std::nullopt);
        },
        [&](const events::End& end) {
          if (end.reason == events::Ending::game_over && week().game_over) show(week().game_over);
        });
    is_new_week_ |= city_.view().is_new_week();
  }

  void keep(State& state) override {
    HarmonyPart::keep(state);
    state("rng shift week position bass_position moved_at", rng_, shift_, week_, position_, bass_position_,
          moved_at_);
    state("is_edited has_new_stop is_new_week is_showing_chord", is_edited_, has_new_stop_, is_new_week_,
          is_showing_chord_);
  }

 private:
  void take_over() override { move("section"); }
  const MetroWeek& week() const { return in_turn(settings_.weeks, week_); }

  void begin_week() {
    const auto number = static_cast<std::size_t>(city_.view().report().week);
    std::size_t index = settings_.order.empty() ? number : settings_.order[number % settings_.order.size()];
    if (settings_.shuffle) index = settings_.order.empty() ? rng_.next() : rng_.pick(settings_.order);
    week_ = index % settings_.weeks.size();
    position_ = bass_position_ = 0;
  }

  void begin_bar() {
    if (is_showing_chord_ || !is_in_charge()) return;
    const BeatTicks held = performance_.clock.now() - moved_at_;
    const bool is_overdue = performance_.clock.time(held) >= performance_.settings().longest_chord;
    if (std::exchange(is_new_week_, false)) {
      begin_week();
      move("week");
    } else if ((is_edited_ && held >= settings_.rest) || is_overdue) {
      ++position_;
      ++bass_position_;
      move(std::exchange(is_edited_, false) ? "edit" : "overdue");
    } else if (has_new_stop_ && !settings_.pedal_bass && week().bass.size() > 1 && held > BeatTicks{}) {
      ++bass_position_;
      performance_.publish(take_window("destination"));
    }
    has_new_stop_ = false;
  }

  void move(score::HarmonyCause cause) {
    moved_at_ = performance_.clock.now();
    performance_.publish(take_window(cause));
  }

  // Lines that share a sequence take its notes one after another.
  score::HarmonyChange take_window(score::HarmonyCause cause) {
    const auto& rows = week().sequences.rows;
    std::vector<std::size_t> taken(rows.size());
    theory::Window window;
    for (const int assignment : settings_.assignments) {
      const std::size_t row = assignment % rows.size();
      window.push_back(rows[row][(position_ + taken[row]++) % rows[row].size()].pitch + shift_);
    }
    const auto& bass = week().bass;
    const theory::PitchClass root = bass.empty() ? theory::PitchClass(std::ranges::min(window))
                                                 : bass[bass_position_ % bass.size()] + shift_;
    return performance_.harmony.take(cause, root, window);
  }

  // A screen's chord is the harmony for as long as the screen is up, so that all else keeps in tune with it.
  void show(const std::optional<WrittenChord>& chord) {
    if (!std::exchange(is_showing_chord_, chord.has_value()) && !chord) return;
    performance_.clock.at(performance_.clock.now(), take_chord_(chord), Phase::harmony);
  }

  void take_chord(const std::optional<WrittenChord>& chord) {
    if (!is_in_charge()) return;
    if (!chord) return performance_.publish(take_window("screen"));
    const theory::Window tones = mapped(chord->tones, [&](WrittenPitch tone) { return tone.pitch + shift_; });
    performance_.publish(performance_.harmony.take("screen", chord->bass + shift_, tones));
  }

  const CityMusic& city_ = CityMusic::in(performance_.piece.extensions);
  const MetroSettings& settings_ = city_.keys().metro;
  Rng rng_;
  theory::Semitones shift_;
  std::size_t week_ = 0;
  std::size_t position_ = 0;
  std::size_t bass_position_ = 0;
  BeatTicks moved_at_;
  bool is_edited_ = false;
  bool has_new_stop_ = false;
  bool is_new_week_ = false;
  bool is_showing_chord_ = false;
  Action<std::optional<WrittenChord>> take_chord_{performance_.clock, "take chord", this,
                                                  &SlidingWindow::take_chord};
};

}  // namespace

std::unique_ptr<Part> make_sliding_window(Performance& performance, bool opens) {
  return std::make_unique<SlidingWindow>(performance, opens);
}

}  // namespace crosstown::city
