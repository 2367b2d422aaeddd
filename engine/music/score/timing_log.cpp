#include "score/timing_log.hpp"

#include "core/types.hpp"

namespace crosstown::score {
namespace {

double to_four_places(double value) { return static_cast<double>(nearest_whole(value * 1e4)) / 1e4; }

void add_fields(const TempoChange& change, JsonLine& line) { line.field("bpm", change.tempo.bpm()); }

void add_fields(const MeterChange& change, JsonLine& line) {
  line.field("numerator", change.meter.numerator).field("denominator", change.meter.denominator);
  line.field("groups", change.meter.groups());
}

void add_fields(const SectionChange& change, JsonLine& line) {
  line.field("name", change.name).field("cause", change.cause);
}

void add_fields(const ParameterChange& change, JsonLine& line) {
  line.field("name", change.name).field("value", change.value);
}

void add_fields(const SignalHeard& signal, JsonLine& line) { line.field("name", signal.name); }

void add_fields(const ScenarioChange& change, JsonLine& line) { line.field("name", change.name); }

void add_fields(const Pause& pause, JsonLine& line) { line.field("frames", pause.fade.count); }

void add_fields(const StripChange& change, JsonLine& line) {
  const StripLevels& levels = change.levels;
  line.field("layer", change.layer->name)
      .field("gain", to_four_places(levels.gain))
      .field("mute", levels.mute);
  line.field("reverb", as_fraction(levels.reverb)).field("echo", as_fraction(levels.echo));
  line.field("low_pass", to_four_places(levels.low_pass))
      .field("high_pass", to_four_places(levels.high_pass));
  line.field("resonance", as_fraction(levels.resonance)).field("width", to_four_places(levels.width));
  if (levels.effects) line.field("effects", text_of(levels.effects));
  line.field("frames", change.move.length.count);
}

void add_fields(const RoomChange& change, JsonLine& line) {
  line.field("reverb_time", in_seconds(change.room.reverb_time))
      .field("echo_frames", change.room.echo_time.count);
  line.field("echo_feedback", as_fraction(change.room.echo_feedback))
      .field("frames", change.move.length.count);
}

std::vector<int> numbers_of(const std::vector<theory::PitchClass>& tones) {
  std::vector<int> numbers;
  std::ranges::transform(tones, std::back_inserter(numbers), &theory::PitchClass::number);
  return numbers;
}

void add_fields(const HarmonyChange& change, JsonLine& line) {
  line.field("cause", PlainWord{change.cause})
      .field("outcome", change.outcome)
      .field("scale", change.scale_name());
  line.field("pitch_classes", numbers_of(change.scale.pitch_classes())).field("window", change.window);
  if (change.chord)
    line.field("chord", change.chord->symbol)
        .field("chord_tones",
               change.chord->is_silent ? std::vector<int>() : numbers_of(change.chord->pitch_classes()));
  line.field("key", change.key.text()).field("spelling", change.spelling().names());
  if (const auto& search = change.search) {
    line.field("asked", search->asked).field("common", search->common).field("attempts", search->attempts);
  }
}

void add_fields(const RhythmChange& change, JsonLine& line) {
  std::vector<double> steps;
  for (const BeatTicks step : change.rhythm.steps()) steps.push_back(in_beats(step));
  line.field("layer", change.layer->name).field("group", change.group);
  line.field("steps", steps).field("offset", in_beats(change.rhythm.offset()));
}

void add_fields(const Note& note, JsonLine& line) {
  line.field("id", note.id).field("layer", note.layer->name).field("sound", note.sound->name);
  line.field("frames", note.length ? std::optional(note.length->count) : std::nullopt);
  line.field("pitch", note.pitch).field("cents", to_four_places(note.cents));
  line.field("gain", to_four_places(note.gain)).field("pan", to_four_places(note.pan));
  line.field("reverse", note.reverse);
  if (note.group) line.field("group", note.group);
  if (note.grid) line.field("grid", in_beats(*note.grid));
  if (note.cause) line.field("event", note.cause->event_line).field("delay", note.cause->delay.count);
  if (note.annotation) note.annotation->write(line);
  if (!note.phrase.empty()) line.field("phrase", note.phrase);
  if (!note.treatment.empty()) line.field("treatment", std::string(note.treatment));
  if (note.drum_key) line.field("drum_key", note.drum_key);
  if (note.is_written) line.field("written", true);
}

void add_fields(const Release& release, JsonLine& line) {
  line.field("id", release.id).field("why", release.why);
}

void add_fields(const Drop& drop, JsonLine& line) {
  line.field("layer", drop.layer->name).field("why", drop.why);
  if (drop.group) line.field("group", drop.group);
}

void add_fields(const Effects& effects, JsonLine& line) {
  line.field("low_pass", effects.low_pass_hertz)
      .field("high_pass", effects.high_pass_hertz)
      .field("echo", effects.echo);
}

void add_fields(const Bend& bend, JsonLine& line) {
  line.field("cents", to_four_places(bend.cents)).field("frames", bend.length.count);
}

void add_fields(const Remark& remark, JsonLine& line) { remark.annotation->write(line); }

}  // namespace

TimingLog::TimingLog(ByteSink& sink, const std::string& scenario, Seed seed, SampleRate rate,
                     const Layers& layers)
    : sink_(sink) {
  line_.begin("header").field("format", std::string(timing_log_format)).field("version", timing_log_version);
  line_.field("scenario", scenario).field("seed", seed).field("sample_rate", rate.hertz);
  std::vector<std::string> names;
  std::vector<std::string> generators;
  for (const auto& layer : layers) {
    if (layer->is_built_in()) continue;
    names.push_back(layer->name);
    generators.emplace_back(layer->generator);
  }
  if (!names.empty()) line_.field("layers", names).field("generators", generators);
  line_.end(sink_);
}

// Ramps are left out: they are many, and explain nothing that their note does not.
void TimingLog::play(const Cue& cue) {
  const auto write = [&](std::string_view type, const auto& what) {
    add_fields(what, line_.begin(type).field("frame", cue.frame.count).field("beat", in_beats(cue.beat)));
    line_.end(sink_);
  };
  match(
      cue.what, [&](const TempoChange& what) { write("tempo", what); },
      [&](const HarmonyChange& what) { write("harmony", what); },
      [&](const RhythmChange& what) { write("rhythm", what); },
      [&](const Note& what) {
        add_fields(what,
                   line_.begin("note").field("frame", cue.frame.count).field("beat", in_beats(cue.beat)));
        if (what.sound->fingerprint != 0 && named_sounds_.insert(what.sound->name).second)
          line_.field("sound_hash", fmt::format("{:010x}", what.sound->fingerprint >> 24));
        line_.end(sink_);
      },
      [&](const Release& what) { write("release", what); },
      [&](const Effects& what) { write("effects", what); }, [&](const Bend& what) { write("bend", what); },
      [&](const Drop& what) { write("drop", what); }, [&](const Remark& what) { write(what.type, what); },
      [&](const MeterChange& what) { write("meter", what); },
      [&](const SectionChange& what) { write("section", what); },
      [&](const ParameterChange& what) { write("parameter", what); },
      [&](const SignalHeard& what) { write("signal", what); },
      [&](const ScenarioChange& what) { write("scenario", what); },
      [&](const Pause& what) { write("pause", what); },
      [&](const StripChange& what) {
        if (!what.move.is_passing) write("mix", what);
      },
      [&](const RoomChange& what) {
        if (!what.move.is_passing) write("room", what);
      });
}

void TimingLog::finish(const Summary& summary) {
  line_.begin("summary").field("frames", summary.length.count).field("notes", summary.notes);
  line_.field("peak_voices", summary.peak_voices).field("score", summary.score);
  line_.field("ending", std::string(summary.game_over ? "game_over" : "duration")).end(sink_);
}

}  // namespace crosstown::score
