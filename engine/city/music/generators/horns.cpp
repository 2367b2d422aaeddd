// Drivers who are kept waiting honk: on the grid, on a tone of the scale, and a little out of tune.
#include "city/music/city_music.hpp"
#include "city/music/sounds/list.hpp"

namespace crosstown::city {
namespace {

struct HornTune {
  Share chance;
  /// In C major.
  std::vector<WrittenPitch> notes{{55}, {60}, {64}};
  std::vector<BeatTicks> steps{beats(0.5)};

  void keys(auto& key) {
    key("chance", chance, "The chance that a honk is a tune.", any_share);
    key("notes", notes,
        "The tune, written in C major. It sounds in the major key that the scale belongs to.");
    key("steps", steps, "The time from each of its notes to the next, taken in turn.", Range{0.125, 8});
  }
};

struct HornSettings {
  bool enabled = true;
  std::vector<Sound> sounds{&sounds::car_horn, &sounds::car_horn, &sounds::van_horn, &sounds::truck_horn};
  Share generosity = percent(90);
  Micros patience = seconds(1.2);
  Micros light_patience = seconds(8);
  Micros driver_rest = seconds(15);
  BeatTicks rest = beats(3);
  BeatTicks grid = beats(0.5);
  HornTune tune;

  void keys(auto& key) {
    key("enabled", enabled, "Whether drivers honk.");
    key("sounds", sounds, "Each driver draws one of these sounds.");
    key("generosity", generosity, "The drivers' average chance of not honking.", any_share);
    key("patience", patience, "How long a driver waits before any honk.", Range{0, 600});
    key("light_patience", light_patience, "How long a driver waits at a light before a sure honk.",
        Range{0, 600});
    key("driver_rest", driver_rest, "The least time between one driver's honks.", Range{0, 600});
    key("rest", rest,
        "The usual rest between honks in a jam. It is up to five times as long when few want to honk.",
        Range{0, 256});
    key("grid", grid, "The grid that a honk waits for.", any_grid);
    key("tune", tune, "A tune that a driver may play in place of one honk.");
  }
};

using events::CarState;

struct Driver {
  Driver(Seed seed, events::CarId car, const HornSettings& settings)
      : id(car), rng(seed, "driver", car.value), sound(rng.pick(settings.sounds)) {
    const Share spread = std::min(settings.generosity, whole_share - settings.generosity);
    generosity = rng.between(settings.generosity - spread, settings.generosity + spread);
    pitch = rng.between(62, 72) - (sound == &sounds::truck_horn ? 10 : (sound == &sounds::van_horn ? 4 : 0));
    cents = rng.uniform(10, 30);
    if (rng.chance(percent(50))) cents = -cents;
  }

  events::CarId id;
  Rng rng;
  Sound sound;
  Share generosity;
  theory::Pitch pitch = 0;
  double cents = 0;
  Micros quiet_until;
  Micros next_roll;
};

struct Complaint {
  /// Of the city view's cars.
  std::size_t car;
  HornReason reason;
  Trigger trigger;

  void keep(State& state) { state("car reason trigger", car, reason, trigger); }
};

class Horns final : public CityGenerator<HornSettings> {
 public:
  explicit Horns(const LayerContext& context) : CityGenerator(context), rng_(seed_, "horns") {
    every(settings_.grid, listen_);
  }

  void keep(State& state) override {
    state("rng quiet_until", rng_, quiet_until_);
    state.field("drivers", [this](State& all) {
      drivers_.resize(all.keep_size(drivers_.size()), Driver(seed_, {0}, settings_));
      for (std::size_t index = 0; index < drivers_.size(); ++index)
        keep_driver(all.item(index), drivers_[index]);
    });
  }

 private:
  // A city has hundreds, so a save leaves out what the seed gives again, and times that have passed.
  void keep_driver(State state, Driver& driver) const {
    state.field("id", driver.id);
    const Driver fresh(seed_, driver.id, settings_);
    if (state.loads()) driver = fresh;
    if (state.loads() || std::tie(driver.sound, driver.generosity, driver.pitch, driver.cents) !=
                             std::tie(fresh.sound, fresh.generosity, fresh.pitch, fresh.cents))
      state.attempt([&] {
        state("generosity pitch cents sound", driver.generosity, driver.pitch, driver.cents, driver.sound);
      });
    if (state.loads() || driver.rng != fresh.rng) state.field("rng", driver.rng);
    if (state.loads() || driver.quiet_until > clock_.time()) state.field("quiet_until", driver.quiet_until);
    if (state.loads() || driver.next_roll > clock_.time()) state.field("next_roll", driver.next_roll);
  }

