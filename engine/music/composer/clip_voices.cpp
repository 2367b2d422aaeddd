#include "composer/clip_voices.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace crosstown::composer {

using score::ClipStep;

void ClipVoices::follow_on(const ClipVoices& before, FormerLayers& former) {
  voices_ = before.voices_;
  for (Voice& voice : voices_) voice.clip.layer = &former.copy_of(*voice.clip.layer);
  next_id_ = before.next_id_;
}

score::ClipId ClipVoices::start(score::Clip clip, Role role) {
  const Frames now = clock_.frame();
  std::erase_if(voices_, [&](const Voice& voice) { return voice.clip.course.silent_at() <= now; });
  const auto is_rival = [&](const Voice& voice) {
    return voice.clip.layer->name == clip.layer->name && voice.clip.course.closing.at == last_frame;
  };
  if (std::ranges::count_if(voices_, is_rival) >= limits::clips_a_layer) {
    const auto oldest = std::ranges::find_if(
        voices_, [&](const Voice& voice) { return is_rival(voice) && !voice.is_latest; });
    if (oldest != voices_.end()) cut(*oldest, clock_.frames(score::clip_edge), ClipStep::stop);
  }
  clip.id = std::exchange(next_id_, {next_id_.value + 1});
  const Frames at = clip.course.opening.at;
  clip.beats_late = ratio(at - now, clock_.frames(one_beat));
  untold_.push_back({clock_.now(), at, clip});
  voices_.push_back({clip, Role::free});
  if (role == Role::playing) adopt(clip.id);
  return clip.id;
}

void ClipVoices::adopt(score::ClipId id) {
  Voice* const adopted = find(id);
  if (adopted == nullptr) return;
  for (Voice& voice : voices_) {
    if (voice.role == Role::playing && voice.clip.layer->name == adopted->clip.layer->name)
      voice.is_latest = false;
  }
  adopted->role = Role::playing;
  adopted->is_latest = true;
}

// Through a change of tempo, a lap may not be over when the next is due. It then plays on beneath that.
void ClipVoices::splice(score::ClipId id) {
  Voice* const voice = find(id);
  if (voice != nullptr && voice->clip.course.is_seamless && is_past_its_lap(*voice))
    cut(*voice, {}, ClipStep::change);
}

void ClipVoices::close(score::ClipId id, Frames length) {
  if (Voice* const voice = find(id)) cut(*voice, length, ClipStep::stop);
}

bool ClipVoices::leave(const std::string& layer, Frames fade) {
  bool has_cut = false;
  for (Voice& voice : voices_) {
    const score::ClipCourse& course = voice.clip.course;
    if (voice.role != Role::playing || voice.clip.layer->name != layer) continue;
    voice.role = fade > Frames{} ? Role::leaving : Role::free;
    if (course.silent_at() <= clock_.frame() && !(voice.is_latest && fade > Frames{})) continue;
    const ClipStep step = voice.is_latest ? ClipStep::stop : ClipStep::change;
    const Frames after_lap = course.origin + course.length - course.end_of_lap();
    const bool has_tail = !course.is_seamless || after_lap > clock_.frames(instruments::clip_leeway * 3);
    const bool is_cut = fade == Frames{} && !(has_tail && is_past_its_lap(voice));
    if (fade > Frames{}) fade_out(voice, fade, step);
    else if (is_cut) cut(voice, clock_.frames(score::clip_edge), step);
    else if (voice.is_latest) tell(voice, step);
    has_cut |= is_cut;
  }
  return has_cut;
}

std::optional<double> ClipVoices::take_back(const std::string& layer, const Clips& clips) {
  std::optional<double> power;
  for (Voice& voice : voices_) {
    const auto is_its_file = [&](const WrittenClip& clip) {
      return clip.audio->is_same_as(*voice.clip.audio.file);
    };
    if (voice.role != Role::leaving || voice.clip.layer->name != layer || is_past_its_lap(voice) ||
        voice.clip.course.silent_at() <= clock_.frame() || std::ranges::none_of(clips, is_its_file))
      continue;
    power = voice.clip.course.fade.power_at(clock_.frame());
    voice.role = Role::free;
    cut(voice, clock_.frames(score::clip_edge), ClipStep::stop);
  }
  return power;
}

void ClipVoices::refade(const std::string& layer, const dsp::PowerFade& fade) {
  for (Voice& voice : voices_) {
    if (voice.role != Role::playing || voice.clip.layer->name != layer) continue;
    voice.clip.course.fade = fade;
    if (voice.clip.course.silent_at() > clock_.frame()) tell(voice, ClipStep::change);
  }
}

void ClipVoices::refade_leaving(Frames length) {
  for (Voice& voice : voices_) {
    if (voice.role == Role::leaving && voice.clip.course.fade.end() > clock_.frame())
      fade_out(voice, length, voice.is_latest ? ClipStep::stop : ClipStep::change);
  }
}

void ClipVoices::announce() {
  std::ranges::stable_sort(untold_, {}, &score::Cue::frame);
  for (const score::Cue& cue : std::exchange(untold_, {})) sink_.play(cue);
}

Frames ClipVoices::silent_at() const {
  Frames latest;
  for (const Voice& voice : voices_) latest = std::max(latest, voice.clip.course.silent_at());
  return latest;
}

ClipVoices::Voice* ClipVoices::find(score::ClipId id) {
  const auto found = std::ranges::find(voices_, id, [](const Voice& voice) { return voice.clip.id; });
  return found != voices_.end() ? &*found : nullptr;
}

bool ClipVoices::is_past_its_lap(const Voice& voice) const {
  return voice.clip.course.end_of_lap() <= clock_.frame() + clock_.frames(instruments::clip_leeway);
}

void ClipVoices::cut(Voice& voice, Frames length, ClipStep step) {
  if (voice.clip.course.closing.at != last_frame) return;
  voice.clip.course.closing = {clock_.frame(), length};
  tell(voice, step);
}

void ClipVoices::fade_out(Voice& voice, Frames length, ClipStep step) {
  score::ClipCourse& course = voice.clip.course;
  course.fade = course.fade.turned(clock_.frame(), 0, length);
  const Frames first_lap = course.origin + (course.is_seamless ? course.loop_start : Frames{});
  if (voice.is_latest)
    course.repeats = std::max(course.repeats, (course.fade.end() - first_lap) / course.lap);
  tell(voice, step);
}

void ClipVoices::tell(Voice& voice, ClipStep step) {
  voice.clip.step = step;
  voice.clip.beats_late = 0;
  const Frames at = std::max(clock_.frame(), voice.clip.course.opening.at);
  untold_.push_back({clock_.now(), at, voice.clip});
}

}  // namespace crosstown::composer
