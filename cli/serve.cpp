#include <cstdio>

#include "command.hpp"
#include "console.hpp"
#include "core/numbers.hpp"
#include "serve/server.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

#ifdef CROSSTOWN_WITHOUT_SERVER
ExitStatus run_serve(const Arguments& /*arguments*/) {
  fail("this build has no server; use the one for Linux");
}
#else
ExitStatus run_serve(const Arguments& arguments) {
  tools::ServerOptions options;
  options.host = arguments.text("--host").value_or(options.host);
  options.port = whole_option(arguments, "--port", 0, 65'535).value_or(options.port);
  options.posts_a_minute = whole_option(arguments, "--rate", 1, 1'000'000).value_or(options.posts_a_minute);
  for (const std::string& text : arguments.all("--proxy")) {
    const auto proxy = tools::IpAddress::parse(text);
    if (!proxy) fail("--proxy: expected an IP address such as 192.0.2.1, not {}", in_quotes(text));
    options.proxies.insert(*proxy);
  }
  tools::RadarRequest request{.tracks_file = arguments.text("--tracks"), .audio = tools::AudioOptions{}};
  request.attempt.seed = arguments.get("--seed", parse_seed).value_or(request.attempt.seed);
  tools::Leaderboard board(*output_path(arguments, "--database"));
  const tools::Jukebox jukebox(arguments.all("SONG"), request, console_observer());
  clear_progress();
  for (const std::string& file : arguments.all("--import"))
    fmt::print("{} runs of these songs are in {}\n", tools::import_scores(file, jukebox, board),
               printable(file));
  const auto announce = [&](int port) {
    fmt::print("Serving at http://{}:{}/\n", options.host, port);
    std::fflush(stdout);
  };
  tools::serve(jukebox, board, options, announce, catch_first_interruption());
  return ExitStatus::fine;
}
#endif

}  // namespace

Command serve_command() {
  return {"serve",
          "Serve the radar pages of some songs, and their leaderboard",
          {{"SONG", "FILE", "Standard MIDI Files", true, true},
           {"--database", "FILE", "Where the players and scores are kept. It is made if it is missing", false,
            true},
           {"--port", "N", "Default: 8080. 0 takes any that is free"},
           {"--host", "ADDRESS", "Where to listen. Default: 127.0.0.1, which only this machine can reach"},
           {"--seed", "N", "Decides the spawns (default 1)"},
           {"--tracks", "FILE.yaml", "The tracks and the look, as for radar"},
           {"--import", "FILE", "Enter the runs of a file from radar --scores; may be repeated", true},
           {"--rate", "N", "How many posts a minute one address may make (default 300)"},
           {"--proxy", "ADDRESS", "A proxy whose X-Forwarded-For names the player; may be repeated", true}},
          {"serve --database scores.db greensleeves.mid minuet.mid"},
          run_serve};
}

}  // namespace crosstown::cli
