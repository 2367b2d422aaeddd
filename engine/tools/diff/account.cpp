#include "diff/account.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "composer/layer_settings.hpp"
#include "core/maths.hpp"
#include "events/line_reader.hpp"
#include "score/timing_log.hpp"
#include "theory/key.hpp"
#include "theory/pitch.hpp"

namespace crosstown::tools {

// Four places tell any two ticks apart.
std::string beat_text(const Timeline& timeline, double beat) {
  const double place = beat - in_beats(bar_at(timeline, beat).start);
  return fmt::format("{}", static_cast<double>(nearest_whole((place + 1) * 1e4)) / 1e4);
}

std::string hash_text(std::string_view bytes, int digits) {
  return fmt::format("{:016x}", checksum(bytes)).substr(0, digits);
}

// Each fact goes into one aspect only, so that a change to one leaves the others as they were.

namespace {

using Json = nlohmann::json;

/// One line of the log. Copying or printing a deep value would recurse, so only scalars are ever taken out.
class LogLine {
 public:
  explicit LogLine(std::string_view text) : json_(Json::parse(text, nullptr, false)) {
    if (!json_.is_object()) fail("expected one whole JSON object a line");
  }

  bool has(std::string_view key) const { return json_.contains(key) && !json_[key].is_null(); }
  bool flag(std::string_view key) const { return has(key) && json_[key] == true; }
  double number(std::string_view key) const { return number_in(field(key), key); }

  /// Without the characters that part items and fields, or that a terminal would act on.
  std::string text(std::string_view key) const {
    if (!field(key).is_string()) fail("field \"{}\": expected text", key);
    auto words = field(key).get<std::string>();
    std::ranges::replace_if(
        words, [](unsigned char letter) { return letter < ' ' || letter == ',' || letter == ';'; }, ' ');
    return words;
  }

  std::string id(std::string_view key) const {
    return field(key).is_string() ? text(key) : fmt::to_string(number(key));
  }

  std::vector<std::string> texts(std::string_view key) const {
    if (!has(key)) return {};
    return mapped(field(key), [&](const Json& item) {
      if (!item.is_string()) fail("field \"{}\": expected a list of names", key);
      return item.get<std::string>();
    });
  }

  std::vector<double> numbers(std::string_view key) const {
    if (!field(key).is_array()) fail("field \"{}\": expected a list", key);
    return mapped(field(key), [&](const Json& item) { return number_in(item, key); });
  }

 private:
  const Json& field(std::string_view key) const {
    if (!has(key)) fail("the field \"{}\" is missing", key);
    return json_[key];
  }

  static double number_in(const Json& json, std::string_view key) {
    constexpr double largest = 1e11;
    if (!json.is_number() || std::abs(json.get<double>()) > largest)
      fail("field \"{}\": expected a number within ±{}", key, largest);
    return json.get<double>();
  }

  Json json_;
};

class Accountant {
 public:
  explicit Accountant(const LogLine& header) {
    if (!header.has("format") || header.text("format") != score::timing_log_format)
      fail("this is not a timing log");
    if (header.number("version") > score::timing_log_version)
      fail("the log has version {}, and this Crosstown reads up to {}", header.number("version"),
           score::timing_log_version);
    for (const composer::BuiltInLayer& row : composer::built_in_layers())
      layers_.add(row.name, row.alias, &row);
    const std::vector<std::string> names = header.texts("layers");
    const std::vector<std::string> generators = header.texts("generators");
    for (std::size_t index = 0; index < std::min(names.size(), generators.size()); ++index)
      layers_.add(names[index], generators[index]);
  }

  void take(const LogLine& line) {
    const std::string type = line.text("type");
    if (type == "summary") {
      is_whole = true;
      return;
    }
    if (!line.has("beat")) return;
    beat_ = line.number("beat");
    if (beat_ < 0 || beat_ > 1e8) fail("the beat is outside the limit of 0 to 100 million");
    cause_ = line.has("event") ? fmt::format("event line {}", line.number("event")) : "";
    if (type == "note") take_note(line);
    if (type == "clip" || type == "clip_stop") take_clip(line, type == "clip");
    if (type == "harmony") take_harmony(line);
    if (type == "city") take_city(line);
    if (type == "tempo") take_tempo(line);
    if (type == "meter") take_meter(line);
    if (type == "section") take_section(line);

    if (type == "episode")
      add(Aspect::rhythm, "episode",
          fmt::format("{}; tension {}", line.text("name"), line.number("tension")));
    if (type == "scenario") add(Aspect::rhythm, "scenario", line.text("name"));
    if (type == "rhythm")
      add(Aspect::rhythm, voice_of(line) + " pattern",
          fmt::format("steps {}; offset {}", fmt::join(line.numbers("steps"), " "), line.number("offset")));
    // A note that is dropped for its pitch still marks its onset, whatever the harmony.
    if (type == "drop" && line.text("why") != "voice_limit") take_onset(line);
    take_move(type, line);
  }

