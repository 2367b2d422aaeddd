#include "command.hpp"
#include "editor/reference.hpp"
#include "scenario/built_in.hpp"
#include "scenario/scenario.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::cli {

namespace {

enum class Listed { scenarios, sounds, rhythms, qualities, scales, keys };
constexpr auto names_of(Listed /*unused*/) {
  return name_array("scenarios", "sounds", "rhythms", "qualities", "scales", "keys");
}

void list_scenarios() {
  for (const scenario::BuiltIn& built_in : scenario::built_ins())
    fmt::print("{:<17} {}\n", built_in.name,
               scenario::parse_yaml(std::string(built_in.text), "").find("description")->text);
}

void list_sounds() {
  for (const instruments::Sound sound : instruments::Instruments().all())
    fmt::print("{:<17} {}, and {}\n", sound->name, sound->is_pitched ? "Plays notes" : "Has no pitch",
               sound->sustains ? "goes on while it is held" : "dies away");
}

void list_rhythms() {
  for (const std::string_view name : theory::rhythm_names()) {
    const std::vector<theory::Rhythm> rhythms = theory::rhythms_named(name);
    fmt::print("{:<17} {}\n", name,
               rhythms.size() > 1 ? fmt::format("A family of {} rhythms", rhythms.size())
                                  : fmt::format("Steps of {} beats", text_of(rhythms.front().steps())));
  }
}

void list_qualities() {
  for (const theory::Quality& quality : theory::built_in_qualities())
    fmt::print("{:<25} Semitones {}\n", quality.name, text_of(quality.intervals));
}

void list_scales() {
  for (const std::string_view mode : enum_names<theory::KeyMode>)
    fmt::print("{:<25} Semitones {}\n", mode,
               text_of(theory::Key{{}, parse_enum<theory::KeyMode>(mode)}.intervals()));
  for (const theory::NamedScale& scale : theory::named_scales())
    fmt::print("{:<25} Semitones {}{}\n", scale.name, text_of(scale.intervals),
               scale.cents.empty() ? "" : ", moved by cents " + text_of(scale.cents));
}

ExitStatus run_list(const Arguments& arguments) {
  switch (arguments.get("WHAT", parse_enum<Listed>).value_or(Listed::scenarios)) {
    case Listed::scenarios: list_scenarios(); break;
    case Listed::sounds: list_sounds(); break;
    case Listed::rhythms: list_rhythms(); break;
    case Listed::qualities: list_qualities(); break;
    case Listed::scales: list_scales(); break;
    case Listed::keys: fmt::print("{}", editor::key_list()); break;
  }
  return ExitStatus::fine;
}

}  // namespace

Command list_command() {
  return {"list",
          "Name the built-in scenarios, sounds, rhythms, qualities or scales, or a scenario's keys",
          {{"WHAT", "WORD", "scenarios (the default), sounds, rhythms, qualities, scales or keys"}},
          {"list", "list sounds"},
          run_list};
}

}  // namespace crosstown::cli
