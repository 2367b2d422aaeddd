#include "render/audition.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "core/numbers.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

double parse_speed(const std::string& text) {
  const double speed = parse_number(text, -dsp::max_speed, dsp::max_speed);
  if (std::abs(speed) < 1.0 / 256) fail("{} is too near zero; the limit is 1/256", in_quotes(text));
  return speed;
}

/// A library may have zones outside the keys that a scenario can name.
theory::Pitch parse_key(const std::string& text) {
  return text.find_first_not_of("0123456789") == std::string::npos ? parse_whole(text, 0, 127)
                                                                   : theory::parse_pitch(text);
}

ExitStatus run_audition(const Arguments& arguments) {
  tools::AuditionRequest request{*arguments.text("SOUND")};
  request.scenario = arguments.text("--scenario");
  request.bank = arguments.get("--bank", [](const std::string& text) { return parse_whole(text, 0, 16'383); })
                     .value_or(0);
  request.program =
      arguments.get("--program", [](const std::string& text) { return parse_whole(text, 0, 127); })
          .value_or(0);
  request.velocity =
      arguments.get("--velocity", [](const std::string& text) { return parse_whole(text, 1, 127); });
  request.hold = arguments.get("--hold", parse_length);
  request.sweep = arguments.get("--sweep", parse_enum<tools::Sweep>);
  request.speed = arguments.get("--rate", parse_speed).value_or(1);
  request.duration = arguments.get("--duration", parse_length);
  request.pitch = arguments.get("--note", parse_key);
  request.vibrato = {number_option(arguments, "--vibrato-rate", {0, 20}).value_or(5),
                     number_option(arguments, "--vibrato", {0, 100}).value_or(0)};
  request.tremolo = {number_option(arguments, "--tremolo-rate", {0, 20}).value_or(4),
                     number_option(arguments, "--tremolo", {0, 1}).value_or(0)};
  request.glide_cents = number_option(arguments, "--glide", {-2400, 2400}).value_or(0);
  request.glide_time = arguments.get("--glide-time", parse_time).value_or(seconds(0.5));
  request.format = sample_format(arguments);
  request.rate = sample_rate(arguments);
  request.output = output_path(arguments);
  const tools::AuditionResult result = tools::audition(request, print_warning);
  if (result.file != tools::standard_stream)
    fmt::print("{:.2f} s of sound\n  {}\n", in_seconds(result.length), result.file.string());
  return ExitStatus::fine;
}

}  // namespace

Command audition_command() {
  return {"audition",
          "Play one sound, audio file or library, dry and centred",
          {{"SOUND", "NAME|FILE",
            fmt::format("An audio file, an SFZ or SoundFont file, a sound of --scenario, or one of: {}",
                        fmt::join(instruments::names_of(instruments::Instruments().all()), ", ")),
            false, true},
           {"--rate", "R", "The playback speed: 1 is as recorded, 2 an octave up, negative reversed"},
           {"--note", "PITCH", "Such as C4 or Bb2. Default: C4 for a built-in, and as recorded for a file"},
           {"--scenario", "FILE", "The scenario whose sound it is"},
           {"--velocity", "1..127", "Default: 100 for a library or a scenario's sound, and otherwise 127"},
           {"--hold", "D", "How long the key is down. The release follows"},
           {"--sweep", "WHAT", "Play each in turn: keys, velocities or both"},
           {"--program", "N", "Of a SoundFont, from 0"},
           {"--bank", "N", "Of a SoundFont. Drum kits are in 128"},
           {"--duration", "D", "Default: the sound's own length, or 4s for a loop"},
           {"--vibrato", "CENTS", "The swing to either side"},
           {"--vibrato-rate", "HZ", "Default 5"},
           {"--tremolo", "DEPTH", "From 0 to 1"},
           {"--tremolo-rate", "HZ", "Default 4"},
           {"--glide", "CENTS", "Start this far from the pitch and slide into it"},
           {"--glide-time", "D", "Default 0.5s"},
           format_option(),
           sample_rate_option(),
           {"-o,--output", "NAME.wav", "- writes standard output. Default: SOUND-audition.wav"}},
          {"audition kalimba --rate -1 -o bloom.wav", "audition bell.flac --rate 1.5 --vibrato 30"},
          run_audition};
}

}  // namespace crosstown::cli
