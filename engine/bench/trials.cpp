#include "bench/trials.hpp"

#include "bench/results.hpp"
#include "bench/voice_load.hpp"

namespace crosstown::bench {

namespace {

using score::Note;

constexpr int feature_voices = 256;

Trial feature(const char* name, Frames length, const std::function<void(Note&)>& add_feature) {
  Trial trial{"feature", name, voice_load(feature_voices, length, bench_rate)};
  for (Note& note : trial.notes) {
    note.vibrato = {};
    note.tremolo = {};
    add_feature(note);
  }
  return trial;
}

/// As the engines of cars are, five times a second.
Trial steered_voices(Frames length) {
  Trial trial = feature("ramps", length, [](Note& /*note*/) {});
  trial.steer = [notes = trial.notes](synth::Synth& synth, Frames from, Frames to) {
    constexpr Frames gap = bench_rate.frames(seconds(0.2));
    for (Frames at = round_up(from, gap); at < to; at += gap) {
      const double side = at / gap % 2 == 0 ? 1 : -1;
      for (const Note& note : notes)
        synth.play({{}, at, score::Ramp{note.id, gap, note.cents + 20 * side, note.gain, note.pan * side}});
    }
  };
  return trial;
}

Trial effect(const char* name, Frames length, synth::BusSettings bus, score::Effects effects = {}) {
  Trial trial{"effect", name, voice_load(1, length, bench_rate)};
  trial.setup.mix.buses[trial.notes.front().layer] = bus;
  trial.steer = [effects](synth::Synth& synth, Frames from, Frames /*to*/) {
    if (from == Frames{}) synth.play({{}, {}, effects});
  };
  return trial;
}

}  // namespace

std::vector<Trial> breakdown_trials(Frames length) {
  constexpr Share send = percent(30);
  return {feature("none", length, [](Note& /*note*/) {}),
          feature("vibrato", length,
                  [](Note& note) {
                    note.vibrato = {5, 20};
                  }),
          feature("tremolo", length,
                  [](Note& note) {
                    note.tremolo = {3, 0.3};
                  }),
          feature("portamento", length,
                  [&](Note& note) {
                    note.portamento = {-200, length};
                  }),
          feature("reverse", length, [](Note& note) { note.reverse = true; }), steered_voices(length),
          // A sudden start needs every frame, as a bright sound does.
          feature("full band", length, [](Note& note) { note.fade_in = {}; }), effect("none", length, {}),
          effect("reverb", length, {.reverb = send}),
          effect("reverb and echo", length, {.reverb = send, .echo = send}, {.echo = 1}),
          effect("low-pass", length, {}, {.low_pass_hertz = 1000}),
          effect("high-pass", length, {}, {.high_pass_hertz = 300}),
          effect("limiting", length, {.gain = 24})};
}

}  // namespace crosstown::bench