  // Of the drivers who want to honk, the one who has waited longest does. The rest that follows is longer
  // when few want to, so that a small queue murmurs and only a jam nags.
  void listen(BeatTicks grid) {
    if (!settings_.enabled || clock_.now() < quiet_until_ || !view_.is_running()) return;
    const std::vector<CarView>& cars = view_.cars();
    while (drivers_.size() < cars.size())
      drivers_.emplace_back(seed_, cars[drivers_.size()].latest.id, settings_);
    const Micros now = clock_.time();
    std::optional<Complaint> oldest;
    int complaints = 0;
    for (std::size_t index = 0; index < cars.size(); ++index) {
      if (drivers_[index].id != cars[index].latest.id)
        drivers_[index] = {seed_, cars[index].latest.id, settings_};
      const auto reason = reason_to_honk(cars[index], drivers_[index], now);
      if (!reason) continue;
      ++complaints;
      if (!oldest || std::pair(cars[index].since, *reason) < std::pair(oldest->trigger.time, oldest->reason))
        oldest = {index, *reason, {cars[index].line, cars[index].since}};
    }
    if (!oldest) return;
    drivers_[oldest->car].quiet_until = now + settings_.driver_rest;
    const BeatTicks length =
        rng_.chance(settings_.tune.chance) ? play_tune(*oldest, grid) : honk(*oldest, grid);
    city_.raise("honk", oldest->trigger);
    const BeatTicks rest = settings_.rest + settings_.rest * 4 / complaints;
    quiet_until_ = clock_.now() + length + rng_.between(rest / 4, rest * 7 / 4);
  }

  std::optional<HornReason> reason_to_honk(const CarView& car, Driver& driver, Micros now) const {
    constexpr Micros between_rolls = seconds(3);
    const CarState state = car.latest.state;
    const Micros waited = view_.time_in_state(car, now);
    if (now < driver.quiet_until) return std::nullopt;
    if (state == CarState::at_light && waited > settings_.light_patience) return HornReason::light;
    if (waited < settings_.patience) return std::nullopt;
    if (state == CarState::held) return HornReason::tailgating;
    const bool is_content =
        state == CarState::parked || state == CarState::full_speed || state == CarState::nearly_there;
    if (is_content || now < driver.next_roll) return std::nullopt;
    driver.next_roll = now + between_rolls;
    return driver.rng.chance(driver.generosity) ? std::nullopt : std::optional(HornReason::impatient);
  }

  /// Like `play_tune`, it returns how long the others must hold back.
  BeatTicks honk(const Complaint& complaint, BeatTicks grid) {
    Driver& driver = drivers_[complaint.car];
    const double held_seconds =
        complaint.reason == HornReason::light ? driver.rng.uniform(0.35, 0.6) : driver.rng.uniform(0.1, 0.28);
    sound(complaint, harmony_.climb(driver.pitch, 1), clock_.frames(seconds(held_seconds)), grid);
    return {};
  }

  // Each note finds its key as it sounds, so the tune follows a change of chord.
  BeatTicks play_tune(const Complaint& complaint, BeatTicks grid) {
    const HornTune& tune = settings_.tune;
    const BeatTicks tune_grid = theory::Rhythm(tune.steps, grid).grid();
    BeatTicks length;
    for (std::size_t index = 0; index < tune.notes.size(); ++index) {
      const BeatTicks step = in_turn(tune.steps, index);
      at(clock_.unswung_now() + length, length,
         play_tune_note_(complaint, tune.notes[index].pitch, step, tune_grid));
      length += step;
    }
    return length;
  }

  void play_tune_note(const Complaint& complaint, theory::Pitch written, BeatTicks step, BeatTicks grid) {
    const theory::Scale& scale = harmony_.scale();
    sound(complaint, scale.nearest(written + scale.parent_major().from(-3)),
          std::min(clock_.frames(step) * 6 / 10, clock_.frames(seconds(0.5))), grid);
  }

  void sound(const Complaint& complaint, theory::Pitch pitch, Frames length, BeatTicks grid) {
    Driver& driver = drivers_[complaint.car];
    const events::Car& car = view_.cars()[complaint.car].latest;
    score::Note note{
        .layer = layer_, .sound = driver.sound, .length = length, .pitch = pitch, .cents = driver.cents};
    note.gain = driver.rng.uniform(0.5, 0.62);
    note.fade_in = clock_.frames(seconds(0.012));
    note.fade_out = clock_.frames(seconds(0.07));
    note.portamento = {-40, clock_.frames(seconds(0.04))};  // A reed starts flat until the air is up.
    note.grid = grid;
    note.cause = clock_.cause(complaint.trigger);
    const auto honk = std::make_shared<Honk>();
    honk->car = car.id;
    honk->alias = view_.cars()[complaint.car].alias;
    honk->reason = complaint.reason;
    honk->patience = complaint.reason == HornReason::light ? settings_.light_patience : settings_.patience;
    note.annotation = honk;
    view_.place(note, car.at);
    voices_.play(note);
  }

  Rng rng_;
  /// In step with the city view's cars.
  std::vector<Driver> drivers_;
  BeatTicks quiet_until_;
  Action<> listen_{clock_, "listen", [this] { listen(settings_.grid); }};
  Action<Complaint, theory::Pitch, BeatTicks, BeatTicks> play_tune_note_{clock_, "tune", this,
                                                                         &Horns::play_tune_note};
};

}  // namespace

// Horns tell the player of trouble, so they give way last. Each is detuned, and nine MIDI channels are left
// for them.
LayerSettings generators::horns() {
  return LayerSettings::of<Horns>(
      "Honks for drivers who are kept waiting, on the grid and in the scale.",
      {.generator = "horns",
       .voices = {.priority = 9, .crowding = score::Crowding::refuse_new, .most_voices = 9},
       .reverb = percent(22),
       .echo = percent(35),
       .midi = score::MidiUse::exactly_tuned,
       .bearing = {.is_rhythm = false},
       .look = {.colour = "#d1342f"}});
}

}  // namespace crosstown::city
