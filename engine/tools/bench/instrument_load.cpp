#include "bench/instrument_load.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "bench/results.hpp"
#include "files/inputs.hpp"
#include "scenario/scenario.hpp"
#include "scenario/sources.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::bench {

namespace {

constexpr int timed_velocity = 100;

scenario::Scenario scenario_of(std::span<const std::string> assignments, const Warn& warn) {
  scenario::Source source;
  for (const std::string& assignment : assignments)
    merge(source.tree, scenario::parse_assignment(assignment));
  composer::gather_layer_keys(source.tree);
  return scenario::from_tree(tools::inputs(), scenario::with_bases(tools::inputs(), std::move(source), warn),
                             warn);
}

}  // namespace

instruments::Instrument choose_instrument(const std::optional<std::string>& scenario,
                                          std::span<const std::string> assignments,
                                          const std::optional<std::string>& name, const Warn& warn) {
  // The benchmark itself is what plays the sound.
  const Warn warn_of_files = [&](const std::string& message) {
    if (message.find(scenario::unplayed_sound) == std::string::npos) warn(message);
  };
  const instruments::Instruments sounds =
      (scenario ? scenario::load(tools::inputs(), *scenario, assignments, warn_of_files)
                : scenario_of(assignments, warn_of_files))
          .sounds;
  if (name) return *sounds.in_place_of(sounds.named(*name));
  if (sounds.own().size() != 1)
    fail("name the instrument to time with --sound, from: {}",
         fmt::join(instruments::names_of(sounds.all()), ", "));
  return *sounds.own().front();
}

// A library may leave keys out, or have none near the middle. A key is tried several times, since a zone may
// play only by turn or by chance.
std::vector<std::optional<theory::Pitch>> keys_to_time(const instruments::Instrument& sound,
                                                       const Warn& warn) {
  constexpr int tries = 8;
  synth::Sampler sampler(bench_rate);
  sampler.load(&sound, warn);
  std::vector<std::optional<theory::Pitch>> keys;
  const auto try_key = [&](std::optional<theory::Pitch> key) {
    const score::Note note = instrument_load(sound, {&key, 1}, 1).front();
    for (int count = 0; count < tries; ++count) {
      if (!sampler.sources_for(note).empty()) return keys.push_back(key);
    }
  };
  if (!sound.is_pitched) try_key(std::nullopt);
  for (const theory::PitchRange range : {theory::PitchRange{48, 72}, theory::PitchRange{0, 127}}) {
    if (!keys.empty() || !sound.is_pitched) break;
    for (theory::Pitch key = range.low; key <= range.high; ++key) try_key(key);
  }
  if (keys.empty()) fail("{} has no zone for any key at velocity {}", in_quotes(sound.name), timed_velocity);
  return keys;
}

std::vector<score::Note> instrument_load(const instruments::Instrument& sound,
                                         std::span<const std::optional<theory::Pitch>> keys, int voices) {
  std::vector<score::Note> notes = voice_load(voices, bench_rate.frames(one_second), bench_rate);
  for (std::size_t index = 0; index < notes.size(); ++index) {
    score::Note& note = notes[index];
    note.sound = &sound;
    note.pitch = keys[(2 * index + 1) * keys.size() / (2 * notes.size())];
    note.cents /= 24;  // Within a quarter tone, so that notes on one key do not end together.
    note.velocity = timed_velocity;
    note.length.reset();
    note.skip = {};
  }
  return notes;
}

void strike_again(std::span<score::Note> notes, runtime::Renderer& renderer, Frames now) {
  auto last_id =
      std::ranges::max_element(notes, {}, [](const score::Note& note) { return note.id.value; })->id.value;
  for (score::Note& note : notes) {
    if (renderer.synth().has_voice_of(note.id, now)) continue;
    note.id = {++last_id};
    renderer.play({{}, now, note});
  }
}

}  // namespace crosstown::bench
