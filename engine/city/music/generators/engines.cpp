// A loop for each of the moving cars nearest the camera, and a wash for the rest. A car may hum in place of
// its engine.
#include <cmath>

#include "city/music/city_music.hpp"
#include "city/music/sounds/list.hpp"

namespace crosstown::city {
namespace {

enum class Hum { off, equal, just };
constexpr auto names_of(Hum /*unused*/) { return name_array("off", "equal", "just"); }

struct EngineSettings {
  bool enabled = true;
  std::vector<Sound> sounds{&sounds::small_engine, &sounds::big_engine, &sounds::electric_engine};
  int voices = 16;
  bool wash = true;
  Sound wash_sound = &sounds::road_wash;
  Hum hum = Hum::off;

  void keys(auto& key) {
    key("enabled", enabled, "Whether moving cars are heard.");
    key("sounds", sounds, "Each car draws one of these sounds.");
    key("voices", voices, "How many of the moving cars nearest the camera get a loop of their own.",
        Range{0, 2048, "voices"});
    key("wash", wash, "Whether the other cars merge into a distant highway.");
    key("wash_sound", wash_sound, "The sound of that highway.");
    key("hum", hum, "Whether each car hums a chord tone in place of its engine, and in which intonation.");
  }
};

constexpr Micros engine_glance = seconds(0.2);

/// The cars that have no voice of their own, merged into the sound of a distant highway on one side.
struct Wash {
  double pan;
  double cars = 0;
  double gain = 0;
  score::NoteId note;

  void keep(State& state) { state("gain note", gain, note); }
};

class Engines final : public CityGenerator<EngineSettings> {
 public:
  explicit Engines(const LayerContext& context) : CityGenerator(context) {
    clock_.repeat([this](BeatTicks from) { return round_up(from, clock_.ticks(engine_glance)); },
                  [this] { glance(); });
  }

  void on_chord() override {
    for (std::size_t index = 0; index < motors_.size(); ++index) {
      Motor& motor = motors_[index];
      if (!motor.pitch ||
          (voices_.is_held(motor.note) && motor.pitch == chord_tone_of(view_.cars()[index].latest)))
        continue;
      voices_.release(motor.note, score::ReleaseReason::harmony, seconds(0.25));
      start(index);
    }
  }

  void keep(State& state) override { state("left right motors level", left_, right_, motors_, level_); }

 private:
  struct Motor {
    score::NoteId note;
    /// Empty unless it hums.
    std::optional<theory::Pitch> pitch;

    void keep(State& state) { state("note pitch", note, pitch); }
  };

  /// How far a car is, and its place in the city view.
  using Candidate = std::pair<double, std::size_t>;

  void glance() {
    const std::vector<CarView>& cars = view_.cars();
    motors_.resize(cars.size());
    std::vector<Candidate> moving = moving_cars();
    const auto voices = std::min<std::ptrdiff_t>(settings_.voices, std::ssize(moving));
    std::ranges::nth_element(moving, moving.begin() + voices);
    std::vector<bool> is_voiced(cars.size());
    std::vector<bool> is_moving(cars.size());
    for (std::ptrdiff_t rank = 0; rank < std::ssize(moving); ++rank) {
      is_moving[moving[rank].second] = true;
      is_voiced[moving[rank].second] = rank < voices;
    }
    level_ = (settings_.hum == Hum::off ? 0.09 : 0.55) / std::sqrt(static_cast<double>(voices) + 10);
    for (std::size_t index = 0; index < cars.size(); ++index) {
      if (is_voiced[index]) run(index);
      if (!is_voiced[index]) stop(motors_[index]);
      if (is_moving[index] && !is_voiced[index] && settings_.wash)
        add_to_wash(view_.viewpoint().place(cars[index].latest.at));
    }
    play_wash(left_);
    play_wash(right_);
  }

  void add_to_wash(Placement placement) {
    const double power = placement.gain * placement.gain;
    left_.cars += power * (1 - placement.pan) / 2;
    right_.cars += power * (1 + placement.pan) / 2;
  }

  // Noise adds by power, but the level bends toward a ceiling so that no city drowns its music.
  // The sides run at different speeds, so that their loops never line up.
  void play_wash(Wash& side) {
    constexpr double loudest = 0.075;
    constexpr double cars_at_half_power = 50;
    const double cars = std::exchange(side.cars, 0);
    side.gain = maths::blend(side.gain, loudest * std::sqrt(cars / (cars + cars_at_half_power)), 0.15);
    const double cents = 120 * side.pan;
    const bool is_audible = side.gain > 0.0005;
    if (voices_.is_held(side.note)) {
      if (!is_audible) return voices_.release(side.note, score::ReleaseReason::stopped, one_second);
      return voices_.ramp({side.note, clock_.frames(engine_glance), cents, side.gain, side.pan});
    }
    if (!is_audible) return;
    side.note = voices_.play({.layer = layer_,
                              .sound = settings_.wash_sound,
                              .cents = cents,
                              .gain = side.gain,
                              .pan = side.pan,
                              .reverse = side.pan > 0,
                              .fade_in = clock_.frames(one_second)});
  }

