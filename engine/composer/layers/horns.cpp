// Drivers who are kept waiting honk: on the grid, on a tone of the scale, and a little out of tune.
#include "composer/layers/layers.hpp"
#include "core/maths.hpp"

namespace crosstown::composer {
namespace {

using events::CarState;
using score::HornReason;

constexpr Micros longest_fair_light = seconds(8);

struct Driver {
  Driver(Seed seed, CarId car, Share usual_generosity) : rng(seed, "driver", car.value) {
    const Share spread = std::min(usual_generosity, whole_share - usual_generosity);
    generosity = rng.between(usual_generosity - spread, usual_generosity + spread);
    pitch = rng.between(60, 72);
    cents = rng.uniform(10, 30);
    if (rng.chance(percent(50))) cents = -cents;
  }

  Rng rng;
  Share generosity;
  theory::Pitch pitch = 0;
  double cents = 0;
  Micros quiet_until;
  Micros next_roll;
};

class Horns final : public Part {
 public:
  explicit Horns(Stage& stage) : stage_(stage), settings_(stage.settings.horns), rng_(stage.seed, "horns") {
    stage.agenda.every(settings_.grid, [this] { listen(); });
  }

 private:
  // Of the drivers who want to honk, the one who has waited longest does.
  void listen() {
    if (stage_.agenda.now() < quiet_until_) return;
    const std::vector<CarView>& cars = stage_.city.cars();
    while (drivers_.size() < cars.size()) {
      drivers_.emplace_back(stage_.seed, cars[drivers_.size()].latest.id, settings_.generosity);
    }
    const Micros now = stage_.time();
    std::optional<std::pair<std::size_t, HornReason>> chosen;
    for (std::size_t index = 0; index < cars.size(); ++index) {
      const auto reason = reason_to_honk(cars[index], drivers_[index], now);
      if (reason && (!chosen || cars[index].since < cars[chosen->first].since)) chosen = {index, *reason};
    }
    if (chosen) honk(cars[chosen->first], drivers_[chosen->first], chosen->second);
  }

  std::optional<HornReason> reason_to_honk(const CarView& car, Driver& driver, Micros now) const {
    constexpr Micros between_rolls = seconds(3);
    const CarState state = car.latest.state;
    const Micros waited = now - car.since;
    if (now < driver.quiet_until) return std::nullopt;
    if (state == CarState::at_light && waited > longest_fair_light) return HornReason::light;
    if (waited < settings_.patience) return std::nullopt;
    if (state == CarState::held) return HornReason::tailgating;
    const bool is_content =
        state == CarState::parked || state == CarState::full_speed || state == CarState::nearly_there;
    if (is_content || now < driver.next_roll) return std::nullopt;
    driver.next_roll = now + between_rolls;
    return driver.rng.chance(driver.generosity) ? std::nullopt : std::optional(HornReason::impatient);
  }

  void honk(const CarView& car, Driver& driver, HornReason reason) {
    const double held_seconds =
        reason == HornReason::light ? driver.rng.uniform(0.35, 0.6) : driver.rng.uniform(0.1, 0.28);
    score::Note note{.layer = score::Layer::horn,
                     .sound = score::Sound::car_horn,
                     .length = stage_.frames(seconds(held_seconds)),
                     .pitch = stage_.harmony.climb(driver.pitch, 1),
                     .cents = driver.cents};
    note.gain = driver.rng.uniform(0.28, 0.4);
    note.pan = 0.8 * stage_.city.across(car.latest.at);
    note.fade_in = stage_.frames(seconds(0.012));
    note.fade_out = stage_.frames(seconds(0.07));
    note.portamento = {-40,
                       stage_.frames(seconds(0.04))};  // A reed starts flat until the air is up to pressure.
    note.grid = settings_.grid;
    note.cause = stage_.cause(car.line, car.since);
    note.honk = {car.latest.id, reason};
    stage_.performer.play(note);
    driver.quiet_until = stage_.time() + settings_.driver_rest;
    quiet_until_ = stage_.agenda.now() + rng_.between(settings_.rest / 6, settings_.rest * 11 / 6);
  }

  Stage& stage_;
  const HornSettings& settings_;
  Rng rng_;
  /// In step with the city view's cars.
  std::vector<Driver> drivers_;
  BeatTicks quiet_until_;
};

}  // namespace

std::unique_ptr<Part> make_horns(Stage& stage) { return std::make_unique<Horns>(stage); }

}  // namespace crosstown::composer
