#include "clips/clip_track.hpp"

#include "core/limits.hpp"

namespace crosstown::clips {

void ClipTrack::schedule(Frames at, const Change& change) {
  scheduled_.emplace(std::ranges::upper_bound(scheduled_, at, {}, &std::pair<Frames, Change>::first), at,
                     change);
}

// The limit does not count the voices that are being cut off.
void ClipTrack::reserve() {
  playing_.reserve(std::size_t{4} * limits::clips_a_layer);
  scheduled_.reserve(playing_.capacity());
}

bool ClipTrack::has_voice_of(const ClipStream& stream) const {
  const auto is_scheduled = [&](const auto& entry) {
    const auto* const voice = std::get_if<ClipVoice>(&entry.second);
    return voice != nullptr && voice->stream == &stream;
  };
  return std::ranges::any_of(scheduled_, is_scheduled) ||
         std::ranges::any_of(playing_, [&](const Playing& one) { return one.voice.stream == &stream; });
}

void ClipTrack::apply(const Change& change) {
  const auto* const voice = std::get_if<ClipVoice>(&change);
  if (voice == nullptr) {
    hearing_ = std::get<Hearing>(change);
    return;
  }
  const auto known = std::ranges::find(playing_, voice->id, [](const Playing& one) { return one.voice.id; });
  if (known != playing_.end()) finish_with(std::exchange(known->voice, *voice));
  else playing_.push_back({*voice});
}

int ClipTrack::Playing::mix(const Stretch& stretch, dsp::Stereo bus) {
  int gaps = 0;
  for (Stretch part = stretch; part.start < stretch.end; part.start = part.end) {
    part.from = stretch.from + (part.start - stretch.start);
    part.end = std::min(stretch.end, part.start + page_frames - part.from % page_frames);
    const Page* const page = voice.stream->page(part.from / page_frames);
    const dsp::Stereo onto = bus + (part.start - stretch.start).count;
    gaps += page == nullptr && presence > 0 ? 1 : 0;
    if (page != nullptr) mix_page(part, *page, onto);
    else mix_gap(part, onto);
  }
  return gaps;
}

// Both loops give the same bits at a gain of 1, so it does not matter where a block is cut.
void ClipTrack::Playing::mix_page(const Stretch& stretch, const Page& page, dsp::Stereo bus) {
  constexpr float recovery_a_frame = 1.0F / 256;
  const float* const left = &page.left[(stretch.from % page_frames).count];
  const float* const right = &page.right[(stretch.from % page_frames).count];
  const auto frames = static_cast<int>((stretch.end - stretch.start).count);
  const int whole = presence == 1 && voice.course.is_full(stretch) ? frames / 16 * 16 : 0;
  dsp::add(left, bus.left, whole, voice.gains[0]);
  dsp::add(right, bus.right, whole, voice.gains[1]);
  for (int i = whole; i < frames; ++i) {
    presence = std::min(1.0F, presence + recovery_a_frame);
    const Frames at = stretch.start + Frames{i};
    const float gain = static_cast<float>(voice.course.gain_at(at)) * presence;
    const auto unsettled = static_cast<float>(1 - dsp::eased(at, voice.course.origin, voice.course.settling));
    bus.left[i] += (left[i] - page.left[0] * unsettled) * (voice.gains[0] * gain);
    bus.right[i] += (right[i] - page.right[0] * unsettled) * (voice.gains[1] * gain);
  }
  last = {left[frames - 1] * presence, right[frames - 1] * presence};
}

void ClipTrack::Playing::mix_gap(const Stretch& stretch, dsp::Stereo bus) {
  constexpr float kept_a_frame = 0.99F;
  constexpr float inaudible = 1e-7F;
  presence = 0;
  for (Frames at = stretch.start; at < stretch.end && std::abs(last[0]) + std::abs(last[1]) > inaudible;
       at += Frames{1}) {
    const auto gain = static_cast<float>(voice.course.gain_at(at));
    bus.left[(at - stretch.start).count] += (last[0] *= kept_a_frame) * voice.gains[0] * gain;
    bus.right[(at - stretch.start).count] += (last[1] *= kept_a_frame) * voice.gains[1] * gain;
  }
}

}  // namespace crosstown::clips
