#include "render/render.hpp"

#include "console.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "render/stopwatch.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

class TimeoutWatch final : public score::CueSink {
 public:
  explicit TimeoutWatch(const tools::RenderRequest& request) : request_(request) {}

  void play(const score::Cue& cue) override {
    const auto* change = std::get_if<score::HarmonyChange>(&cue.what);
    if (change == nullptr || change->outcome != score::Outcome::timeout || std::exchange(has_warned_, true))
      return;
    print_warning(fmt::format("at {} a chord search timed out, so {} stayed; crosstown lint {}{} shows why",
                              clock_text(request_.rate.time(cue.frame)), printable(change->scale_name()),
                              printable(request_.session.scenario),
                              request_.session.assignments.empty() ? "" : ", with the same --set,"));
  }

 private:
  const tools::RenderRequest& request_;
  bool has_warned_ = false;
};

events::Duration parse_highlight(const std::string& text) {
  const events::Duration length = events::parse_duration(text);
  if (length.weeks) fail("give a time such as 90s, or bars such as 16bars");
  return length;
}

void read_excerpt(const Arguments& arguments, tools::RenderRequest& request) {
  request.from = arguments.get("--from", parse_time);
  request.to = arguments.get("--to", parse_time);
  if (request.to && *request.to <= request.from.value_or(Micros{}))
    fail("--to must come after --from, or after the start");
  request.bars = arguments.get("--bars", parse_bars);
  request.highlight = arguments.get("--highlight", parse_highlight);
  request.is_loop = arguments.has("--loop");
  request.fade = arguments.get("--fade", parse_time);
  if (request.bars) refuse_options(arguments, {"--from", "--to"}, "with --bars");
  if (request.highlight)
    refuse_options(arguments, {"--from", "--to", "--bars"}, "with --highlight, which chooses its own bars");
  if (!request.is_loop) return;
  refuse_options(arguments, {"--from", "--to"}, "with --loop, which needs whole bars; give --bars");
  refuse_options(arguments, {"--fade"}, "with --loop, which has no ends");
}

void read_stems(const Arguments& arguments, tools::RenderRequest& request) {
  request.stems = output_path(arguments, "--stems");
  request.stems_by = arguments.get("--stems-by", parse_enum<tools::StemsBy>).value_or(request.stems_by);
  request.skips_silent_stems = arguments.has("--skip-silent");
  if (!request.stems) refuse_options(arguments, {"--stems-by", "--skip-silent"}, "without --stems");
}

tools::RenderRequest render_request(const Arguments& arguments) {
  tools::RenderRequest request{session_request(arguments), output_path(arguments), audio_options(arguments),
                               sample_rate(arguments)};
  if (!arguments.has("--threads")) request.audio->threads = core_count();
  request.session.event_log = arguments.text("--events");
  request.session.is_lenient = arguments.has("--lenient");
  read_stems(arguments, request);
  request.lufs = number_option(arguments, "--loudness", {-60, -5});
  read_excerpt(arguments, request);
  request.has_report = arguments.has("--report");
  if (request.has_report)
    refuse_options(arguments, {"--from", "--to", "--bars", "--highlight", "--loop"},
                   "with --report, which shows the whole render");
  if (request.has_report && request.output == tools::standard_stream)
    fail("-o - has no meaning with --report");
  if (!arguments.has("--no-audio")) return request;
  refuse_options(arguments, {"--stems", "--loudness", "--fade"}, "with --no-audio");
  if (request.output == tools::standard_stream) fail("-o - has no meaning with --no-audio");
  request.audio.reset();
  return request;
}

ExitStatus run_render(const Arguments& arguments) {
  tools::RenderRequest request = render_request(arguments);
  TimeoutWatch watch(request);
  request.listeners.push_back(&watch);
  const tools::Stopwatch stopwatch;
  const tools::RenderResult result = tools::render(request, console_observer());
  const double elapsed = stopwatch.elapsed_seconds();
  clear_progress();
  const bool is_streamed = request.output == tools::standard_stream;
  if (!result.account.empty()) fmt::print(is_streamed ? stderr : stdout, "{}\n", result.account);
  if (is_streamed) return ExitStatus::fine;
  fmt::print("{} of music in {:.2f} s, {:.0f} times real time\n", clock_text(result.length), elapsed,
             in_seconds(result.length) / elapsed);
  if (const auto& summary = result.summary) {
    fmt::print("{} notes, peak of {} voices{}{}\n", summary->notes, summary->peak_voices,
               result.has_city ? fmt::format(", score {}", summary->score) : "",
               summary->game_over ? ", game over" : "");
  }
  for (const auto& file : result.files) fmt::print("  {}\n", file.string());
  return ExitStatus::fine;
}

}  // namespace

Command render_command() {
  return {
      "render",
      "Play a city and write its music as WAV, MIDI and a timing log",
      with_audio_options(session_options({
          {"-o,--output", "NAME.wav",
           "Or .flac, .ogg, .opus, .mp3. Also names NAME.mid and NAME.timing.jsonl. - streams only the "
           "audio. Default: SCENARIO-SEED.wav"},
          {"--events", "FILE", "Play this event log in place of the simulation; - reads standard input"},
          {"--lenient", "", "Repair what is wrong in the event log, and say what was done"},
          {"--no-audio", "", "Write only the MIDI and the timing log"},
          {"--report", "", "Also write NAME.html, where the city moves in time with the music"},
          {"--stems", "DIR", "Also write a file a layer, and one for the effects"},
          {"--stems-by", "KIND", "layer (the default), bus, instrument, or group for colour groups"},
          {"--skip-silent", "", "Leave out the stems that are silent"},
          {"--loudness", "LUFS", "Normalise to this loudness, such as -16"},
          {"--from", "TIME", "Write an excerpt, as audio and MIDI, from this time of the whole render"},
          {"--to", "TIME", "Write an excerpt up to this time"},
          {"--bars", "A..B", "Write an excerpt of these bars, counted from 1, with both ends in"},
          {"--highlight", "D", "Write the fullest and most varied passage of about this length, such as 90s"},
          {"--loop", "", "Write whole bars that repeat with no seam, with the tails wrapped round"},
          {"--fade", "SECONDS", "Fade the audio in and out over this time"},
          sample_rate_option(),
      })),
      {example("render", "--seed 7 --duration 3m --report"),
       example("render", "--duration 2w --set music.tempo=90 -o brisk.flac"),
       example("render", "--from 5:00 --to 5:30 --stems stems"),
       example("render", "--bars 17..24 --loop -o menu.wav"),
       example("render", "--highlight 90s --fade 2 -o trailer.wav"),
       example("render", "--events game.events.jsonl")},
      run_render};
}

}  // namespace crosstown::cli
