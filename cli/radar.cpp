#include "console.hpp"
#include "core/numbers.hpp"
#include "radar_run/radar_game.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

tools::RadarRequest radar_request(const Arguments& arguments) {
  tools::RadarRequest request{.song = *arguments.text("SONG"),
                              .tracks_file = arguments.text("--tracks"),
                              .track_assignments = arguments.all("--track"),
                              .chance = arguments.get("--chance", parse_percent),
                              .replay = arguments.get("--replay", radar::RunKey::parse),
                              .soundfont = arguments.text("--soundfont"),
                              .output = output_path(arguments),
                              .audio = audio_options(arguments),
                              .rate = sample_rate(arguments),
                              .has_report = arguments.has("--report"),
                              .scores = output_path(arguments, "--scores")};
  if (request.replay)
    refuse_options(arguments, {"--seed", "--skill", "--chance", "--track", "--tracks", "--difficulty"},
                   "with --replay");
  if (request.output == tools::standard_stream || request.scores == tools::standard_stream)
    fail("the results go to standard output; name a file in place of -");
  request.attempt.seed = arguments.get("--seed", parse_seed).value_or(request.attempt.seed);
  if (const auto skill = number_option(arguments, "--skill", {0, 1})) request.attempt.skill = share(*skill);
  request.attempt.difficulty = arguments.get("--difficulty", parse_enum<radar::Difficulty>);
  request.survey_runs = whole_option(arguments, "--runs", 1, 100'000).value_or(request.survey_runs);
  if (arguments.has("--no-audio")) request.audio.reset();
  return request;
}

void print_run(const tools::RadarResult& result) {
  using radar::Grade;
  const radar::Run& run = result.run;
  if (result.beats == 0) return fmt::print("There are no beats, so the chart is empty.\n");
  fmt::print("{}\n", result.survey.table());
  fmt::print("Seed {}: {} beats, {} enemies; {} at {} with a score of {}\n", run.attempt.seed, result.beats,
             run.enemies.size(), run.ending(), clock_text(run.end), run.score);
  fmt::print("{} perfect, {} great, {} good, {} missed; best combo {}\n", run.grades[Grade::perfect],
             run.grades[Grade::great], run.grades[Grade::good], run.grades[Grade::miss], run.best_combo);
  if (!run.strays.empty()) fmt::print("{} fired at nothing\n", run.strays.size());
  if (run.has_sunk) fmt::print("It sank because {}.\n", run.reason());
  fmt::print("Key: {}\n", result.key.text());
}

ExitStatus run_radar(const Arguments& arguments) {
  const tools::RadarRequest request = radar_request(arguments);
  const tools::RadarResult result = tools::play_radar(request, console_observer());
  clear_progress();
  if (request.replay && request.replay->score != result.run.score) {
    fmt::print("The key claims a score of {}, but the run scores {}.\n", request.replay->score,
               result.run.score);
    return ExitStatus::finding;
  }
  print_run(result);
  if (request.replay) fmt::print("The score of {} is verified.\n", result.run.score);
  if (!result.ranking.empty()) fmt::print("\n{}\n", result.ranking);
  for (const auto& file : result.files) fmt::print("  {}\n", file.string());
  return ExitStatus::fine;
}

}  // namespace

Command radar_command() {
  return {
      "radar",
      "Turn a MIDI file into a radar chart, and play it through",
      with_audio_options({
          {"SONG", "FILE", "A Standard MIDI File", false, true},
          {"--seed", "N", "Decides the spawns and the player's aim (default 1)"},
          {"--chance", "PERCENT",
           "The chance that a beat spawns an enemy, in place of every payload but a label"},
          {"--skill", "0..1", "1 misses nothing, and 0 hits nothing (default 0.75)"},
          {"--tracks", "FILE.yaml", "Sorts the notes into named tracks, with payloads"},
          {"--track", "NAME.KEY=VALUE",
           "The same: KEY is track, channel, pitch, velocity or payload; may be repeated", true},
          {"--difficulty", "D", "Thin the chart to easy, normal or hard, as the page does for a person"},
          {"--runs", "N", "How many seeds the table is over (default 100)"},
          {"--scores", "FILE", "Enter the run in this ranked table"},
          {"--replay", "KEY", "Play the run that a key stands for, and verify its score"},
          {"--soundfont", "FILE", "Play the song on this General MIDI bank, in place of the built-in sounds"},
          {"-o,--output", "NAME.wav", "Also names NAME.radar.jsonl. Default: SONG-SEED.wav"},
          {"--no-audio", "", "Leave out the audio"},
          {"--report", "", "Also write NAME.html, where the radar turns in time with the audio"},
          sample_rate_option(),
      }),
      {"radar song.mid --chance 60 --skill 0.7 --report", "radar song.mid --soundfont FluidR3_GM.sf2",
       "radar song.mid --track kick.channel=10 --track kick.pitch=36 --track lead.track=2",
       "radar song.mid --tracks chart.yaml --scores scores.jsonl --no-audio"},
      run_radar};
}

}  // namespace crosstown::cli