  // A car keeps its voice through a short stop, and until another is clearly nearer.
  std::vector<Candidate> moving_cars() const {
    std::vector<Candidate> moving;
    if (!settings_.enabled || !view_.is_running()) return moving;
    const Micros now = clock_.time();
    for (std::size_t index = 0; index < motors_.size(); ++index) {
      const CarView& car = view_.cars()[index];
      const bool has_voice = static_cast<bool>(motors_[index].note);
      const bool is_idling = has_voice && view_.time_in_state(car, now) < one_second * 2;
      if (car.latest.state == events::CarState::parked || (is_stopped(car.latest.state) && !is_idling))
        continue;
      moving.emplace_back(view_.viewpoint().remoteness(car.latest.at) * (has_voice ? 0.4 : 1), index);
    }
    return moving;
  }

  void stop(Motor& motor) {
    if (motor.note)
      voices_.release(std::exchange(motor, {}).note, score::ReleaseReason::stopped, seconds(0.6));
  }

  void run(std::size_t index) {
    if (!voices_.is_held(motors_[index].note)) return start(index);
    voices_.ramp(controls_of(index));
  }

  score::Ramp controls_of(std::size_t index) const {
    constexpr double usual_speed = 2;
    const Motor& motor = motors_[index];
    const events::Car& car = view_.cars()[index].latest;
    const double pace = std::clamp(ratio(car.per_second, events::one_tile) / usual_speed, 0.0, 2.0);
    const Placement placement = view_.viewpoint().place(car.at);
    const double own_cents = car.id.value % 23 * 20 - 220;
    score::Ramp ramp{motor.note, clock_.frames(engine_glance * 2), own_cents + 450 * (pace - 1),
                     level_ * placement.gain * maths::blend(0.4, 1, std::min(pace, 1.0)), placement.pan};
    if (!motor.pitch) return ramp;
    ramp.cents = settings_.hum == Hum::just ? theory::just_cents(*motor.pitch, harmony_.scale().root()) : 0;
    ramp.gain *= register_gain(*motor.pitch);
    return ramp;
  }

  theory::Pitch chord_tone_of(const events::Car& car) const {
    return harmony_.rung_of(car.group, car.id.value % 5 - 3);
  }

  // A hum that has to move glides from where it was.
  void start(std::size_t index) {
    const events::Car& car = view_.cars()[index].latest;
    Motor& motor = motors_[index];
    const auto before = std::exchange(
        motor.pitch, settings_.hum == Hum::off ? std::nullopt : std::optional(chord_tone_of(car)));
    Rng build(seed_, "engine", car.id.value);
    const score::Ramp controls = controls_of(index);
    score::Note note{.layer = layer_,
                     .sound = motor.pitch ? &sounds::hum : build.pick(settings_.sounds),
                     .pitch = motor.pitch,
                     .cents = controls.cents,
                     .gain = controls.gain,
                     .pan = controls.pan,
                     .reverse = car.id.value % 2 == 1};
    note.fade_in = clock_.frames(seconds(before ? 0.25 : 0.6));
    note.skip = seconds(build.uniform(0, 2));
    note.tremolo = {motor.pitch ? build.uniform(0.15, 0.9) : build.uniform(3, 9), motor.pitch ? 0.6 : 0.3};
    if (motor.pitch) note.vibrato = {build.uniform(0.1, 0.5), 2};
    if (motor.pitch && before)
      note.portamento = {100.0 * (*before - *motor.pitch), clock_.frames(seconds(0.3))};
    note.group = view_.voice_of(car.group);
    motor.note = voices_.play(note);
  }

  Wash left_{-0.75};
  Wash right_{0.75};
  /// In step with the city view's cars.
  std::vector<Motor> motors_;
  double level_ = 0;
};

}  // namespace

LayerSettings generators::engines() {
  return LayerSettings::of<Engines>(
      "Sounds the moving cars, with a loop for each of those nearest the camera.",
      {.generator = "engines",
       .voices = {.priority = 0, .crowding = score::Crowding::self_limited, .rise_cents = 700, .racks = 8},
       .midi = score::MidiUse::none,
       .bearing = {.is_rhythm = false, .is_counted = false},
       .look = {.colour = "#a9b0b7", .reason = "the sound of traffic, with {cars} cars on the road"}});
}

}  // namespace crosstown::city
