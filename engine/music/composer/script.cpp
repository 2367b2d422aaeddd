#include "composer/script.hpp"

#include "core/types.hpp"

namespace crosstown::composer {

HookCaller::HookCaller(const Controls& controls, Script& script) : stage_(controls.stage), script_(script) {
  script.attach(controls);
  stage_.voices.revise_with([&script](score::Note& note) { script.revise(note); });
  const auto on_section = [this] {
    stage_.agenda.at(
        stage_.agenda.now(), [this] { script_.run(Hook::section); }, Phase::script);
  };
  if (!stage_.form.section.empty()) on_section();
  stage_.on_section.emplace_back(on_section);
  stage_.agenda.every(
      one_beat,
      [this] {
        stage_.agenda.at(
            stage_.agenda.now(), [this] { hear_beat(); }, Phase::script);
      },
      Phase::script);
  script.run(Hook::start);
}

void HookCaller::hear(const events::Event& event) {
  match(
      event.what, [&](const events::Hour&) { hear_hour(); },
      [&](const events::Connection&) { script_.run(Hook::connection); },
      [&](const events::Night& night) { script_.run(night.on ? Hook::night : Hook::daybreak); },
      [&](const events::Screen& screen) {
        if (screen.name == events::ScreenName::week_end) script_.run(Hook::week_end);
      },
      [&](const events::Signal& signal) { script_.hear(signal); },
      [&](const events::End& end) {
        if (end.reason == events::Ending::game_over) script_.run(Hook::game_over);
      });
}

// It is put off to the end of its phase, so that a section that begins here is told of first.
void HookCaller::hear_beat() {
  if (stage_.agenda.is_on_bar_line()) script_.run(Hook::bar);
  script_.run(Hook::beat);
}

// The game's first hour begins a day and a week too.
void HookCaller::hear_hour() {
  const bool is_first = !std::exchange(has_begun_, true);
  if (is_first || stage_.city.is_new_week()) script_.run(Hook::week);
  if (is_first || stage_.city.is_new_day()) script_.run(Hook::day);
  script_.run(Hook::hour);
}

}  // namespace crosstown::composer
