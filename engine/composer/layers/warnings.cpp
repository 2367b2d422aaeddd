// A crowded destination ticks like a clock, twice as fast for each quarter of its timer.
#include <map>

#include "composer/layers/layers.hpp"

namespace crosstown::composer {
namespace {

constexpr BeatTicks fastest_tick = one_beat / 4;

class Warnings final : public Part {
 public:
  explicit Warnings(Stage& stage) : stage_(stage), settings_(stage.settings.warnings) {
    stage.agenda.every(fastest_tick, [this] { tick(); });
  }

  void hear(const events::Event& event) override {
    const auto* warning = event.as<events::Warning>();
    if (warning == nullptr) return;
    if (warning->fill == Share{}) return void(timers_.erase(warning->destination));
    timers_[warning->destination] = {warning->fill, prompt_of(event)};
  }

 private:
  struct Timer {
    Share fill;
    Prompt prompt;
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
    if (stage_.agenda.now() % period != BeatTicks{}) return;
    const bool is_tock = stage_.agenda.now() / period % 2 == 1;
    const DestinationView& destination = stage_.city.destination(id);
    const theory::Pitch above_the_pulses =
        theory::PitchClass(stage_.harmony.rung_of(destination.group, 0)).from(77);
    score::Note note{.layer = score::Layer::warning,
                     .sound = settings_.sound,
                     .length = stage_.frames(seconds(0.1)),
                     .pitch = stage_.harmony.climb(above_the_pulses, is_tock ? -1 : 0)};
    note.gain = maths::blend(0.24, 0.32, as_fraction(timer.fill)) * (is_tock ? 0.75 : 1);
    note.fade_out = stage_.frames(seconds(0.08));
    note.group = destination.group;
    note.grid = period;
    note.cause = stage_.cause(timer.prompt);
    stage_.place(note, destination.at);
    stage_.performer.play(note);
  }

  Stage& stage_;
  const WarningSettings& settings_;
  std::map<events::DestinationId, Timer> timers_;
};

}  // namespace

std::unique_ptr<Part> make_warnings(Stage& stage) { return std::make_unique<Warnings>(stage); }

}  // namespace crosstown::composer
