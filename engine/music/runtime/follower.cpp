#include "runtime/follower.hpp"
#include "composer/signals.hpp"

namespace crosstown::runtime {

namespace {

/// With no city, a built-in layer is there only if the score turns it on somewhere.
std::vector<std::string> layers_in_use(const scenario::Scenario& scenario) {
  std::vector<bool> is_used;
  for (const composer::LayerSettings& layer : scenario.music.layers)
    is_used.push_back(!layer.row->is_built_in() || scenario.has_city || layer.traits().is_enabled);
  for (const composer::Section& section : scenario.sections) {
    if (std::ranges::count(is_used, false) == 0) break;
    const composer::Arrangement keys = scenario.arrangement_in(section);
    for (const composer::LayerSettings& layer : keys.music.layers) {
      if (layer.traits().is_enabled) is_used[layer.row->index] = true;
    }
  }
  std::vector<std::string> names;
  for (const composer::LayerSettings& layer : scenario.music.layers) {
    if (is_used[layer.row->index]) names.push_back(layer.row->name);
  }
  return names;
}

ScoreInfo outline_of(const scenario::Scenario& scenario) {
  ScoreInfo outline{.name = scenario.name, .layers = layers_in_use(scenario)};
  for (const composer::Parameter& row : scenario.parameters.rows)
    outline.parameters.push_back(
        {row.name, row.range.low, row.range.high, row.opening(), row.opening(), row.source != nullptr});
  for (const composer::Signal& signal : scenario.signals) outline.signals.push_back(signal.name);
  for (const composer::Section& section : scenario.sections) outline.sections.push_back(section.name);
  for (const score::StripSettings& bus : scenario.mix.buses) outline.buses.push_back(bus.name);
  return outline;
}

}  // namespace

Follower::Follower(const ScenarioCache& scenarios, const Timeline& timeline)
    : scenarios_(scenarios), timeline_(timeline), rate_(timeline.rate()) {
  now_.scenario = scenarios.share(scenarios.opening());
  now_.anchor = {.tempo = now_.tempo = timeline.tempo_at({}), .bar = timeline.bar_at({})};
  now_.score = outline_of(scenarios.opening());
}

void Follower::at(Frames frame, std::function<void(State&)> change) {
  const std::scoped_lock lock(mutex_);
  coming_.emplace(frame, std::move(change));
}

void Follower::anchor_at(const score::Cue& cue) {
  const Anchor anchor{cue.frame, cue.beat, timeline_.tempo_at(cue.beat), timeline_.bar_at(cue.beat)};
  at(cue.frame, [anchor](State& state) { state.anchor = anchor; });
}

void Follower::change_scene(Frames frame, std::function<void(State&)> change) {
  at(frame, [change = std::move(change)](State& state) {
    change(state);
    ++state.version;
  });
}

void Follower::keep_for_mix(std::string name, const score::Cue& cue) {
  change_scene(cue.frame,
               [name = std::move(name), cue](State& state) { state.mix.insert_or_assign(name, cue); });
}

void Follower::play(const score::Cue& cue) {
  match(
      cue.what,
      [&](const score::TempoChange& change) {
        anchor_at(cue);
        change_scene(cue.frame, [change](State& state) { state.tempo = change.tempo; });
      },
      [&](const score::MeterChange& /*change*/) { anchor_at(cue); },
      [&](const score::HarmonyChange& change) {
        change_scene(cue.frame, [change](State& state) { state.harmony = change; });
      },
      [&](const score::SectionChange& change) {
        anchor_at(cue);
        change_scene(cue.frame, [name = change.name](State& state) {
          state.section = name;
          for (auto& setting : state.settings) setting.second.is_over_section = false;
        });
      },
      [&](const score::ParameterChange& change) {
        change_scene(cue.frame, [change](State& state) { state.parameters[change.name] = change.value; });
      },
      [&](const score::StripChange& change) { keep_for_mix("layer " + change.layer->name, cue); },
      [&](const score::BusChange& change) { keep_for_mix("bus " + change.bus, cue); },
      [&](const score::RoomChange& /*change*/) { keep_for_mix("room", cue); },
      [&](const score::Effects& /*change*/) { keep_for_mix("effects", cue); },
      [&](const score::ScenarioChange& /*change*/) {
        handover_ = cue.frame;
        change_scene(cue.frame, [](State& state) {
          state.section.clear();
          state.settings.clear();
          state.mix.clear();
        });
      });
}

void Follower::hear(const events::Event& event) {
  const auto* const setting = event.as<events::Setting>();
  if (setting == nullptr) return;
  change_scene(rate_.frames(event.time), [key = setting->key, keys = composer::keys_of(*setting, {})](
                                             State& state) { state.settings[key] = {keys}; });
}

void Follower::look_at(const composer::Performance& performance, Frames frame) {
  const auto& playing = static_cast<const scenario::Scenario&>(performance.keys.composition());
  if (handover_) {
    frame = *std::exchange(handover_, {});
    values_.clear();
    change_scene(frame, [shared = scenarios_.share(playing), outline = outline_of(playing)](State& state) {
      state.scenario = shared;
      state.score = outline;
    });
  }
  values_.resize(playing.parameters.rows.size(), std::numeric_limits<double>::infinity());
  for (std::size_t index = 0; index < values_.size(); ++index) {
    const double value = performance.keys.parameters()[index];
    if (std::exchange(values_[index], value) == value) continue;
    at(frame, [index, value](State& state) {
      if (index < state.score.parameters.size()) state.score.parameters[index].value = value;
    });
  }
}

void Follower::resume(const composer::Performance& performance, Frames frame) {
  look_at(performance, frame);
  change_scene(frame, [changes = performance.keys.changes()](State& state) {
    // Their names put them in order, and before any key that the game goes on to set.
    for (const composer::LiveSettings::Change& change : changes)
      state.settings[fmt::format("{:06}", state.settings.size())] = {change.keys, change.is_over_section};
  });
}

const Follower::State& Follower::state_at(Frames frame) {
  now_.frame = std::max(now_.frame, frame);
  while (!coming_.empty() && coming_.begin()->first <= now_.frame)
    coming_.extract(coming_.begin()).mapped()(now_);
  return now_;
}

void Follower::move_to(Frames frame) {
  const std::scoped_lock lock(mutex_);
  state_at(frame);
}

ScoreInfo Follower::score_at(Frames frame) {
  const std::scoped_lock lock(mutex_);
  return state_at(frame).score;
}

Scene Follower::scene_at(Frames frame) {
  const std::scoped_lock lock(mutex_);
  return static_cast<const Scene&>(state_at(frame));
}

double Follower::parameter_at(Frames frame, std::string_view name) {
  const std::scoped_lock lock(mutex_);
  const std::vector<ParameterInfo>& parameters = state_at(frame).score.parameters;
  if (parameters.empty()) fail("the scenario has no parameter {}", in_quotes(name));
  return parameters[require_name("parameter", name, names_in(parameters))].value;
}

Position Follower::position_at(Frames frame) {
  const std::scoped_lock lock(mutex_);
  const State& state = state_at(frame);
  const Anchor& anchor = state.anchor;
  const Meter& meter = anchor.bar.meter;
  const BeatTicks tick = anchor.tick + Timeline(anchor.tempo, rate_).tick_at(state.frame - anchor.frame);
  Position position{.seconds = in_seconds(rate_.time(state.frame)),
                    .beats = in_beats(tick),
                    .bar = anchor.bar.number + (tick - anchor.bar.start) / meter.length(),
                    .beat = 1 + in_beats((tick - anchor.bar.start) % meter.length()),
                    .tempo = anchor.tempo.bpm(),
                    .numerator = meter.numerator,
                    .denominator = meter.denominator,
                    .section = state.section,
                    .scenario = state.scenario->file_stem};
  if (!state.harmony) return position;
  if (state.harmony->chord) position.chord = state.harmony->chord->symbol;
  position.key = state.harmony->key.text();
  position.scale = state.harmony->scale_name();
  for (const theory::PitchClass tone : state.harmony->scale.pitch_classes())
    position.tones |= 1 << tone.number();
  return position;
}

}  // namespace crosstown::runtime
