#include "support/staged.hpp"

#include <algorithm>

#include "runtime/runtime.hpp"
#include "support/folder.hpp"

namespace crosstown {

void add_extensions_under_test() { conductor::add_extensions(); }

Piece perform(const tools::SessionRequest& request, const Warn& warn) {
  Piece piece;
  piece.session = std::make_shared<tools::Session>(request, warn);
  runtime::Runtime runtime(piece.session->scenario(), *piece.session, {.messages = {warn}});
  runtime.add_sink(piece);
  runtime.compose_until(SampleRate{}.frames(limits::audio_length));
  piece.summary = *runtime.summary();
  return piece;
}

std::string line(double time, const std::string& type, std::string fields) {
  std::ranges::replace(fields, '\'', '"');
  return fmt::format("{{\"type\":\"{}\",\"t\":{}{}{}}}\n", type, time, fields.empty() ? "" : ",", fields);
}

std::string busy_destination(int id, int requests, double x) {
  std::string lines = line(0, "destination", fmt::format("'id':{0},'group':{0},'x':{1},'y':10", id, x));
  while (requests-- > 0) lines += line(0, "request", fmt::format("'destination':{}", id));
  return lines;
}

std::string car_line(double time, int id, const std::string& state, double x, double speed) {
  return line(time, "car", fmt::format("'id':{},'state':'{}','x':{},'y':10,'speed':{}", id, state, x, speed));
}

std::vector<Timed<score::Note>> Piece::notes(std::string_view layer, double from_second,
                                             double to_second) const {
  auto found = all<score::Note>();
  std::erase_if(found, [&](const auto& note) {
    return note.layer->name != layer || note.second() < from_second || note.second() >= to_second;
  });
  return found;
}

Timed<score::HarmonyChange> Piece::harmony_at(Frames frame) const {
  const auto changes = all<score::HarmonyChange>();
  return *std::prev(std::ranges::upper_bound(changes, frame, {}, &Timed<score::HarmonyChange>::frame));
}

Piece compose(const std::string& events, double length_seconds, const std::string& music, int seed) {
  const Folder folder;
  const std::string yaml = fmt::format(
      "seed: {}\nduration: {}\nmap: {{width: 36, height: 22}}\nmusic: {{{}}}", seed, length_seconds, music);
  return perform({.scenario = folder.write("staged.yaml", yaml),
                  .event_log = folder.write("staged.jsonl", log_header + events)});
}

Piece compose_score(const std::string& yaml, double length_seconds, const std::string& events,
                    const std::string& lua) {
  const Folder folder;
  folder.write("score.lua", lua);
  const std::string more =
      fmt::format("\nduration: {}{}", length_seconds, lua.empty() ? "" : "\nscript: score.lua");
  return perform({.scenario = folder.write("score.yaml", yaml + more),
                  .event_log = folder.write("score.jsonl", log_header + events)});
}

Piece compose_game(const std::string& scenario, const std::vector<std::string>& assignments) {
  return perform({scenario, assignments});
}

std::string hour_line(double time, int week, int day, int hour) {
  return line(time, "hour", fmt::format("'week':{},'day':{},'hour':{}", week, day, hour));
}

}  // namespace crosstown
