// A crowded destination ticks like a clock, twice as fast for each quarter of its timer.
#include <map>

#include "city/music/city_music.hpp"

namespace crosstown::city {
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

class Warnings final : public CityGenerator<WarningSettings> {
 public:
  explicit Warnings(const LayerContext& context) : CityGenerator(context) { every(fastest_tick, tick_); }

  void on_event(const events::Event& event) override {
    if (const auto* gone = event.as<events::Gone>()) timers_.erase(gone->destination);
    const auto* warning = event.as<events::Warning>();
    if (warning == nullptr) return;
    if (warning->fill == Share{}) timers_.erase(warning->destination);
    else timers_[warning->destination] = {warning->fill, trigger_of(event)};
  }

  void keep(State& state) override { state("timers", timers_); }

 private:
  struct Timer {
    Share fill;
    Trigger trigger;

    void keep(State& state) { state("fill trigger", fill, trigger); }
  };

  // More than a few clocks at once would say nothing more, so only the fullest are heard.
  void tick() {
    if (!settings_.enabled || !view_.is_running()) return;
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
    const BeatTicks now = clock_.unswung_now();
    if (clock_.timeline().next_on(period, now) != now) return;
    const bool is_tock = (now - clock_.bar().start) / period % 2 == 1;
    const DestinationView& destination = view_.destination(id);
    const theory::Pitch above_the_pulses =
        theory::PitchClass(harmony_.rung_of(destination.group, 0)).from(77);
    score::Note note{.layer = layer_,
                     .sound = settings_.sound,
                     .length = clock_.frames(seconds(0.1)),
                     .pitch = harmony_.climb(above_the_pulses, is_tock ? -1 : 0)};
    note.gain = maths::blend(0.24, 0.32, as_fraction(timer.fill)) * (is_tock ? 0.75 : 1);
    note.fade_out = clock_.frames(seconds(0.08));
    note.group = destination.group;
    note.grid = period;
    note.cause = clock_.cause(timer.trigger);
    view_.place(note, destination.at);
    voices_.play(note);
  }

  std::map<events::DestinationId, Timer> timers_;
  Action<> tick_{clock_, "tick", [this] { tick(); }};
};

}  // namespace

LayerSettings generators::warnings() {
  return LayerSettings::of<Warnings>("Ticks for each crowded destination, faster as its timer fills.",
                                     {.generator = "warnings",
                                      .voices = {.priority = 8},
                                      .reverb = percent(10),
                                      .look = {.colour = "#e0821e"}});
}

}  // namespace crosstown::city
