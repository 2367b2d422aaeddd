// What the night, the camera and the screens do to the whole of the music.
#include "city/music/city_music.hpp"
#include "composer/tracks.hpp"

namespace crosstown::city {

namespace {

class Moods final : public Part {
 public:
  explicit Moods(Performance& performance) : performance_(performance) {
    performance.clock.every_pulse([this] { follow_night(); }, Phase::harmony);
  }

  void on_event(const events::Event& event) override {
    const auto refresh = [this] { performance_.parts.find<composer::MasterTrack>()->refresh(); };
    match(
        event.what, [&](const events::Camera& camera) { hear_camera(camera); },
        [&](const events::Felling&) { bend(-0.4, seconds(0.5)); },
        [&](const events::Speed& speed) {
          bend(speed.speed == events::GameSpeed::paused ? -1 : 0.5, seconds(0.9));
        },
        [&](const events::Screen& screen) {
          if (screen.name == events::ScreenName::menu) bend(-0.8, seconds(0.8));
          refresh();
        },
        [&](const events::Edit&) { refresh(); }, [&](const events::Night&) { refresh(); });
  }

  void keep(State& state) override { state("width steady_from", width_, steady_from_); }

 private:
  /// Lifts the music on the beat after night falls, and sets it down again by day.
  void follow_night() {
    const bool lifted = view_.report().night && keys_.night_lift && !performance_.harmony.chord() &&
                        performance_.settings().named_scale() == nullptr;
    if (lifted == performance_.voices.is_lifted()) return;
    performance_.voices.set_lifted(lifted);
    performance_.publish(performance_.harmony.report("night", score::Outcome::transposed));
  }

  // As with a passing car, coming closer raises the pitch.
  void hear_camera(const events::Camera& camera) {
    if (camera.move == events::CameraMove::zoom) bend(camera.width < width_ ? 0.5 : -0.5, seconds(0.7));
    width_ = camera.width;
  }

  /// `depth` is a share of the city's bend; negative sags.
  void bend(double depth, Micros length) {
    if (keys_.bend == 0 || performance_.clock.time() < steady_from_) return;
    steady_from_ = performance_.clock.time() + length;
    performance_.voices.announce(score::Bend{depth * keys_.bend, performance_.clock.frames(length)});
  }

  Performance& performance_;
  const View& view_ = CityMusic::in(performance_.piece.extensions).view();
  const EffectKeys& keys_ = EffectKeys::in(performance_.settings());
  events::MilliTiles width_ = view_.viewpoint().width();
  Micros steady_from_;
};

}  // namespace

std::unique_ptr<Part> make_moods(Performance& performance) { return std::make_unique<Moods>(performance); }

}  // namespace crosstown::city
