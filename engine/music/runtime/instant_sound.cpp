#include "runtime/instant_sound.hpp"

#include <algorithm>
#include <cmath>

#include "composer/signals.hpp"
#include "runtime/renderer.hpp"

namespace crosstown::runtime {

namespace {

/// The game waits while it is rendered.
constexpr Micros longest_instant = seconds(5);

/// Keeps what one layer plays.
struct LayerCues final : score::CueSink {
  void play(const score::Cue& cue) override {
    const auto* const control = std::get_if<score::Control>(&cue.what);
    const bool is_of_a_note = std::holds_alternative<score::Note>(cue.what) ||
                              std::holds_alternative<score::Release>(cue.what) ||
                              std::holds_alternative<score::Ramp>(cue.what);
    if (control != nullptr ? control->layer == layer : is_of_a_note && has_begun) cues.push_back(cue);
  }

  const score::Layer* layer = nullptr;
  bool has_begun = false;
  std::vector<score::Cue> cues;
};

// The keys of other layers would have their files opened again, and the mix comes from its cues.
void take_keys_for(const score::Layer& layer, Node keys, composer::Composition& score) {
  std::erase_if(keys.children, [](const Node& key) { return key.key != "music" && key.key != "layers"; });
  if (Node* const layers = keys.find("layers"))
    std::erase_if(layers->children, [&](const Node& key) { return !same_name(key.key, layer.name); });
  const composer::ParameterValues values(score.parameters);
  composer::Arrangement trial = static_cast<const composer::Arrangement&>(score);
  try {
    trial.take(keys, score.scope(values, true));
  } catch (const Error&) {
    return;  // The composer has warned of it, and skipped it too.
  }
  static_cast<composer::Arrangement&>(score) = std::move(trial);
}

/// With no form, and with files of its own, since the composer may be adding to the scenario's.
composer::Composition score_for(const score::Layer& layer, const Scene& scene) {
  const scenario::Scenario& whole = *scene.scenario;
  composer::Composition score{static_cast<const composer::Arrangement&>(whole)};
  score.assets = whole.assets;
  score.sounds = whole.sounds;
  score.added = whole.added;
  score.groups = whole.groups;
  score.parameters = whole.parameters;
  score.files->impulses = whole.impulses;
  const auto take_settings = [&](bool over_section) {
    for (const auto& setting : scene.settings) {
      if (setting.second.is_over_section == over_section) take_keys_for(layer, setting.second.keys, score);
    }
  };
  take_settings(false);
  if (const auto section = whole.sections.find(scene.section))
    take_keys_for(layer, whole.sections[*section].overlay, score);
  take_settings(true);
  // A phrase moves from the key that it was written in.
  score.music.key = whole.music.key;
  score.music.progression = whole.music.progression;
  score.music.tempo = scene.tempo;
  return score;
}

void take_harmony(const score::HarmonyChange& heard, composer::Harmony& harmony) {
  if (heard.chord) harmony.take("start", *heard.chord, heard.key);
  else
    harmony.take("start", heard.scale.root(),
                 mapped(heard.scale.pitch_classes(),
                        [](theory::PitchClass tone) { return tone.from(theory::window_centre); }));
}

std::vector<score::Cue> compose_phrase(const Scene& scene, const composer::Signal& signal,
                                       const NameInUse& name, Seed seed, SampleRate rate) {
  LayerCues sink;
  sink.layer = scene.scenario->music.layers.named(signal.layer->name).row.get();
  const composer::Composition score = score_for(*sink.layer, scene);
  composer::PieceState piece{seed, score.groups, Timeline({}, rate), sink};
  for (const composer::Extension* extension : composer::extensions())
    piece.extensions.push_back(extension->begin(score));
  composer::Performance performance(score, piece, nullptr);
  performance.keys.open_with(scene.parameters);
  performance.start(nullptr, nullptr);
  performance.clock.clear();
  if (scene.harmony) take_harmony(*scene.harmony, performance.harmony);
  sink.has_begun = true;
  const composer::SharedPhrase phrase = name.in(performance.settings().phrases);
  performance.parts.find<composer::Signals>()->play(
      phrase, performance.settings().layers.named(signal.layer->name), phrase->pickup, {signal.fit});
  performance.clock.run_before(longest_instant * 2);
  return std::move(sink.cues);
}

score::Cue cue_of_clip(const composer::WrittenClip& written, const composer::LayerSettings& layer,
                       SampleRate rate) {
  const auto* const keys = layer.own.as<composer::ClipSettings>();
  score::Clip clip{.id = {0},
                   .layer = layer.row.get(),
                   .name = written.file,
                   .audio = {written.audio},
                   .step = score::ClipStep::stinger};
  clip.course = {.length = clip.audio.length_at(rate), .pan = keys != nullptr ? keys->pan : 0};
  return {{}, {}, clip};
}

void set_mix(const Scene& scene, Renderer& renderer) {
  for (const auto& entry : scene.mix) {
    score::Cue cue{{}, {}, entry.second.what};
    const auto at_once = [](auto& change) {
      if constexpr (requires { change.move; }) change.move = {};
    };
    std::visit(at_once, cue.what);
    if (auto* const change = std::get_if<score::StripChange>(&cue.what)) {
      const composer::LayerSettings* const own = scene.scenario->music.layers.find(change->layer->name);
      if (own == nullptr) continue;
      change->layer = own->row.get();
    }
    renderer.play(cue);
  }
}

/// Of the last key or clip. An echo may be silent for a long time before it repeats.
Frames earliest_end(const Scene& scene, std::span<const score::Cue> cues, Frames tail) {
  Frames end;
  for (const score::Cue& cue : cues) {
    match(
        cue.what,
        [&](const score::Note& note) { end = std::max(end, cue.frame + note.length.value_or(Frames{})); },
        [&](const score::Clip& clip) { end = std::max(end, clip.course.silent_at()); });
  }
  const auto effects = scene.mix.find("effects");
  const bool echoes = effects != scene.mix.end() && std::get<score::Effects>(effects->second.what).echo > 0;
  return echoes ? end + tail : end;
}

bool is_under(std::span<const float> audio, float level) {
  return std::ranges::all_of(audio, [=](float sample) { return std::abs(sample) <= level; });
}

void fade_end(std::vector<float>& track, std::size_t samples) {
  for (std::size_t back = 0; back < samples; ++back) {
    const std::size_t frames_left = back / synth::channels;
    track[track.size() - 1 - back] *=
        static_cast<float>(frames_left * synth::channels) / static_cast<float>(samples);
  }
}

}  // namespace

// The composer draws its own chances, so a signal's section might otherwise come without its sound.
const composer::Signal* instant_signal(const Scene& scene, std::string_view name) {
  const auto index = scene.scenario->signals.find(name);
  if (!index) return nullptr;
  const composer::Signal& signal = scene.scenario->signals[*index];
  const bool is_always_answered = signal.chance == whole_share && signal.rest == BeatTicks{};
  if (signal.at.kind != composer::Landing::Kind::now || signal.after > BeatTicks{} || !signal.layer ||
      (signal.phrase.empty() && signal.clip.empty()) || (signal.section && !is_always_answered))
    return nullptr;
  const Timeline steady(scene.tempo);
  const auto is_short_phrase = [&](const NameInUse& one) {
    const composer::SharedPhrase phrase = one.in(scene.scenario->music.phrases);
    return steady.time_at(phrase->pickup + phrase->length) <= longest_instant;
  };
  const auto is_short_clip = [&](const composer::WrittenClip& one) {
    return one.audio->rate.time(one.audio->length) <= longest_instant;
  };
  return std::ranges::all_of(signal.phrase, is_short_phrase) &&
                 std::ranges::all_of(signal.clip, is_short_clip)
             ? &signal
             : nullptr;
}

int turns_of(const composer::Signal& signal) {
  return static_cast<int>(std::max<std::size_t>(1, signal.phrase.size()) *
                          std::max<std::size_t>(1, signal.clip.size()));
}

std::vector<score::Cue> compose_instant(const Scene& scene, const composer::Signal& signal, int turn,
                                        Seed seed, SampleRate rate) {
  std::vector<score::Cue> cues;
  if (!signal.phrase.empty())
    cues = compose_phrase(scene, signal, composer::in_turn(signal.phrase, turn), seed, rate);
  if (!signal.clip.empty())
    cues.insert(cues.begin(), cue_of_clip(composer::in_turn(signal.clip, turn),
                                          scene.scenario->music.layers.named(signal.layer->name), rate));
  return cues;
}

InstantSound render_instant(const Scene& scene, std::span<const score::Cue> cues, SampleRate rate,
                            const std::vector<std::string>& stems, double trim) {
  constexpr float minus_70_decibels = 0.0003F;
  const Frames step = rate.frames(seconds(0.1));
  const Frames tail = rate.frames(seconds(4));
  const mixer::Setup setup{scene.scenario->mix,    scene.tempo, rate, !stems.empty(), trim,
                           scene.scenario->assets, stems};
  const auto renderer = std::make_unique<Renderer>(setup);
  set_mix(scene, *renderer);
  for (const score::Cue& cue : cues) renderer->play(cue);
  const Frames end = earliest_end(scene, cues, tail);
  InstantSound sound{std::vector<std::vector<float>>(setup.tracks())};
  for (bool is_over = false; !is_over;) {
    const auto tracks = renderer->render(step);
    for (std::size_t track = 0; track < tracks.size(); ++track)
      sound.tracks[track].insert(sound.tracks[track].end(), tracks[track].begin(), tracks[track].end());
    is_over =
        sound.length >= end && (sound.length >= end + tail || is_under(tracks.front(), minus_70_decibels));
    sound.length += step;
  }
  for (std::vector<float>& track : sound.tracks) {
    fade_end(track, static_cast<std::size_t>(step.count * synth::channels));
    if (is_under(track, 0)) track = std::vector<float>();
  }
  return sound;
}

}  // namespace crosstown::runtime
