#include "synth/synth.hpp"

#include <algorithm>

#include "core/types.hpp"

namespace crosstown::synth {

Synth::Synth(Sampler& sampler, const mixer::Setup& setup, JobRunner& runner)
    : sampler_(sampler),
      rate_(setup.rate),
      runner_(runner),
      bend_(rate_),
      mixer_(setup),
      stage_{sampler, rate_, [this](Rack& rack, const Rack::Change& change) { send(rack, change); },
             setup.tempo},
      controls_(max_periods) {
  auto opening = mapped(setup.mix.layers(), [&](const auto& layer) { return make_channel(*layer); });
  // Layers of many voices come first, so that their long jobs start first.
  std::ranges::stable_sort(opening, std::greater{},
                           [](const Command::Channel* one) { return one->racks.size(); });
  for (Command::Channel* channel : opening) add_channel(channel);
  std::vector<Command> none;
  for (const auto& layer : setup.mix.layers())
    prepare_hearing({layer.get(), setup.mix.levels_of(*layer)}, {}, none);
}

Command::Channel* Synth::make_channel(const score::Layer& layer) {
  Command::Channel& channel = made_.emplace_back(Command::Channel{{}, &mixer_.strip_of(layer)});
  for (int rack = 0; rack < layer.voices.racks; ++rack) channel.racks.emplace_back(layer, max_periods);
  channel.clips.reserve();
  return &channel;
}

void Synth::add_channel(Command::Channel* channel) {
  channels_.push_back(channel);
  for (Rack& rack : channel->racks) racks_.push_back(&rack);
}

void Synth::send(Rack& rack, const Rack::Change& change) {
  if (Rack::Room* room = reserved_voices_ > 0 ? rack.make_room_for(change, reserved_voices_) : nullptr)
    prepared_->push_back({stage_.now, Command::MoreRoom{&rack, room}});
  prepared_->push_back({stage_.now, Command::VoiceChange{&rack, change}});
}

void Synth::change_sampler(const Sampler& next) {
  stage_.left.push_back(std::exchange(sampler_, next));
  std::erase(stage_.left, next);
  for (auto& entry : keyboards_) entry.second.lose_sounds();
  keeps_old_clips_ready_ = true;
}

bool Synth::let_go_of(const Sampler& sampler, Frames now) {
  if (sampler.voices() > 0) return false;
  bool is_done = true;
  for (auto& entry : keyboards_) is_done &= entry.second.forget_notes_of(sampler, now);
  if (!is_done) return false;
  std::erase(stage_.left, sampler);
  if (std::exchange(keeps_old_clips_ready_, false)) streamer_.keep_ready({});
  return true;
}

void Synth::play(const score::Cue& cue) {
  std::vector<Command> commands;
  prepare(cue, commands);
  for (const Command& command : commands) take(command);
}

void Synth::prepare(const score::Cue& cue, std::vector<Command>& commands) {
  const auto add = [&](const auto& what) { commands.push_back({cue.frame, what}); };
  prepared_ = &commands;
  stage_.now = cue.frame;
  const mixer::Changes changes = mixer_.prepare(cue);
  match(
      cue.what,
      [&](const score::Note& note) {
        keyboard_of(*note.layer, note.part, note.sound).play(note);
        streamer_.follow_samples();
      },
      [&](const score::Control& control) {
        keyboard_of(*control.layer, control.part, control.sound).move(control);
      },
      [&](const score::Release& release) {
        if (PlayedNote* note = find_note(release.id))
          note->end(release.fade, release.why != score::ReleaseReason::stolen);
      },
      [&](const score::Ramp& ramp) {
        if (PlayedNote* note = find_note(ramp.id)) note->ramp(ramp);
      },
      [&](const score::TempoChange& change) { stage_.tempo = change.tempo; },
      [&](const score::Bend& bend) {
        add(mixer::Moves{{{&bend_, 0, bend.cents, bend.length}}});
      },
      [&](const score::StripChange& what) {
        if (what.layer->index == std::ssize(made_)) add(make_channel(*what.layer));
        prepare_hearing(what, cue.frame, commands);
      },
      [&](const score::Clip& clip) { prepare_clip(clip, cue.frame, commands); },
      [&](const score::ClipsAhead& ahead) {
        streamer_.keep_ready(ahead);
        keeps_old_clips_ready_ = false;
      });
  for (const mixer::Change& change : changes) add(change);
}

Keyboard& Synth::keyboard_of(const score::Layer& layer, int part, Sound sound) {
  Command::Channel& channel = made_[layer.index];
  if (sound != nullptr && sound->playing.has_sends && channel.reverb_buses.empty()) {
    channel.reverb_buses.resize(channel.racks.size(), dsp::TwoRateBus(effects::max_frames));
    mixer::Changes changes;
    prepared_->push_back(
        {stage_.now, Command::ReverbStrip{&channel, &mixer_.add_reverb_strip(layer, changes)}});
    for (const mixer::Change& change : changes) prepared_->push_back({stage_.now, change});
  }
  return keyboards_.try_emplace({layer.index, part}, stage_, channel.racks, mixer_.input_gain(layer))
      .first->second;
}

bool Synth::has_voice_of(score::NoteId id, Frames at) const {
  return std::ranges::any_of(keyboards_,
                             [&](const auto& entry) { return entry.second.has_voice_of(id, at); });
}

PlayedNote* Synth::find_note(score::NoteId id) {
  for (auto& entry : keyboards_) {
    if (PlayedNote* note = entry.second.find(id)) return note;
  }
  return nullptr;
}

// In the middle, each side is as it was recorded.
void Synth::prepare_clip(const score::Clip& clip, Frames at, std::vector<Command>& commands) {
  const auto side = [&](double away) {
    return static_cast<float>(mixer_.input_gain(*clip.layer) * (1 - std::max(0.0, away)));
  };
  const clips::ClipVoice voice{
      clip.id, &streamer_.hold(clip.audio), clip.course, {side(clip.course.pan), side(-clip.course.pan)}};
  if (!std::exchange(made_[clip.layer->index].has_clips, true)) send_hearing(clip.layer->index, at, commands);
  send_to_clips(clip.layer->index, at, voice, commands);
}

void Synth::prepare_hearing(const score::StripChange& change, Frames at, std::vector<Command>& commands) {
  constexpr Frames period{dsp::period_frames};
  const score::StripLevels& levels = change.levels;
  clips::Hearing& hearing = made_[change.layer->index].hearing;
  const bool is_heard = !levels.is_silenced() && !levels.is_fader_down();
  const Frames faded =
      change.move.length == Frames{} && at == Frames{} ? at : at + change.move.length + period;
  const clips::Hearing wanted{is_heard ? last_frame : (hearing.until <= at ? hearing.until : faded),
                              levels.lingers};
  if (std::exchange(hearing, wanted) != wanted && made_[change.layer->index].has_clips)
    send_hearing(change.layer->index, at, commands);
}

// The fader moves from the start of the period, and a layer's audio reaches it a little late.
void Synth::send_hearing(int layer, Frames at, std::vector<Command>& commands) {
  send_to_clips(layer, at - at % Frames{dsp::period_frames} - dsp::TwoRateBus::latency, made_[layer].hearing,
                commands);
}

void Synth::send_to_clips(int layer, Frames at, const clips::ClipTrack::Change& change,
                          std::vector<Command>& commands) {
  streamer_.schedule(layer, at, change);
  commands.push_back({at, Command::ClipChange{&made_[layer].clips, change}});
}

void Synth::take(const Command& command) {
  const Frames at = std::max(command.at, mix_end_);
  match(
      command.what, [&](const Command::VoiceChange& what) { what.rack->schedule(at, what.change); },
      [&](const Command::MoreRoom& what) { what.rack->move_into(*what.room); },
      [&](const Command::ReverbStrip& what) {
        Command::Channel& channel = *what.channel;
        channel.reverb_strip = what.strip;
        for (std::size_t rack = 0; rack < channel.racks.size(); ++rack)
          channel.racks[rack].send_reverb_to(channel.reverb_buses[rack]);
      },
      [&](Command::Channel* const& channel) { add_channel(channel); },
      [&](const mixer::Change& what) { mixer_.schedule(at, what); },
      [&](const Command::ClipChange& what) { what.track->schedule(command.at, what.change); });
}

void Synth::reserve(int voices) {
  reserved_voices_ = voices;
  channels_.reserve(score::MixSettings::most_strips);
  racks_.reserve(racks_.size() + score::MixSettings::most_strips);

  // One parameter or setting can move every strip, and a game that has stalled sends many at once.
  mixer_.reserve(16'384);
}

bool Synth::offer(const Command& command) {
  const auto* voice = std::get_if<Command::VoiceChange>(&command.what);
  if (!mixer_.has_room() || (voice != nullptr && !voice->rack->has_room_for_change())) return false;
  const auto* clip = std::get_if<Command::ClipChange>(&command.what);
  if (clip != nullptr && !clip->track->has_room()) return false;
  const Voice* const starting = voice != nullptr ? std::get_if<Voice>(&voice->change.what) : nullptr;
  if (starting != nullptr && !voice->rack->has_room_for_voice()) {
    voice->rack->leave_out(*starting);
    ++dropped_voices_;
  } else {
    take(command);
  }
  return true;
}

int Synth::voices() const {
  int count = 0;
  for (const Rack* rack : racks_) count += rack->voices();
  return count;
}

void Synth::render(std::span<float> block, std::span<const std::span<float>> stems) {
  const Frames first = next_;
  const Frames last = first + Frames{std::ssize(block) / channels};
  const Frames end = horizon(last - latency);
  while (next_ < last) {
    while (next_ >= mix_end_) mix_until(end);
    const Frames length = std::min(last, mix_end_) - next_;
    for (std::size_t track = 0; track <= stems.size(); ++track) {
      const std::span<float> target = track == 0 ? block : stems[track - 1];
      dsp::interleave(mixer_.output(track) + (next_ - mix_start_).count, static_cast<int>(length.count),
                      &target[channels * (next_ - first).count]);
    }
    next_ += length;
  }
}

// Starting on one of the limiter's windows lets it fall into step with that of a whole render.
void Synth::listen_from(Frames frame) {
  const Frames early = std::max(Frames{}, frame - mixer_.memory());
  audible_from_ = early - early % Frames{effects::Limiter::window};
  outset_ = {audible_from_, std::max(audible_from_, frame - rate_.frames(mixer::Mixer::dry_memory))};
  streamer_.listen_from(outset_);
}

Frames Synth::begin_at(Frames frame) {
  mix_start_ = mix_end_ = audible_from_ = frame - frame % Frames{effects::Limiter::window};
  next_ = mix_start_ + latency;
  outset_ = {mix_start_, mix_start_};
  streamer_.listen_from(outset_);
  return mix_start_;
}

void Synth::pass(Frames length) {
  const Frames end = horizon(next_ + length - latency);
  while (mix_end_ < end) mix_until(end);
  next_ += length;
}

void Synth::mix_until(Frames end) {
  mix_start_ = mix_end_;
  const bool is_audible = mix_start_ >= audible_from_;
  mix_end_ = mixer_.begin(mix_start_, std::min({end, mix_start_ + Frames{effects::max_frames},
                                                is_audible ? end : audible_from_}));
  const auto frames = static_cast<int>((mix_end_ - mix_start_).count);
  controls_.resize(frames / dsp::period_frames);
  bend_.plan(controls_);

  const Frames reached = mix_end_ - dsp::TwoRateBus::latency;
  if (waits_for_clips_ &&
      !std::ranges::all_of(channels_, &clips::ClipTrack::is_idle, &Command::Channel::clips))
    streamer_.read_now(reached, runner_);
  streamer_.begin_block(waits_for_clips_);
  runner_.run(*this, static_cast<int>(racks_.size()));
  int gaps = 0;

  for (Command::Channel* channel : channels_) {
    dsp::TwoRateBus& bus = channel->racks.front().bus();
    for (Rack& rack : std::span(channel->racks).subspan(1)) bus.add(rack.bus());
    std::optional<dsp::Stereo> audio = is_audible ? bus.merged() : std::nullopt;
    if (!channel->clips.is_idle()) gaps += mix_clips(*channel, audio);
    channel->strip->feed(audio);
    if (channel->reverb_strip != nullptr) feed_reverb_strip(*channel, is_audible);
  }
  streamer_.end_block(reached, gaps);
  if (waits_for_clips_) streamer_.tend();
  mixer_.run(frames, is_audible);
}

void Synth::feed_reverb_strip(Command::Channel& channel, bool is_audible) {
  dsp::TwoRateBus& bus = channel.reverb_buses.front();
  for (dsp::TwoRateBus& other : std::span(channel.reverb_buses).subspan(1)) bus.add(other);
  if (is_audible) channel.reverb_strip->feed(bus.merged());
}

// They come as late as the voices do.
int Synth::mix_clips(Command::Channel& channel, std::optional<dsp::Stereo>& audio) {
  const Frames start = mix_start_ - dsp::TwoRateBus::latency;
  const Frames length = mix_end_ - mix_start_;
  int gaps = 0;
  channel.clips.advance(start, start + length, outset_, [&](auto& playing, const auto& stretch) {
    if (!audio) audio = channel.strip->input.open(static_cast<int>(length.count));
    gaps += playing.mix(stretch, *audio + (stretch.start - start).count);
  });
  return gaps;
}

void Synth::run_job(int index) { racks_[index]->render(mix_start_, controls_, mix_start_ >= audible_from_); }

}  // namespace crosstown::synth
