// A generator with an event of its own: each knock rings a tone of the chord, on the next beat.
#include "composer/generator.hpp"

namespace crosstown::composer {

struct Knock {
  static constexpr std::string_view type = "knock";
  static constexpr std::string_view help = "Someone is at the door.";

  int floor = 0;

  void fields(events::FieldVisitor& field) {
    field.required("floor", floor, "The higher the door, the higher the tone.", events::Bounds{0, 8});
  }
};

struct DoorbellKeys {
  bool enabled = true;
  Sound sound = &sounds::chime;

  void keys(auto& key) {
    key("enabled", enabled, "Whether it rings.");
    key("sound", sound, "The sound of the bell.");
  }
};

struct Doorbell final : Generator<DoorbellKeys> {
  using Generator::Generator;

  void on_event(const events::Event& event) override {
    const Knock* const knock = event.as<Knock>();
    if (knock == nullptr || !settings_.enabled) return;
    clock_.at(clock_.next_on(one_beat), ring_later(knock->floor, trigger_of(event)));
  }

  void ring(int floor, Trigger trigger) {
    voices_.play({.layer = layer_,
                  .sound = settings_.sound,
                  .length = clock_.frames(one_beat),
                  .pitch = harmony_.climb(harmony_.bass().from(60), floor),
                  .gain = 0.3,
                  .pan = -1,
                  .fade_out = clock_.frames(seconds(0.1)),
                  .cause = clock_.cause(trigger)});
  }

  Action<int, Trigger> ring_later{clock_, "ring", this, &Doorbell::ring};
};

void add_doorbell() {
  events::add_event_kind(64, Knock{});
  all_generators().push_back(LayerSettings::of<Doorbell>("Rings at each knock.", {.generator = "doorbell"}));
}

}  // namespace crosstown::composer
