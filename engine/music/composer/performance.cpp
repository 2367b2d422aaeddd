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
      voices(settings(), composition.sounds, clock, piece.sink) {
  if (handover == nullptr) {
    piece.timeline = Timeline(settings().tempo, piece.timeline.rate(), meter_in(settings(), 0));
    return;
  }
  harmony.follow_on(handover->before.harmony, handover->keeps_place);
  voices.follow_on(handover->before.voices, piece.former_layers);
  keys.open_with(piece.parameters);
}

// At one tick and phase, tasks run in this order.
void Performance::start(Script* script, const Handover* handover) {
  const bool opens = handover == nullptr;
  if (opens) voices.announce(score::TempoChange{clock.tempo()});
  add_mix_and_tempo_tracks(*this, opens);
  form_ = &parts.add<Form>(*this, handover);
  parts.push_back(make_entries(*this));
  parts.add<NetworkHarmony>(*this, handover);
  piece.extensions.tell(&ExtensionState::join, *this, handover);
  parts.push_back(make_chart(*this));
  parts.add<MasterTrack>(*this, opens);
  parts.add<Signals>(*this);
  parts.add<ClipLayers>(*this, handover);

  std::vector<const LayerSettings*> layers;
  for (const LayerSettings& layer : settings().layers) layers.push_back(&layer);
  std::ranges::stable_sort(layers, {}, [](const LayerSettings* layer) { return layer->row->turn; });
  for (const LayerSettings* layer : layers) parts.push_back(layer->make(context_of(*layer)));
  if (script != nullptr) parts.add<HookCaller>(*this, *script);
}

// Each of the scenario's own layers has its own seed, so that a second pad does not double the first.
LayerContext Performance::context_of(const LayerSettings& layer) {
  const Seed seed =
      layer.row->is_built_in() ? piece.seed : Rng(piece.seed, "layer " + layer.row->name).next();
  return {clock, *form_, harmony, voices, layer, seed, piece.extensions};
}

void Performance::publish(const score::HarmonyChange& change) {
  voices.announce_harmony(change);
  if (change.outcome == score::Outcome::timeout || form_->is_closing() || std::exchange(has_new_chord_, true))
    return;
  const auto tell_parts = [this] {
    has_new_chord_ = false;
    parts.tell(&Part::on_chord);
  };
  clock.at(clock.now(), tell_parts, Phase::rhythm);
}

void Performance::set_parameter(std::size_t index, double value) {
  const Parameter& row = keys.composition().parameters.rows[index];
  voices.announce(score::ParameterChange{row.name, std::clamp(value, row.range.low, row.range.high)});
  keys.set_parameter(index, value);
}

}  // namespace crosstown::composer
