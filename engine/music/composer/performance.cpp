#include "composer/performance.hpp"

#include <algorithm>

#include "composer/clip_layers.hpp"
#include "composer/entries.hpp"
#include "composer/network.hpp"
#include "composer/script.hpp"
#include "composer/signals.hpp"
#include "composer/tracks.hpp"

namespace crosstown::composer {

Performance::Performance(const Composition& composition, PieceState& its_piece, const Handover* handover)
    : piece(its_piece),
      clock(piece.timeline, handover != nullptr ? handover->before.clock.now() : BeatTicks{}),
      keys(composition,
           handover != nullptr && handover->keeps_place ? handover->before.form().place().section : "", clock,
           parts, piece.extensions),
      harmony(settings(), piece.groups, piece.seed),
      voices(settings(), composition.sounds, clock, harmony, piece.sink) {
  if (handover == nullptr) {
    piece.timeline = Timeline(settings().tempo, piece.timeline.rate(), meter_in(settings(), 0));
    return;
  }
  harmony.follow_on(handover->before.harmony, handover->keeps_place);
  voices.follow_on(handover->before.voices, piece.former_layers);
  keys.open_with(piece.parameters);
}

// At one tick and phase, tasks run in this order.
void Performance::start(Script* script, const Handover* handover, bool resumes) {
  const bool opens = handover == nullptr;
  if (opens) voices.announce(score::TempoChange{clock.tempo()});
  add_mix_and_tempo_tracks(*this, opens);
  form_ = &add_part<Form>("form", handover);
  add_part("entries", [this] { return make_entries(*this); });
  add_part<NetworkHarmony>("network", handover);
  piece.extensions.tell(&ExtensionState::join, *this, handover);
  add_part("chart", [this] { return make_chart(*this); });
  add_part<MasterTrack>("master", opens);
  add_part<Signals>("signals");
  add_part<ClipLayers>("clips", handover);

  std::vector<const LayerSettings*> layers;
  for (const LayerSettings& layer : settings().layers) layers.push_back(&layer);
  std::ranges::stable_sort(layers, {}, [](const LayerSettings* layer) { return layer->row->turn; });
  for (const LayerSettings* layer : layers)
    add_part(fmt::format("{} on {}", layer->row->generator, layer->row->name),
             [&] { return layer->make(context_of(*layer)); });
  if (script != nullptr) add_part<HookCaller>("script", *script, resumes);
}

void Performance::add_part(std::string name, const std::function<std::unique_ptr<Part>()>& make) {
  clock.begin_owner(name);
  parts.push_back(make());
  named_parts_.emplace_back(std::move(name), parts.back().get());
}

void Performance::keep(State& state) {
  std::vector<LayerId> layers;
  for (const LayerSettings& layer : settings().layers) {
    if (layer.traits().is_enabled) layers.push_back({layer.row->index});
  }
  // The layers are named only so that any that has gone is told of.
  state("layers clock keys harmony voices has_new_chord", layers, clock, keys, harmony, voices,
        has_new_chord_);
  state.field("parts", [this](State& all) {
    for (const auto& [name, part] : named_parts_) all.field(name, *part);
  });
}

void Performance::resume(bool is_patched) {
  for (const Parameter& row : keys.composition().parameters.rows) {
    if (piece.parameters.contains(row.name))
      voices.announce(score::ParameterChange{
          row.name, std::clamp(piece.parameters[row.name], row.range.low, row.range.high)});
  }
  parts.tell(&Part::on_resume);
  voices.controllers().resume();
  if (is_patched) keys.tell_parts({});
}

void Performance::give_way() { clock.at(clock.next_bar_line(), stop_(), Phase::scenario); }

void Performance::play_closing(const theory::Chord& chord, theory::Key key, ClosingChord closing) {
  voices.announce_harmony(harmony.take("cadence", chord, key));
  parts.tell(&Part::on_cadence, closing);
}

// Each of the scenario's own layers has its own seed, so that a second pad does not double the first.
LayerContext Performance::context_of(const LayerSettings& layer) {
  const Seed seed =
      layer.row->is_built_in() ? piece.seed : Rng(piece.seed, "layer " + layer.row->name).next();
  return {clock, *form_, harmony, voices, layer, seed, piece.extensions, piece.seed};
}

void Performance::publish(const score::HarmonyChange& change) {
  voices.announce_harmony(change);
  if (change.outcome == score::Outcome::timeout || form_->is_closing() || std::exchange(has_new_chord_, true))
    return;
  clock.at(clock.now(), tell_of_chord_(), Phase::rhythm);
}

void Performance::set_parameter(std::size_t index, double value) {
  const Parameter& row = keys.composition().parameters.rows[index];
  voices.announce(score::ParameterChange{row.name, std::clamp(value, row.range.low, row.range.high)});
  keys.set_parameter(index, value);
}

}  // namespace crosstown::composer
