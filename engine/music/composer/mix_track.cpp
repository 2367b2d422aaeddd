#include "composer/mix_track.hpp"

#include <utility>

namespace crosstown::composer {

// The mixer opens with the scenario's own keys, which the first section may lie over.
MixTrack::MixTrack(Performance& performance, bool opens) : performance_(performance) {
  const Arrangement& own = performance.keys.own();
  for (const auto& layer : own.mix.layers())
    told_.push_back(opens ? std::optional(own.mix.levels_of(*layer)) : std::nullopt);
  if (opens) told_room_ = own.mix.room_at(own.music.tempo, performance.clock.timeline().rate());
  on_settings({opens ? Frames{} : performance.clock.frames(seconds(0.25))});
}

void MixTrack::on_settings(score::MixMove move) {
  const score::MixSettings& mix = performance_.keys.now().mix;
  for (const score::StripSettings& strip : mix.strips) {
    const score::StripLevels levels = mix.levels_of(*strip.layer);
    if (std::exchange(told_[strip.layer->index], levels) != levels)
      performance_.voices.announce(score::StripChange{strip.layer.get(), levels, move});
  }
  refresh_room(move);
}

void MixTrack::refresh_room(score::MixMove move) {
  const Clock& clock = performance_.clock;
  const score::Room room = performance_.keys.now().mix.room_at(clock.tempo(), clock.timeline().rate());
  if (std::exchange(told_room_, room) != room) performance_.voices.announce(score::RoomChange{room, move});
}

void MasterTrack::refresh() {
  const EffectSettings& settings = performance_.settings().effects;
  score::Effects effects{settings.low_pass, settings.high_pass, as_fraction(settings.echo)};
  performance_.piece.extensions.tell(&ExtensionState::adjust, effects);
  if (std::exchange(told_, effects) != effects) performance_.voices.announce(effects);
}

}  // namespace crosstown::composer
