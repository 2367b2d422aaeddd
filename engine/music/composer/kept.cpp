#include "composer/kept.hpp"

#include "composer/composition.hpp"
#include "events/journal.hpp"

namespace crosstown {

namespace {

const composer::Composition& score_in(const State& state) {
  return *state.context<composer::ScoreContext>().composition;
}

std::string kept_name(State& state, std::string name) {
  state.whole(name);
  return name;
}

std::string name_of_clip(const State& state, const std::filesystem::path& path) {
  const std::filesystem::path near = path.lexically_relative(state.context<composer::ScoreContext>().folder);
  return (near.empty() || path.empty() ? path : near).generic_string();
}

instruments::SharedClipFile clip_named(const State& state, const std::string& name) {
  for (const auto& entry : score_in(state).files->clips) {
    if (name_of_clip(state, entry.second->path) == name) return entry.second;
  }
  return nullptr;
}

}  // namespace

void keep(State& state, const score::Layer*& layer) {
  const std::string name = kept_name(state, state.loads() ? "" : layer->name);
  if (!state.loads()) return;
  const composer::LayerSettings* const found = score_in(state).music.layers.find(name);
  if (found == nullptr) throw Missing("layer", name);
  layer = found->row.get();
}

void keep(State& state, composer::LayerId& layer) {
  const score::Layer* row =
      state.loads() ? nullptr : score_in(state).music.layers.begin()[layer.value].row.get();
  keep(state, row);
  layer.value = row->index;
}

void keep(State& state, instruments::Sound& sound) {
  const std::string name = kept_name(state, state.loads() ? "" : sound->name);
  if (!state.loads()) return;
  const std::vector<instruments::Sound> all = score_in(state).sounds.all();
  const auto found = std::ranges::find(all, name, &instruments::Instrument::name);
  if (found == all.end()) throw Missing("sound", name);
  sound = *found;
}

// A place in one of another length would mean nothing.
void keep(State& state, instruments::SharedClipFile& file) {
  std::string name = state.loads() ? "" : name_of_clip(state, file->path);
  std::int64_t frames = state.loads() ? 0 : file->length.count;
  state("name frames", name, frames);
  if (state.loads()) file = clip_named(state, name);
  if (!file || file->length.count != frames) throw Missing("place in the clip", name);
}

void keep(State& state, std::filesystem::path& path) {
  const std::string name = kept_name(state, name_of_clip(state, path));
  if (!state.loads()) return;
  const instruments::SharedClipFile file = clip_named(state, name);
  path = file ? file->path : std::filesystem::path();
}

void keep(State& state, std::string_view& word) {
  const std::string text = kept_name(state, std::string(word));
  if (state.loads()) word = *state.context<composer::ScoreContext>().words->insert(text).first;
}

void keep(State& state, events::Event& event) {
  events::Packer pack;
  pack(event);
  const events::LineNumber line = event.line;
  state.field("event", pack.bytes);
  if (state.loads()) event = events::Unpacker(pack.bytes).next().value_or(event);
  state.field("line", event.line = line);
}

void keep(State& state, events::Point& point) { state("x y", point.x, point.y); }

void keep(State& state, const theory::NamedScale*& scale) {
  const std::string name = kept_name(state, scale != nullptr ? scale->name : "");
  const auto found = std::ranges::find(theory::named_scales(), name, &theory::NamedScale::name);
  if (state.loads()) scale = found != theory::named_scales().end() ? &*found : nullptr;
}

void keep(State& state, theory::NoteName& name) { state.whole(name.from_c); }

void keep(State& state, theory::Degree& degree) {
  state("step sharps octaves", degree.step, degree.sharps, degree.octaves);
}

void keep(State& state, std::variant<theory::NoteName, theory::Degree>& root) {
  bool is_degree = std::holds_alternative<theory::Degree>(root);
  state.field("is_degree", is_degree);
  if (state.loads()) root = theory::NoteName{};
  if (state.loads() && is_degree) root = theory::Degree{};
  std::visit([&](auto& value) { state.field("value", value); }, root);
}

void keep(State& state, theory::Key& key) { state("tonic mode named", key.tonic, key.mode, key.named); }

void keep(State& state, theory::WrittenKey& key) {
  state("tonic mode named", key.tonic, key.mode, key.named);
}

void keep(State& state, theory::WrittenPitch& pitch) { state.whole(pitch.pitch); }

void keep(State& state, theory::PitchRange& range) { state("low high", range.low, range.high); }

void keep(State& state, theory::Chord& chord) {
  state("symbol root intervals bass is_silent", chord.symbol, chord.root, chord.intervals, chord.bass,
        chord.is_silent);
}

void keep(State& state, theory::Progression::Step& step) {
  state("chord bars beats", step.chord, step.bars, step.beats);
}

void keep(State& state, theory::Progression& progression) { state.whole(progression.steps); }

void keep(State& state, theory::Steps::Hit& hit) {
  state("place length room letter", hit.place, hit.length, hit.room, hit.letter);
}

void keep(State& state, theory::PhraseNote& note) {
  state("at length pitch degree stress velocity", note.at, note.length, note.pitch, note.degree, note.stress,
        note.velocity);
  state("articulation is_slurred slurs_on", note.articulation, note.is_slurred, note.slurs_on);
}

void keep(State& state, theory::PhraseControl& control) {
  state("at controller value is_by_wheel is_mark", control.at, control.controller, control.value,
        control.is_by_wheel, control.is_mark);
  if (control.controller < 0 || control.controller >= theory::controller::count)
    fail("it names no controller");
}

void keep(State& state, theory::Phrase& phrase) {
  state("notes length pickup bar_lines", phrase.notes, phrase.length, phrase.pickup, phrase.bar_lines);
  state("bar_length controls dynamics", phrase.bar_length, phrase.controls, phrase.dynamics);
}

void keep(State& state, score::Note& note) {
  state("id layer sound length pitch cents gain pan", note.id, note.layer, note.sound, note.length,
        note.pitch, note.cents, note.gain, note.pan);
  state("reverse fade_in fade_out skip group lets_go", note.reverse, note.fade_in, note.fade_out, note.skip,
        note.group, note.lets_go);
  state("vibrato vibrato_cents settling tremolo tremolo_depth", note.vibrato.hertz, note.vibrato.cents,
        note.vibrato.settling, note.tremolo.hertz, note.tremolo.depth);
  state("glide_cents glide velocity drum_key", note.portamento.from_cents, note.portamento.length,
        note.velocity, note.drum_key);
  std::string articulation = note.articulation != nullptr ? note.articulation->name : "";
  state("tuning part is_slurred slurs_on articulation", note.tuning, note.part, note.is_slurred,
        note.slurs_on, articulation);
  if (!state.loads()) return;
  note.sound = score_in(state).sounds.in_place_of(note.sound);
  note.articulation = note.sound->playing.articulation(articulation);
}

void keep(State& state, score::HarmonyChange& change) {
  state("cause outcome scale window chord key", change.cause, change.outcome, change.scale, change.window,
        change.chord, change.key);
}

void keep(State& state, dsp::PowerFade& fade) {
  state("from to start length", fade.from, fade.to, fade.start, fade.length);
}

// Its frames are the file's, whatever the rate of the output.
void keep(State& state, score::ClipAudio& audio) {
  std::optional<std::pair<std::int64_t, std::int64_t>> seam;
  if (audio.seam) seam = {audio.seam->start.count, audio.seam->end.count};
  state("file seam", audio.file, seam);
  if (seam) audio.seam = {{seam->first}, {seam->second}};
}

void keep(State& state, score::Clip& clip) {
  score::ClipCourse& course = clip.course;
  state("id layer name audio step", clip.id, clip.layer, clip.name, clip.audio, clip.step);
  state("origin opens_at opening closes_at closing", course.origin, course.opening.at, course.opening.length,
        course.closing.at, course.closing.length);
  state("settling fade length loop_start lap", course.settling, course.fade, course.length, course.loop_start,
        course.lap);
  state("is_seamless repeats pan", course.is_seamless, course.repeats, course.pan);
}

}  // namespace crosstown
