#include "synth/synth.hpp"

#include <algorithm>

#include "core/types.hpp"

namespace crosstown::synth {

Synth::Synth(Sampler& sampler, const Setup& setup, JobRunner& runner)
    : sampler_(sampler),
      rate_(setup.rate),
      runner_(runner),
      automation_(setup.rate),
      mixer_(setup, max_periods * dsp::period_frames),
      mix_(setup.mix),
      controls_(max_periods) {
  // Layers of many voices come first, so that their long jobs start first.
  std::vector<const score::Layer*> layers;
  for (const score::BusSettings& bus : setup.mix.buses) layers.push_back(bus.layer.get());
  std::ranges::stable_sort(layers, std::greater{},
                           [](const score::Layer* layer) { return layer->voices.racks; });
  first_racks_.resize(layers.size());
  for (const score::Layer* layer : layers) {
    first_racks_[layer->index] = static_cast<int>(racks_.size());
    for (int count = 0; count < layer->voices.racks; ++count) racks_.emplace_back(*layer, max_periods);
  }
  opening_racks_ = static_cast<int>(racks_.size());
}

void Synth::play(const score::Cue& cue) {
  std::vector<Command> commands;
  prepare(cue, commands);
  for (const Command& command : commands) take(command);
}

void Synth::prepare(const score::Cue& cue, std::vector<Command>& commands) {
  const auto start = [&](const score::Note& note) {
    sampler_.forget_notes_before(oldest_note_);
    const double gain = mixer_.gain_of(*note.layer);
    for (Source source : sampler_.sources_for(note)) {
      choke(note, source.choke, cue.frame, commands);
      source.left *= gain;
      source.right *= gain;
      commands.push_back({cue.frame, Command::Start{rack_for(note), Voice(note, source, rate_)}});
    }
  };
  const auto automate = [&](const Automation::Change& what) { commands.push_back({cue.frame, what}); };
  match(
      cue.what, start,
      [&](const score::Release& release) {
        commands.push_back({cue.frame, release});
      },
      [&](const score::Ramp& ramp) {
        commands.push_back({cue.frame, ramp});
      },
      [&](const score::Effects& what) { automate(what); }, [&](const score::Bend& what) { automate(what); },
      [&](const score::FadeOut& what) { automate(what); }, [&](const score::Pause& what) { automate(what); },
      [&](const score::BusChange& what) {
        if (what.layer->index == std::ssize(first_racks_)) open_lane(*what.layer, cue.frame, commands);
        commands.push_back({cue.frame, Mixer::Change{what}});
      },
      [&](const score::RoomChange& what) {
        commands.push_back({cue.frame, Mixer::Change{what}});
      });
}

// Two layers that play one kit have a kit each.
void Synth::choke(const score::Note& note, instruments::Choke choke, Frames at,
                  std::vector<Command>& commands) {
  constexpr std::size_t most_remembered = 256;
  if (choke.group == 0 && choke.off_by == 0) return;
  const std::string kit =
      note.layer->name + " " + (note.sound->kit.empty() ? note.sound->name : note.sound->kit);
  std::erase_if(chokable_, [&](const Chokable& other) {
    const bool is_cut = other.off_by == choke.group && other.id != note.id && other.kit == kit;
    if (is_cut)
      commands.push_back(
          {at, score::Release{other.id, score::ReleaseReason::replaced, rate_.frames(seconds(0.015))}});
    return is_cut;
  });
  if (chokable_.size() == most_remembered) chokable_.erase(chokable_.begin());
  if (choke.off_by != 0) chokable_.push_back({kit, choke.off_by, note.id});
}

void Synth::open_lane(const score::Layer& layer, Frames at, std::vector<Command>& commands) {
  first_racks_.push_back(opening_racks_ + static_cast<int>(lanes_.size()));
  lanes_.push_back({{layer, max_periods}, {mix_.levels_of(mix_.welcome(layer)), rate_}});
  if (reserved_voices_ > 0) lanes_.back().rack.reserve(reserved_voices_, std::max(1024, reserved_voices_));
  commands.push_back({at, &lanes_.back()});
}

int Synth::rack_for(const score::Note& note) const {
  return first_racks_[note.layer->index] + note.id.value % note.layer->voices.racks;
}

void Synth::take(const Command& command) {
  const Frames at = std::max(command.at, mix_end_);
  match(
      command.what,
      [&](const Command::Start& start) {
        racks_[start.rack].schedule(at, start.voice);
        latest_note_ = start.voice.id();
      },
      [&](Command::Lane* const& lane) {
        racks_.push_back(std::move(lane->rack));
        mixer_.add_channel(lane->channel);
      },
      [&](const score::Release& release) { change(release.id, at, release); },
      [&](const score::Ramp& ramp) { change(ramp.id, at, ramp); },
      [&](const Automation::Change& what) { automation_.schedule(at, what); },
      [&](const Mixer::Change& what) { mixer_.schedule(at, what); });
}

void Synth::reserve(int voices) {
  const int changes = std::max(1024, voices);
  reserved_voices_ = voices;
  racks_.reserve(racks_.size() + score::MixSettings::most_buses);
  for (Rack& rack : racks_) rack.reserve(voices, changes);
  automation_.reserve(changes);
  // One parameter or setting can move every bus, and a game that has stalled sends many at once.
  mixer_.reserve(16'384);
}

bool Synth::offer(const Command& command) {
  if (!automation_.has_room() || !mixer_.has_room() ||
      !std::ranges::all_of(racks_, &Rack::has_room_for_change))
    return false;
  const auto* start = std::get_if<Command::Start>(&command.what);
  start == nullptr || racks_[start->rack].has_room_for_voice() ? take(command) : void(++dropped_voices_);
  return true;
}

int Synth::voices() const {
  int count = 0;
  for (const Rack& rack : racks_) count += rack.voices();
  return count;
}

void Synth::change(score::NoteId id, Frames at, const Rack::Change& what) {
  for (auto first = racks_.begin(); first != racks_.end(); first += first->layer().voices.racks) {
    if (Rack& rack = first[id.value % first->layer().voices.racks]; rack.has(id))
      return rack.schedule(at, what);
  }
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
  audible_from_ = early - early % Frames{dsp::Limiter::window};
}

void Synth::pass(Frames length) {
  const Frames end = horizon(next_ + length - latency);
  while (mix_end_ < end) mix_until(end);
  next_ += length;
}

void Synth::mix_until(Frames end) {
  mix_start_ = mix_end_;
  mix_end_ = std::min(end, mix_start_ + Frames{max_periods * dsp::period_frames});
  const bool is_audible = mix_start_ >= audible_from_;
  if (!is_audible) mix_end_ = std::min(mix_end_, audible_from_);
  const auto frames = static_cast<int>((mix_end_ - mix_start_).count);
  controls_.resize(frames / dsp::period_frames);
  automation_.plan(mix_start_, controls_);
  runner_.run(*this, static_cast<int>(racks_.size()));
  score::NoteId oldest = latest_note_;
  for (const Rack& rack : racks_) oldest = std::min(oldest, rack.oldest(oldest));
  oldest_note_ = oldest;
  is_audible ? mix_racks(frames) : mixer_.pass(mix_start_, frames);
}

void Synth::mix_racks(int frames) {
  mixer_.begin(mix_start_, frames);
  for (auto first = racks_.begin(); first != racks_.end(); first += first->layer().voices.racks) {
    for (int index = 1; index < first->layer().voices.racks; ++index) first->bus().add(first[index].bus());
    mixer_.add(first->layer(), first->bus().merged());
  }
  mixer_.finish(controls_);
}

void Synth::run_job(int index) { racks_[index].render(mix_start_, controls_, mix_start_ >= audible_from_); }

}  // namespace crosstown::synth
