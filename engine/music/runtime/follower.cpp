#include "runtime/follower.hpp"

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

Follower::Follower(const scenario::Scenario& opening, const Timeline& timeline)
    : timeline_(timeline),
      rate_(timeline.rate()),
      now_{.anchor = {.tempo = timeline.tempo_at({}), .bar = timeline.bar_at({})},
           .scenario = opening.file_stem,
           .score = outline_of(opening)} {}

void Follower::at(Frames frame, std::function<void(State&)> change) {
  const std::scoped_lock lock(mutex_);
  coming_.emplace(frame, std::move(change));
}

void Follower::anchor_at(const score::Cue& cue) {
  const Anchor anchor{cue.frame, cue.beat, timeline_.tempo_at(cue.beat), timeline_.bar_at(cue.beat)};
  at(cue.frame, [anchor](State& state) { state.anchor = anchor; });
}

void Follower::play(const score::Cue& cue) {
  match(
      cue.what, [&](const score::TempoChange& /*change*/) { anchor_at(cue); },
      [&](const score::MeterChange& /*change*/) { anchor_at(cue); },
      [&](const score::HarmonyChange& change) {
        at(cue.frame, [change](State& state) { state.harmony = change; });
      },
      [&](const score::SectionChange& change) {
        anchor_at(cue);
        at(cue.frame, [name = change.name](State& state) { state.section = name; });
      },
      [&](const score::ScenarioChange& /*change*/) {
        handover_ = cue.frame;
        at(cue.frame, [](State& state) { state.section.clear(); });
      });
}

void Follower::look_at(const composer::Performance& performance, Frames frame) {
  const auto& playing = static_cast<const scenario::Scenario&>(performance.keys.composition());
  if (handover_) {
    frame = *std::exchange(handover_, {});
    values_.clear();
    at(frame, [stem = playing.file_stem, outline = outline_of(playing)](State& state) {
      state.scenario = stem;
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

const Follower::State& Follower::state_at(Frames frame) {
  frame_ = std::max(frame_, frame);
  while (!coming_.empty() && coming_.begin()->first <= frame_)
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
  const BeatTicks tick = anchor.tick + Timeline(anchor.tempo, rate_).tick_at(frame_ - anchor.frame);
  Position position{.seconds = in_seconds(rate_.time(frame_)),
                    .beats = in_beats(tick),
                    .bar = anchor.bar.number + (tick - anchor.bar.start) / meter.length(),
                    .beat = 1 + in_beats((tick - anchor.bar.start) % meter.length()),
                    .tempo = anchor.tempo.bpm(),
                    .numerator = meter.numerator,
                    .denominator = meter.denominator,
                    .section = state.section,
                    .scenario = state.scenario};
  if (!state.harmony) return position;
  if (state.harmony->chord) position.chord = state.harmony->chord->symbol;
  position.key = state.harmony->key.text();
  position.scale = state.harmony->scale_name();
  for (const theory::PitchClass tone : state.harmony->scale.pitch_classes())
    position.tones |= 1 << tone.number();
  return position;
}

}  // namespace crosstown::runtime
