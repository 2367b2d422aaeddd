// A crowded destination ticks like a clock, twice as fast for each quarter of its timer.
#include <map>

#include "composer/generator.hpp"

namespace crosstown::composer {
namespace {

struct WarningSettings {
  bool enabled = true;
  Sound sound = &sounds::tick;
  int at_once = 2;

  void keys(auto& key) {
    key("enabled", enabled, "Whether crowded destinations tick.");
    key("sound", sound, "The sound of the tick.");
    key("at_once", at_once, "How many of the fullest timers are heard.", Range{1, 16, "timers"});
  }
};

constexpr BeatTicks fastest_tick = one_beat / 4;

class Warnings final : public Generator<WarningSettings> {
 public:
  explicit Warnings(const Seat& seat) : Generator(seat) {
    every(fastest_tick, [this] { tick(); });
  }

  void hear(const events::Event& event) override {
    if (const auto* gone = event.as<events::Gone>()) timers_.erase(gone->destination);
    const auto* warning = event.as<events::Warning>();
    if (warning == nullptr) return;
    if (warning->fill == Share{}) return void(timers_.erase(warning->destination));
    timers_[warning->destination] = {warning->fill, trigger_of(event)};
  }

 private:
  struct Timer {
    Share fill;
    Trigger trigger;
  };

  // More than a few clocks at once would say nothing more, so only the fullest are heard.
  void tick() {
    if (!settings_.enabled || !stage_.city.is_running()) return;
    std::vector<std::pair<Share, events::DestinationId>> fullest;
    fullest.reserve(timers_.size());
    for (const auto& [id, timer] : timers_) fullest.emplace_back(timer.fill, id);
    const auto heard = fullest.begin() + std::min<std::ptrdiff_t>(settings_.at_once, std::ssize(fullest));
    std::ranges::partial_sort(fullest, heard, std::greater{});
    for (auto entry = fullest.begin(); entry != heard; ++entry) tick(entry->second);
  }

  void tick(events::DestinationId id) {
    const Timer& timer = timers_.at(id);
    const BeatTicks period = fastest_tick * (8 >> std::min<std::int64_t>(3, timer.fill * 4 / whole_share));
    const BeatTicks now = stage_.agenda.unswung_now();
    if (stage_.timeline.next_on(period, now) != now) return;
    const bool is_tock = (now - stage_.bar().start) / period % 2 == 1;
    const DestinationView& destination = stage_.city.destination(id);
    const theory::Pitch above_the_pulses =
        theory::PitchClass(stage_.harmony.rung_of(destination.group, 0)).from(77);
    score::Note note{.layer = layer_,
                     .sound = settings_.sound,
                     .length = stage_.frames(seconds(0.1)),
                     .pitch = stage_.harmony.climb(above_the_pulses, is_tock ? -1 : 0)};
    note.gain = maths::blend(0.24, 0.32, as_fraction(timer.fill)) * (is_tock ? 0.75 : 1);
    note.fade_out = stage_.frames(seconds(0.08));
    note.group = destination.group;
    note.grid = period;
    note.cause = stage_.cause(timer.trigger);
    stage_.place(note, destination.at);
    stage_.voices.play(note);
  }

  std::map<events::DestinationId, Timer> timers_;
};

}  // namespace

LayerSettings generators::warnings() {
  return LayerSettings::of<Warnings>({.name = "warning",
                                      .generator = "warnings",
                                      .voices = {.priority = 8},
                                      .reverb = percent(10),
                                      .look = {.colour = "#e0821e"}});
}

}  // namespace crosstown::composer
