#include "composer/crossfades.hpp"

#include "composer/performance.hpp"

namespace crosstown::composer {

Crossfades::Crossfades(Performance& performance, const Crossfades* before) : performance_(performance) {
  if (before == nullptr) return;
  for (const auto& entry : before->leaving_) fade(*entry.second.layer, {}, 1, one_second);
}

void Crossfades::fade(const score::Layer& layer, std::optional<double> from, double to, Micros length) {
  performance_.voices.announce(score::LayerFade{&layer, from, to, performance_.clock.frames(length)});
}

void Crossfades::begin(Arrangement& coming, const Fades& fades) {
  for (LayerSettings& next : coming.music.layers) {
    const score::Layer& layer = *next.row;
    const LayerSettings& present = performance_.settings().layers.at(layer);
    const bool is_leaving = leaving_.contains({layer.index});
    const bool plays = present.traits().is_enabled;
    if (next.own.as<ClipSettings>() != nullptr) continue;
    if (next.traits().is_enabled) {
      if (is_leaving) fade(layer, {}, 1, std::max(fades.in.value_or(Micros{}), LiveSettings::usual_fade));
      else if (!plays && fades.in > Micros{}) fade(layer, 0, 1, *fades.in);
      leaving_.erase(LayerId{layer.index});
    } else if (plays && (is_leaving || fades.out > Micros{})) {
      const Micros length = std::max(fades.out.value_or(Micros{}), LiveSettings::usual_fade);
      fade(layer, {}, 0, length);
      const Frames now = performance_.clock.frame();
      const std::string section = is_leaving ? leaving_[{layer.index}].section : performance_.keys.section();
      leaving_[{layer.index}] = {&layer, now + performance_.clock.frames(length), section, now};
      next = present;
    }
  }
}

void Crossfades::keep(State& state) {
  state.whole(leaving_);
  if (!state.loads()) return;
  LiveSettings& keys = performance_.keys;
  if (keys.section().empty()) leaving_.clear();
  for (const auto& [index, leaving] : leaving_) {
    if (const auto section = keys.composition().sections.find(leaving.section))
      keys.put_layer(
          keys.arrangement_in(keys.composition().sections[*section]).music.layers.at(*leaving.layer));
  }
}

void Crossfades::resume() {
  const Frames now = performance_.clock.frame();
  for (const auto& [index, leaving] : leaving_) {
    const dsp::PowerFade whole{leaving.is_silenced ? 0.0 : 1.0, 0, leaving.since,
                               leaving.until - leaving.since};
    performance_.voices.announce(
        score::LayerFade{leaving.layer, whole.gain_at(now), 0, std::max(Frames{}, leaving.until - now)});
  }
}

void Crossfades::follow(const Section& section) {
  const Frames now = performance_.clock.frame();
  for (const auto& [index, leaving] : std::map(leaving_)) {
    if (now < leaving.until) continue;
    if (leaving.is_silenced) {
      fade(*leaving.layer, {}, 1, {});
      leaving_.erase(index);
      continue;
    }
    performance_.voices.silence(*leaving.layer);
    performance_.keys.take_layer(performance_.keys.arrangement_in(section).music.layers.at(*leaving.layer));
    leaving_[index] = {leaving.layer, now + performance_.clock.frames(LiveSettings::usual_fade), "", now,
                       true};
  }
}

}  // namespace crosstown::composer
