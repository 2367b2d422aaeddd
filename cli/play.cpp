#include <cstdio>

#include "command.hpp"
#include "console.hpp"
#include "core/numbers.hpp"
#include "play/connect.hpp"
#include "play/play.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

void say(const std::string& line) {
  std::fputs((line + "\n").c_str(), stdout);
  std::fflush(stdout);
}

ExitStatus run_connected(const Arguments& arguments) {
  refuse_options(arguments,
                 {"--seed", "--duration", "--set", "--from", "--bars", "--loop", "--events", "--record",
                  "--buffer", "--sample-rate"},
                 "with --connect");
  tools::play_in_game(*arguments.text("SCENARIO"),
                      arguments.get("ADDRESS", tools::parse_game_address).value_or(tools::GameAddress{}),
                      {console_messages(), print_error, say}, catch_first_interruption());
  return ExitStatus::fine;
}

ExitStatus run_play(const Arguments& arguments) {
  if (arguments.has("--connect")) return run_connected(arguments);
  if (const auto extra = arguments.text("ADDRESS"))
    fail("unexpected argument {}; see crosstown play --help", in_quotes(*extra));
  tools::PlayRequest request{session_request(arguments), sample_rate(arguments)};
  request.session.event_log = arguments.text("--events");
  request.from = arguments.get("--from", parse_time).value_or(Micros{});
  request.bars = arguments.get("--bars", parse_bars);
  request.is_loop = arguments.has("--loop");
  if (request.bars) refuse_options(arguments, {"--from"}, "with --bars");
  if (request.is_loop && !(request.bars && request.bars->last))
    fail("--loop needs bars with an end, such as --bars 9..16");
  if (request.bars && request.bars->last && !request.is_loop)
    refuse_options(arguments, {"--duration"}, "with a last bar");
  if (const auto buffer = number_option(arguments, "--buffer", {0.03, 5})) request.buffer = seconds(*buffer);
  request.record = output_path(arguments, "--record");
  if (std::error_code is_missing; request.record && (request.record == tools::standard_stream ||
                                                     std::filesystem::is_other(*request.record, is_missing)))
    fail("--record needs the name of a file");
  tools::play(request, {console_messages(), print_error, say}, catch_first_interruption());
  return ExitStatus::fine;
}

}  // namespace

Command play_command() {
  return {"play",
          "Play a scenario through the sound card, and hear each saved edit at the next bar",
          session_options({
              {"--from", "TIME", "Start at this time of the game"},
              {"--bars", "A..B", "Start at bar A, counted from 1, and end after bar B if it is given"},
              {"--loop", "", "Go round those bars"},
              {"--events", "FILE",
               "Follow this event log in place of the simulation; - follows a running game's pipe"},
              {"--record", "NAME.events.jsonl",
               "Keep a log that renders what was heard, edits and keys included"},
              {"--buffer", "SECONDS",
               "Audio kept waiting at the card (default 0.12). Raise it if the sound breaks off"},
              sample_rate_option(),
              {"--connect", "",
               "Send each saved edit to a running game, and show its music, in place of playing it here"},
              {"ADDRESS", "HOST:PORT",
               "After --connect: the game's host, its port, or both (default " + tools::GameAddress{}.text() +
                   ")"},
          }),
          {example("play", "--seed 7 --from 5:00"), "play harbour.yaml --record monday.events.jsonl",
           "play voyage --bars 9..16 --loop", "play quest --events -", "play harbour.yaml --connect"},
          run_play};
}

}  // namespace crosstown::cli