  Account account;
  bool is_whole = false;

 private:
  const score::Layer& row_of(const LogLine& line) const {
    static const score::Layer unknown;
    const composer::LayerSettings* layer = layers_.find(line.text("layer"));
    return layer != nullptr ? *layer->row : unknown;
  }

  std::string voice_of(const LogLine& line) const {
    const std::string layer = line.text("layer");
    return row_of(line).is_split_by_group && line.has("group")
               ? fmt::format("{} {}", layer, line.number("group"))
               : layer;
  }

  std::string on_beat() const { return "beat " + beat_text(account.timeline, beat_); }
  void add(Aspect aspect, std::string voice, std::string value) {
    account.add(aspect, {bar_at(account.timeline, beat_).number, std::move(voice)},
                {std::move(value), beat_, cause_});
  }

  void take_move(const std::string& type, const LogLine& line) {
    if (type == "mix") take_mix(line, line.text("layer"));
    if (type == "bus") take_mix(line, line.text("bus"));
    if (type == "fade")
      add(Aspect::dynamics, line.text("layer") + " fader",
          fmt::format("fades {} over {} frames; {}", line.flag("in") ? "in" : "out", line.number("frames"),
                      on_beat()));
    if (type == "control")
      add(Aspect::dynamics, fmt::format("{} {}", line.text("layer"), line.text("controller")),
          fmt::format("{}; {}", line.has("value") ? fmt::format("{:.2f}", line.number("value")) : "usual",
                      on_beat()));
    if (type == "pause") add(Aspect::dynamics, "mix", "pause; " + on_beat());
    if (type == "bend")
      add(Aspect::dynamics, "mix", fmt::format("bend {:+} cents; {}", line.number("cents"), on_beat()));
    if (type == "effects")
      add(Aspect::dynamics, "mix",
          fmt::format("low-pass {}; high-pass {}; echo {}; {}", line.number("low_pass"),
                      line.number("high_pass"), line.number("echo"), on_beat()));
  }

