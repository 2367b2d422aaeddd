#include "radar_run/score_table.hpp"

#include <nlohmann/json.hpp>

#include "core/limits.hpp"
#include "core/text_formats.hpp"
#include "events/line_reader.hpp"
#include "files/inputs.hpp"

namespace crosstown::tools {

namespace {

constexpr std::string_view scores_format = "crosstown-scores";

void check_scores_header(std::string_view line) {
  nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
  if (!json.is_object() || json["format"] != scores_format)
    fail("this is not a file of scores; choose another name");
  if (!json["version"].is_number()) fail("the header's \"version\" must be a number");
  if (json["version"] != 1) fail("these scores are from a later version of Crosstown");
}

radar::RunKey key_in_entry(std::string_view line) {
  nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
  if (!json.is_object() || !json["key"].is_string())
    fail("expected one whole JSON object a line, with a \"key\"");
  radar::RunKey key = radar::RunKey::parse(json["key"].get<std::string>());
  if (json["score"] != key.score) fail("the score is not that of its key, which is {}", key.score);
  return key;
}

std::vector<ScoreEntry> read_scores(const std::filesystem::path& name, const Assets& assets) {
  const std::unique_ptr<std::istream> file = assets.open(name);
  events::LineReader lines(*file, name.string());
  if (const auto header = lines.next()) at_place(lines.place(), [&] { check_scores_header(*header); });
  std::vector<ScoreEntry> entries;
  while (const auto line = lines.next())
    entries.push_back(
        {at_place(lines.place(), [&] { return key_in_entry(*line); }), std::string(*line) + "\n"});
  return entries;
}

}  // namespace

ScoreTable::ScoreTable(OutputFile& output) : lock_(output.target()) {
  const std::filesystem::path& name = output.name();
  if (output.draft().empty()) fail("cannot keep scores in {}: it is not a file", in_quotes(name.string()));
  if (!lock_.is_held()) fail_to("keep scores in " + in_quotes(name.string()));
  entries_ = read_scores(name, Assets());
}

std::vector<radar::RunKey> keys_in_scores(const std::filesystem::path& name) {
  return mapped(read_scores(name, inputs()), &ScoreEntry::key);
}

void ScoreTable::add(const std::string& title, const radar::RunKey& key, const radar::Run& run) {
  const std::string text = key.text();
  StringSink line;
  JsonLine()
      .begin("score")
      .field("song", title)
      .field("score", run.score)
      .field("ending", run.ending())
      .field("best_combo", run.best_combo)
      .field("seed", run.attempt.seed)
      .field("skill", as_fraction(run.attempt.skill))
      .field("key", text)
      .end(line);
  if (line.text.size() > limits::log_line_bytes)
    fail("these tracks make a key that is past the limit of 64 KiB");
  if (std::ranges::none_of(entries_, [&](const ScoreEntry& entry) { return entry.key.text() == text; }))
    entries_.push_back({key, line.text});
  std::ranges::stable_sort(entries_, {}, [](const ScoreEntry& entry) {
    return std::pair{entry.key.song, ~entry.key.score};
  });
}

void ScoreTable::write(ByteSink& sink) const {
  JsonLine().begin("header").field("format", std::string(scores_format)).field("version", 1).end(sink);
  for (const ScoreEntry& entry : entries_) sink.write(entry.line);
}

std::string ScoreTable::text(const radar::RunKey& key) const {
  constexpr int most_shown = 10;
  std::string text = " rank     score  skill    seed  key\n";
  int rank = 0;
  for (const ScoreEntry& entry : entries_) {
    if (entry.key.song != key.song) continue;
    const bool is_own = entry.key.text() == key.text();
    if (++rank > most_shown && !is_own) continue;
    text += fmt::format("{:5} {:9} {:6} {:7}  {}{}\n", rank, entry.key.score,
                        as_fraction(entry.key.attempt.skill), entry.key.attempt.seed, entry.key.text(),
                        is_own ? "  (this run)" : "");
  }
  return text;
}

}  // namespace crosstown::tools
