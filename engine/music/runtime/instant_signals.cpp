#include "runtime/instant_signals.hpp"

namespace crosstown::runtime {

bool InstantSignals::post(const events::Signal& signal, Follower& follower,
                          const std::atomic<Frames>& heard) {
  const std::scoped_lock lock(mutex_);
  const Scene scene = follower.scene_at(heard);
  const composer::Signal* const row = instant_signal(scene, signal.name);
  if (row == nullptr || !overlay_.has_room() || inbox_.is_closed()) return inbox_.post_prompt(signal);

  Answers& kept = answers_.try_emplace(row->name, Answers{Rng(seed_, "signal " + row->name)}).first->second;
  Answers answers = kept;
  const bool sounds = overlay_.position() >= answers.quiet_until && answers.rng.chance(row->chance);
  const int turn = answers.turn % turns_of(*row);
  const auto playing = std::make_shared<Overlay::Playing>();
  if (sounds) playing->sound = sound_of(scene, *row, turn);
  const std::string& layer = scene.scenario->music.layers.named(row->layer->name).row->name;
  if (!inbox_.post_prompt(signal, events::LiveAnswer{signal.name, layer})) return false;
  kept = answers;
  if (!sounds) return true;
  kept.turn = turn + 1;
  kept.quiet_until = overlay_.position() + Timeline(scene.tempo, rate_).frame_at(row->rest);
  inbox_.logbook().await_sound(
      {.name = row->name, .turn = turn, .as_of = in_seconds(rate_.time(scene.frame))},
      {playing, &playing->start});
  overlay_.play(playing);
  return true;
}

std::shared_ptr<const InstantSound> InstantSignals::sound_of(const Scene& scene,
                                                             const composer::Signal& signal, int turn) {
  if (std::exchange(scene_version_, scene.version) != scene.version) rendered_.clear();
  std::shared_ptr<const InstantSound>& known = rendered_[{signal.name, turn}];
  if (known) return known;
  const std::vector<score::Cue> cues = compose_instant(scene, signal, turn, seed_, rate_);
  InstantSound sound = render_instant(scene, cues, rate_, stems_);
  for (const score::Cue& cue : cues) {
    if (const std::optional<Moment> onset = audience_.moment_of(as_heard(cue)))
      sound.moments.push_back(*onset);
  }
  return known = std::make_shared<const InstantSound>(std::move(sound));
}

}  // namespace crosstown::runtime
