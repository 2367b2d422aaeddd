#include "composer/script.hpp"

namespace crosstown::composer {

std::vector<Hook>& hooks() {
  static std::vector<Hook> all{
      {"on_start", "Runs at beat 0, with the opening chord chosen, and before any event or note."},
      {"on_game_over", "Runs when the game is lost. Its notes must start within two seconds."},
      {"on_beat", "Runs on each quarter note, counted from the bar line, before its notes."},
      {"on_bar", "Runs on each bar line, before its notes."},
      {"on_section", "Runs as each section begins."},
      {"on_signal", "Runs when the game sends a signal, which it is handed last, with its name and fields."},
      {"on_note", "Runs just before each note, with that note in place of music."}};
  return all;
}

HookCaller::HookCaller(Performance& performance, Script& script, bool resumes)
    : performance_(performance), script_(script) {
  script.attach(performance);
  performance.voices.revise_with([&script](score::Note& note) { script.revise(note); });
  if (!performance.form().place().section.empty()) on_section();
  // It is put off to the end of its phase, so that a section that begins here is told of first.
  const auto put_off = [this] {
    performance_.clock.at(performance_.clock.now(), hear_beat_(), Phase::script);
  };
  performance.clock.every(one_beat, put_off, Phase::script);
  if (!resumes) start();
}

void HookCaller::start() {
  if (!std::exchange(has_started_, true)) script_.run("on_start");
}

void HookCaller::keep(State& state) {
  has_started_ = true;
  script_.keep(state);
}

void HookCaller::on_section() {
  performance_.clock.at(performance_.clock.now(), hear_section_(), Phase::script);
}

void HookCaller::on_event(const events::Event& event) {
  std::vector<std::string_view> names;
  performance_.piece.extensions.tell(&ExtensionState::name_hooks, event, names);
  for (const std::string_view name : names) script_.run(name);
  if (const auto* signal = event.as<events::Signal>()) script_.hear(*signal);
  if (const auto* end = event.as<events::End>(); end != nullptr && end->reason == events::Ending::game_over)
    script_.run("on_game_over");
}

void HookCaller::hear_beat() {
  if (performance_.clock.is_on_bar_line()) script_.run("on_bar");
  script_.run("on_beat");
}

}  // namespace crosstown::composer
