#include "composer/composer.hpp"

#include "composer/effects.hpp"
#include "composer/metro/metro.hpp"
#include "core/limits.hpp"

namespace crosstown::composer {

Composer::Composer(const Arrangement& arrangement, const instruments::Instruments& sounds, const Town& town,
                   Seed seed, SampleRate rate, score::CueSink& sink, Script* script)
    : stage_(arrangement, sounds, town, seed, rate, sink), script_(script) {}

void Composer::start() {
  stage_.voices.announce(score::TempoChange{stage_.tempo()});
  const bool is_metro = stage_.settings.is_metro();
  NetworkHarmony* const network = is_metro ? nullptr : &add_part<NetworkHarmony>();
  Groove* const groove = is_metro ? nullptr : &add_part<Groove>();
  if (is_metro) {
    for (const auto make_part : {make_sliding_window, make_flams}) parts_.push_back(make_part(stage_));
  }
  add_part<Nightfall>();
  auto& effects = add_part<MixEffects>();
  effects.refresh();

  std::vector<const LayerSettings*> layers;
  for (const LayerSettings& layer : stage_.settings.layers) layers.push_back(&layer);
  std::ranges::stable_sort(layers, {}, [](const LayerSettings* layer) { return layer->row->turn; });
  for (const LayerSettings* layer : layers) parts_.push_back(layer->make(stage_));
  if (script_ != nullptr)
    parts_.push_back(std::make_unique<HookCaller>(Controls{stage_, effects, network, groove}, *script_));
}

void Composer::hear(const events::Event& event) {
  const auto* end = event.as<events::End>();
  advance_to(event.time);
  stage_.city.hear(event);
  if (event.as<events::Hour>()) stage_.voices.announce(stage_.city.report());
  if (end != nullptr) {
    stage_.agenda.clear();
    stage_.on_chord.clear();
    stage_.voices.release_all(seconds(end->reason == events::Ending::game_over ? 1.5 : 4));
  }
  for (const auto& part : parts_) part->hear(event);
  if (end != nullptr) finish(*end);
}

void Composer::advance_to(Micros time) { stage_.agenda.run_before(stage_.timeline.first_tick_from(time)); }

// After the last chord and the last note, the effects ring on under a fade.
void Composer::finish(const events::End& end) {
  constexpr Micros last_chord = seconds(2);
  constexpr Micros ring = seconds(2.5);
  constexpr Micros closing_silence = seconds(0.05);
  VoiceAllocator& voices = stage_.voices;
  const Micros latest_fade = stage_.time() + limits::tail - ring - closing_silence * 2;
  advance_to(stage_.time() + last_chord);
  stage_.agenda.clear();
  advance_to(std::min(latest_fade, stage_.timeline.rate().time(voices.silent_at())));
  voices.announce(score::FadeOut{stage_.frames(ring)});
  summary_ = {voices.frame() + stage_.frames(ring + closing_silence), voices.notes(), voices.peak_voices(),
              stage_.city.report().score, end.reason == events::Ending::game_over};
}

}  // namespace crosstown::composer
