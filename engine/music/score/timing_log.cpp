#include "score/timing_log.hpp"

namespace crosstown::score {
namespace {

double to_four_places(double value) { return static_cast<double>(nearest_whole(value * 1e4)) / 1e4; }

void add_fields(const StripLevels& levels, MixMove move, JsonLine& line) {
  line.field("gain", to_four_places(levels.gain + levels.master_gain)).field("mute", levels.mute);
  line.field("reverb", as_fraction(levels.reverb)).field("echo", as_fraction(levels.echo));
  line.field("low_pass", to_four_places(levels.low_pass))
      .field("high_pass", to_four_places(levels.high_pass));
  line.field("resonance", as_fraction(levels.resonance)).field("width", to_four_places(levels.width));
  Inserts heard = levels.effects.value_or(Inserts{});
  std::erase_if(heard, [](const InsertSettings& insert) { return insert.presence == 0; });
  if (!heard.empty()) line.field("effects", text_of(heard));
  if (!levels.sends.empty()) line.field("sends", text_of(levels.sends));
  line.field("frames", move.length.count);
}

void add_fields(const RoomChange& change, JsonLine& line) {
  line.field("reverb_time", in_seconds(change.room.reverb_time))
      .field("echo_frames", change.room.echo_time.count);
  line.field("echo_feedback", as_fraction(change.room.echo_feedback))
      .field("frames", change.move.length.count);
}

std::vector<int> numbers_of(const std::vector<theory::PitchClass>& tones) {
  return mapped(tones, &theory::PitchClass::number);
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
  line.field("layer", change.layer->name).field("group", change.group);
  line.field("steps", mapped(change.rhythm.steps(), in_beats));
  line.field("offset", in_beats(change.rhythm.offset()));
}

void add_cause(const std::optional<Cause>& cause, JsonLine& line) {
  if (cause) line.field("event", cause->event_line).field("delay", cause->delay.count);
}

void add_fields(const SectionChange& change, JsonLine& line) {
  line.field("name", change.name).field("cause", change.cause);
  if (!change.reason.empty()) line.field("reason", change.reason);
  add_cause(change.call, line);
}

void add_fields(const Note& note, JsonLine& line) {
  line.field("id", note.id).field("layer", note.layer->name).field("sound", note.sound->name);
  line.field("frames", note.length ? std::optional(note.length->count) : std::nullopt);
  line.field("pitch", note.pitch).field("cents", to_four_places(note.cents + note.tuning));
  line.field("gain", to_four_places(note.gain)).field("pan", to_four_places(note.pan));
  line.field("reverse", note.reverse);
  if (note.group) line.field("group", note.group);
  if (note.grid) line.field("grid", in_beats(*note.grid));
  add_cause(note.cause, line);
  if (note.annotation) note.annotation->write(line);
  if (!note.phrase.empty()) line.field("phrase", note.phrase);
  if (note.place_in_phrase) line.field("phrase_beat", in_beats(*note.place_in_phrase));
  if (!note.treatment.empty()) line.field("treatment", std::string(note.treatment));
  if (note.drum_key) line.field("drum_key", note.drum_key);
  if (note.is_written) line.field("written", true);
  if (note.is_slurred) line.field("slur", true);
  if (note.articulation != nullptr) line.field("articulation", note.articulation->name);
  if (note.part != 0) line.field("channel", note.part + 1);
}

void add_fields(const Control& control, JsonLine& line) {
  line.field("layer", control.layer->name).field("controller", theory::controller_name(control.controller));
  line.field("value", control.value ? std::optional(to_four_places(*control.value)) : std::nullopt);
  line.field("frames", control.glide.count);
  if (control.part != 0) line.field("channel", control.part + 1);
}

void add_fields(const Clip& clip, Frames now, SampleRate rate, JsonLine& line) {
  const ClipCourse& course = clip.course;
  line.field("id", clip.id).field("layer", clip.layer->name).field("clip", clip.name);
  if (!clip.begins()) {
    line.field("frames", std::max(Frames{}, course.silent_at() - now).count);
    return;
  }
  line.field("from", converted(course.opening.at - course.origin, rate, clip.audio.file->rate).count);
  const Frames end = clip.step == ClipStep::stinger ? course.silent_at() : course.end_of_lap();
  line.field("frames", (end - now).count).field("why", clip.step);
  if (course.fade.end() > now) line.field("fade", (course.fade.end() - now).count);
  add_cause(clip.cause, line);
}

}  // namespace

TimingLog::TimingLog(ByteSink& sink, const std::string& scenario, Seed seed, SampleRate rate,
                     const Layers& layers)
    : sink_(sink), rate_(rate) {
  line_.begin("header").field("format", std::string(timing_log_format)).field("version", timing_log_version);
  line_.field("scenario", scenario).field("seed", seed).field("sample_rate", rate.hertz);
  std::vector<std::string> names;
  std::vector<std::string> generators;
  for (const auto& layer : layers) {
    if (layer->name == layer->built_in_name) continue;
    names.push_back(layer->name);
    generators.emplace_back(layer->generator);
  }
  if (!names.empty()) line_.field("layers", names).field("generators", generators);
  line_.end(sink_);
}

// Ramps are left out: they are many, and explain nothing that their note does not.
void TimingLog::play(const Cue& cue) {
  bool has_begun = false;
  const auto begin = [&](std::string_view type, double beats_late = 0) -> JsonLine& {
    has_begun = true;
    return line_.begin(type).field("frame", cue.frame.count).field("beat", in_beats(cue.beat) + beats_late);
  };
  match(
      cue.what, [&](const TempoChange& what) { begin("tempo").field("bpm", what.tempo.bpm()); },
      [&](const HarmonyChange& what) { add_fields(what, begin("harmony")); },
      [&](const RhythmChange& what) { add_fields(what, begin("rhythm")); },
      [&](const Note& what) {
        add_fields(what, begin("note"));
        if (what.sound->fingerprint != 0 && named_sounds_.insert(what.sound->name).second)
          line_.field("sound_hash", fmt::format("{:010x}", what.sound->fingerprint >> 24));
      },
      [&](const Clip& what) {
        if (what.step != ClipStep::change)
          add_fields(what, cue.frame, rate_, begin(what.begins() ? "clip" : "clip_stop", what.beats_late));
      },
      [&](const LayerFade& what) {
        if (what.length > Frames{})
          begin("fade")
              .field("layer", what.layer->name)
              .field("in", what.to > 0)
              .field("frames", what.length.count);
      },
      [&](const Control& what) { add_fields(what, begin("control")); },
      [&](const Release& what) { begin("release").field("id", what.id).field("why", what.why); },
      [&](const Effects& what) {
        begin("effects").field("low_pass", what.low_pass_hertz).field("high_pass", what.high_pass_hertz);
        line_.field("echo", what.echo);
      },
      [&](const Bend& what) {
        begin("bend").field("cents", to_four_places(what.cents)).field("frames", what.length.count);
      },
      [&](const Drop& what) {
        begin("drop").field("layer", what.layer->name).field("why", what.why);
        if (what.group) line_.field("group", what.group);
      },
      [&](const Remark& what) { what.annotation->write(begin(what.type)); },
      [&](const MeterChange& what) {
        begin("meter").field("numerator", what.meter.numerator).field("denominator", what.meter.denominator);
        line_.field("groups", what.meter.groups());
      },
      [&](const SectionChange& what) { add_fields(what, begin("section")); },
      [&](const ParameterChange& what) {
        begin("parameter").field("name", what.name).field("value", what.value);
      },
      [&](const SignalHeard& what) { begin("signal").field("name", what.name); },
      [&](const ScenarioChange& what) { begin("scenario").field("name", what.name); },
      [&](const Pause& what) { begin("pause").field("frames", what.fade.count); },
      [&](const Standstill& what) { begin("standstill").field("frames", what.length.count); },
      [&](const StripChange& what) {
        if (!what.move.is_passing)
          add_fields(what.levels, what.move, begin("mix").field("layer", what.layer->name));
      },
      [&](const BusChange& what) {
        if (!what.move.is_passing) add_fields(what.levels, what.move, begin("bus").field("bus", what.bus));
      },
      [&](const RoomChange& what) {
        if (!what.move.is_passing) add_fields(what, begin("room"));
      });
  if (has_begun) line_.end(sink_);
}

void TimingLog::finish(const Summary& summary) {
  line_.begin("summary").field("frames", summary.length.count).field("notes", summary.notes);
  line_.field("peak_voices", summary.peak_voices).field("score", summary.score);
  line_.field("ending", std::string(summary.game_over ? "game_over" : "duration")).end(sink_);
}

}  // namespace crosstown::score