  void take_tempo(const LogLine& line) {
    const double tempo = line.number("bpm");
    if (tempo < 1 || tempo > 10'000) fail("the tempo is outside the limit of 1 to 10000 BPM");
    account.timeline.change_tempo(beats(beat_), bpm(tempo));
    add(Aspect::rhythm, "tempo", fmt::format("{} BPM", tempo));
  }

  void take_meter(const LogLine& line) {
    const Meter meter =
        parse_meter(fmt::format("{}/{}", line.number("numerator"), line.number("denominator")));
    account.timeline.change_meter(beats(beat_), meter);
    add(Aspect::rhythm, "meter",
        line.has("groups")
            ? fmt::format("{}; groups {}", meter.text(), fmt::join(line.numbers("groups"), "+"))
            : meter.text());
  }

  void take_section(const LogLine& line) {
    cause_ = line.text("cause");
    add(Aspect::rhythm, "section", account.sections[beat_] = line.text("name"));
  }

  void take_clip(const LogLine& line, bool begins) {
    const std::string voice = line.text("layer");
    const std::string clip = "clip " + line.text("clip");
    if (!begins) {
      add(Aspect::rhythm, voice, fmt::format("{}; stops; {}", clip, on_beat()));
      return add(Aspect::dynamics, voice, fmt::format("{}; gone in {} frames", clip, line.number("frames")));
    }
    add(Aspect::rhythm, voice, fmt::format("{}; from frame {}; {}", clip, line.number("from"), on_beat()));
    if (line.has("fade"))
      add(Aspect::dynamics, voice, fmt::format("{}; fades in over {} frames", clip, line.number("fade")));
    account.clips[{bar_at(account.timeline, beat_).number, voice}] = line.text("clip");
  }

  void take_mix(const LogLine& line, const std::string& strip) {
    const auto if_any = [&](const char* key) { return line.has(key) ? line.text(key) + "; " : ""; };
    add(Aspect::dynamics, strip + " fader",
        fmt::format("{}; reverb {}; echo {}; low-pass {}; high-pass {}; {}{}",
                    line.flag("mute") ? "muted" : fmt::format("{} dB", line.number("gain")),
                    line.number("reverb"), line.number("echo"), line.number("low_pass"),
                    line.number("high_pass"), if_any("effects") + if_any("sends"), on_beat()));
  }

  void take_spelling(const LogLine& line) {
    spelling_.reset();
    if (line.has("spelling")) spelling_.emplace(theory::Key{});
    for (const std::string& text : line.texts("spelling")) {
      std::string_view rest = text;
      if (const auto name = theory::take_note_name(rest)) spelling_->use(*name);
    }
  }

  std::string pitch_text(double number) const {
    const auto pitch = static_cast<theory::Pitch>(std::clamp(number, 0.0, 127.0));
    return spelling_ ? spelling_->name_of(pitch) : theory::pitch_name(pitch);
  }

  void take_harmony(const LogLine& line) {
    take_spelling(line);
    std::string window;
    for (const double pitch : line.numbers("window")) window += " " + pitch_text(pitch);
    cause_ = line.text("cause");
    const std::string search =
        line.has("asked") ? fmt::format("; {} common tones asked", line.number("asked")) : "";
    add(Aspect::harmony, "harmony",
        fmt::format("{}{}; window{}; {}; {}{}", line.has("chord") ? line.text("chord") + "; " : "",
                    line.text("scale"), window, on_beat(), line.text("outcome"), search));
  }

  void take_city(const LogLine& line) {
    const auto day = static_cast<std::int64_t>(line.number("week") * 7 + line.number("day"));
    const std::string value =
        fmt::format("hour {}; {} requests; {} cars; {} stopped; score {}{}", line.number("hour"),
                    line.number("requests"), line.number("cars"), line.number("stopped"),
                    line.number("score"), line.flag("night") ? "; night" : "");
    account.add(Aspect::traffic, {day, "city"}, {value, beat_});
  }

  static std::string phrase_of(const LogLine& line) {
    return line.has("phrase") ? "; phrase " + line.text("phrase") : "";
  }

  void take_onset(const LogLine& line) {
    if (row_of(line).bearing.is_rhythm) add(Aspect::rhythm, voice_of(line), on_beat() + phrase_of(line));
  }

  void take_note(const LogLine& line) {
    const std::string voice = voice_of(line);
    const double cents = line.number("cents");
    const bool is_honk = line.has("car");
    if (line.has("phrase")) cause_ = "phrase " + line.text("phrase");
    if (is_honk) {
      cause_ = fmt::format("car {}, {}", line.id("car"), line.text("reason"));
      add(Aspect::horns, voice,
          fmt::format("{}; car {}; {}; {:+} cents", on_beat(), line.id("car"), line.text("reason"), cents));
    }
    if (line.has("pitch"))
      add(Aspect::harmony, voice,
          pitch_text(line.number("pitch")) + (cents == 0 || is_honk ? "" : fmt::format("{:+.1f}", cents)) +
              phrase_of(line));
    take_onset(line);
    if (line.has("sound_hash"))
      add(Aspect::dynamics, "sound " + line.text("sound"), "hash " + line.text("sound_hash"));
    account.sounds[{bar_at(account.timeline, beat_).number, line.text("layer")}].insert(line.text("sound"));
    const double decibels = maths::gain_to_decibels(std::max(line.number("gain"), 1e-6));
    add(Aspect::dynamics, voice,
        fmt::format("{:.2f} dB; pan {:.2f}; {}{}{}{}", decibels, line.number("pan"), line.text("sound"),
                    line.flag("reverse") ? " reversed" : "",
                    line.has("articulation") ? " " + line.text("articulation") : "",
                    line.flag("slur") ? " slurred" : ""));
  }

  composer::LayerTable layers_;
  std::optional<theory::Spelling> spelling_;
  double beat_ = 0;
  std::string cause_;
};

}  // namespace

Account read_timing_log(std::istream& input, const std::string& name) {
  events::LineReader lines(input, name);
  const auto first = lines.next();
  if (!first) fail("{}: the timing log is empty", name);
  Accountant accountant = at_place(lines.place(), [&] { return Accountant(LogLine(*first)); });
  while (const auto line = lines.next()) at_place(lines.place(), [&] { accountant.take(LogLine(*line)); });
  if (!accountant.is_whole) fail_at(lines.place(), "the log is cut off before its summary");
  return std::move(accountant.account);
}

}  // namespace crosstown::tools
