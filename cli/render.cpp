#include "pipeline/render.hpp"

#include "console.hpp"
#include "core/numbers.hpp"
#include "pipeline/stopwatch.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_render(const Arguments& arguments) {
  pipeline::RenderRequest request{play_request(arguments), output_path(arguments), audio_options(arguments)};
  request.play.event_log = arguments.text("--events");
  if (arguments.has("--no-audio")) request.audio.reset();

  const pipeline::Stopwatch stopwatch;
  const pipeline::RenderResult result = pipeline::render(request, console_observer());
  const double elapsed = stopwatch.elapsed_seconds();
  clear_progress();
  fmt::print("{} of music in {:.2f} s, {:.0f} times real time\n", clock_text(result.length), elapsed,
             in_seconds(result.length) / elapsed);
  fmt::print("{} notes, peak of {} voices, score {}{}\n", result.summary.notes, result.summary.peak_voices,
             result.summary.score, result.summary.game_over ? ", game over" : "");
  for (const auto& file : result.files) fmt::print("  {}\n", file.string());
  return ExitStatus::fine;
}

}  // namespace

Command render_command() {
  return {"render",
          "Play a city and write its music as WAV, MIDI and a timing log",
          with_audio_options(play_options({
              {"-o,--output", "NAME.wav",
               "Also names NAME.mid and NAME.timing.jsonl. Default: SCENARIO-SEED.wav"},
              {"--events", "FILE", "Play this event log in place of the simulation; - reads standard input"},
              {"--no-audio", "", "Write only the MIDI and the timing log"},
          })),
          {"render los-angeles --seed 7 --duration 3m",
           "render los-angeles --duration 2w --set music.tempo=90 -o brisk.wav",
           "render los-angeles --events game.events.jsonl"},
          run_render};
}

}  // namespace crosstown::cli
