#include "explore/case_writer.hpp"

#include <fmt/format.h>

#include "files/audio_file.hpp"

namespace crosstown::explore {

namespace {

constexpr const char* case_log_name = "game.events.jsonl";

/// A city alone needs only its seed.
bool needs_log(const playtest::PlayThrough& game, const scenario::Scenario& scenario) {
  return !game.events.empty() || game.has_city != scenario.has_city || scenario.events;
}

void write_log(const playtest::PlayThrough& game, scenario::Scenario& scenario, ByteSink& sink) {
  scenario.seed = game.seed;
  playtest::Feed feed(scenario, game);
  feed.begin_stretch({}, game.length);
  events::LogWriter writer(sink, {scenario.file_stem, game.seed, events::Duration{game.length}});
  for (auto event = feed.next(); event;
       event = event->as<events::End>() == nullptr ? feed.next() : std::nullopt)
    writer.write(*event);
}

std::string path_from(const std::filesystem::path& folder, const std::string& scenario) {
  return scenario::is_a_bare_name(scenario) ? scenario
                                            : std::filesystem::proximate(scenario, folder).generic_string();
}

/// On the command line a path starts from the present folder, and in a case from its own.
std::string assignment_from(const std::filesystem::path& folder, const std::string& assignment) {
  const std::size_t start = assignment.find('=') + 1;
  const std::string value = assignment.substr(start);
  std::error_code ignored;
  const bool is_a_file = std::filesystem::is_regular_file(value, ignored);
  return json_text(is_a_file ? assignment.substr(0, start) + path_from(folder, value) : assignment);
}

std::string case_text(const CaseDraft& draft, const tools::SessionRequest& request, bool has_log) {
  std::string text = fmt::format("# {}\nscenario: {}\nseed: {}\nduration: {}\n", printable(draft.remark),
                                 json_text(path_from(draft.folder, request.scenario)), draft.game.seed,
                                 events::Duration{draft.game.length}.text());
  const auto moved = [&](const std::string& assignment) { return assignment_from(draft.folder, assignment); };
  if (!request.assignments.empty())
    text += fmt::format("set: [{}]\n", fmt::join(mapped(request.assignments, moved), ", "));
  if (has_log) text += fmt::format("events: {}\n", case_log_name);
  if (draft.finding) text += fmt::format("limits: {{never: {}}}\n", json_text(draft.finding->name.text()));
  return text;
}

/// From a little before it begins, until a little after it has shown.
void record_clip(const CaseDraft& draft, playtest::Subject& subject, tools::AudioFile& file) {
  constexpr Micros lead_in = seconds(5);
  constexpr Micros longest = seconds(30);
  const Micros from = std::max(Micros{}, draft.finding->start - lead_in);
  const Micros to = std::min(from + longest, draft.finding->seen + seconds(3));
  playtest::Trial trial(subject, draft.game.lasting(to), playtest::Listening::audio);
  while (trial.time() < to && trial.step()) {
    if (trial.time() > from) file.write(trial.mix());
  }
}

}  // namespace

void write_case(const CaseDraft& draft, const tools::SessionRequest& request, playtest::Subject& subject) {
  tools::make_folder(draft.folder);
  const bool has_log = needs_log(draft.game, subject.scenario);
  tools::OutputFile keys(draft.folder / "case.yaml");
  keys.write(case_text(draft, request, has_log));
  std::vector<tools::OutputFile*> files{&keys};
  std::optional<tools::OutputFile> log;
  if (has_log)
    write_log(draft.game, subject.scenario, *files.emplace_back(&log.emplace(draft.folder / case_log_name)));
  std::optional<tools::AudioFile> clip;
  if (draft.finding) {
    record_clip(draft, subject,
                clip.emplace(draft.folder / "finding.wav",
                             tools::AudioShape{.format = tools::SampleFormat::pcm16,
                                               .longest = SampleRate().frames(one_minute)}));
    files.push_back(clip->finish());
  }
  tools::OutputFile::commit(files);
}

}  // namespace crosstown::explore
