#include "mixer/mixer.hpp"

#include <algorithm>

#include "core/maths.hpp"
#include "effects/limiter.hpp"

namespace crosstown::mixer {

namespace {

using effects::Limiter;

void carry_out(const Mixer::Change& change) {
  match(
      change,
      [](const Mixer::Moves& moves) {
        for (const Mixer::Move& move : moves) {
          if (move.control != nullptr) move.control->set(move.knob, move.value, move.glide);
        }
      },
      [](const Mixer::NewInsert& added) { added.strip->chain.push_back(added.insert); });
}

// The room may grow as it plays, so a minute is the least that is allowed for.
Frames memory_of(const score::Room& room, SampleRate rate) {
  constexpr double forgotten = 1e-5;

  Frames echoes;
  for (double level = 1; level > forgotten; level *= as_fraction(room.echo_feedback))
    echoes += room.echo_time;
  return std::max(echoes, rate.frames(one_minute)) + rate.frames(Mixer::dry_memory);
}

// A layer that asks for no reverb gets none, whatever its sounds would send.
score::StripLevels levels_of_twin(score::StripLevels levels) {
  levels.echo = {};
  levels.reverb = std::min(whole_share, levels.reverb * 10);
  return levels;
}

}  // namespace

std::vector<std::string> track_names(const score::MixSettings& mix) {
  std::vector<std::string> names{"mix"};
  for (const score::StripSettings& strip : mix.strips) names.push_back(strip.layer->name);
  names.emplace_back("effects");
  return names;
}

Mixer::Mixer(const Setup& setup)
    : rate_(setup.rate),
      master_decibels_(setup.mix.gain),
      trim_(setup.trim),
      memory_(memory_of(setup.mix.room_at(setup.tempo, rate_), rate_)),
      outputs_(setup.has_stems ? track_names(setup.mix).size() : 1) {
  constexpr float echo_to_reverb = 0.35F;
  const Limiter* leader = nullptr;
  for (Strip& output : outputs_) {
    Limiter* const limiter = own(std::make_unique<Limiter>(rate_, leader));
    output.chain = {own(effects::low_pass.make(rate_)), own(effects::high_pass.make(rate_)), limiter};
    if (leader == nullptr) leader = limiter;
  }
  echo_.chain = {own(effects::make_echo(rate_))};
  echo_.sends = {{returns_}, {reverb_, echo_to_reverb}};
  reverb_.chain = {own(effects::make_reverb(rate_))};
  reverb_.sends = {{returns_}};
  returns_.sends = {{outputs_.front()}};
  if (setup.has_stems) returns_.sends.emplace_back(outputs_.back());

  std::vector<Change> opening{room_moves(setup.mix.room_at(setup.tempo, rate_), {})};
  for (const score::StripSettings& strip : setup.mix.strips) {
    add_layer(strip.gain, setup.has_stems ? &outputs_[layers_.size() + 1] : nullptr);
    move_layer(layers_.back(), setup.mix.levels_of(*strip.layer), {}, opening);
  }
  std::ranges::for_each(opening, carry_out);
}

void Mixer::add_layer(double decibels, Strip* stem) {
  LayerStrip& layer = layers_.emplace_back();
  layer.opening_decibels = decibels + master_decibels_;
  layer.input_gain = maths::decibels_to_gain(master_decibels_ + trim_ + decibels);
  add_standing_effects(layer);
  layer.strip.sends = {{echo_, 0}, {reverb_, 0}, {outputs_.front()}};
  if (stem != nullptr) layer.strip.sends.emplace_back(*stem);
}

void Mixer::add_standing_effects(LayerStrip& layer) {
  for (const effects::EffectKind* kind : {&effects::low_pass, &effects::high_pass, &effects::width})
    layer.standing.push_back(own(kind->make(rate_)));
  layer.standing.push_back(own(effects::make_crossfade()));
  layer.strip.chain = layer.standing;
  layer.strip.chain.reserve(layer.standing.size() + score::most_inserts * effects::effect_kinds().size());
}

Strip& Mixer::add_reverb_strip(const score::Layer& layer, std::vector<Change>& changes) {
  LayerStrip& own = layers_[layer.index];
  own.twin = std::make_unique<LayerStrip>();
  own.twin->opening_decibels = own.opening_decibels;
  add_standing_effects(*own.twin);
  own.twin->strip.sends = {{echo_, 0}, {reverb_, 0}};
  move_layer(*own.twin, levels_of_twin(own.levels), {}, changes);
  fade_layer(*own.twin, {&layer, {}, own.crossfade}, changes);
  return own.twin->strip;
}

void Mixer::fade_layer(LayerStrip& layer, const score::LayerFade& fade, std::vector<Change>& changes) {
  Effect* const crossfade = layer.standing.back();
  if (fade.from) changes.emplace_back(Moves{{{crossfade, 0, *fade.from}}});
  changes.emplace_back(Moves{{{crossfade, 0, layer.crossfade = fade.to, fade.length}}});
  if (layer.twin) fade_layer(*layer.twin, fade, changes);
}

void Mixer::move_layer(LayerStrip& layer, const score::StripLevels& levels, Frames glide,
                       std::vector<Change>& changes) {
  const double gain = levels.mute ? 0 : maths::decibels_to_gain(levels.gain - layer.opening_decibels);
  const bool is_off = levels.mute || levels.is_fader_down;
  const auto curve = std::exchange(layer.is_off, is_off) != is_off ? Strip::Fader::at_equal_power
                                                                   : Strip::Fader::in_even_steps;
  changes.emplace_back(Moves{{{layer.standing[0], 0, levels.low_pass, glide},
                              {layer.standing[0], 1, as_fraction(levels.resonance), glide},
                              {layer.standing[1], 0, levels.high_pass, glide},
                              {layer.standing[2], 0, levels.width, glide},
                              {&layer.strip.fader, curve, gain, glide},
                              {layer.strip.sends.data(), 0, as_fraction(levels.echo), glide},
                              {&layer.strip.sends[1], 0, as_fraction(levels.reverb), glide}}});
  move_inserts(layer, levels.effects ? std::span(*levels.effects) : std::span<const score::InsertSettings>(),
               glide, changes);
  layer.levels = levels;
  if (layer.twin) move_layer(*layer.twin, levels_of_twin(levels), glide, changes);
}

void Mixer::move_inserts(LayerStrip& layer, std::span<const score::InsertSettings> wanted, Frames glide,
                         std::vector<Change>& changes) {
  auto spare = layer.inserts;
  for (const score::InsertSettings& settings : wanted) {
    auto found = std::ranges::find_if(spare, [&](const auto& one) { return one.first == settings.kind; });
    if (found == spare.end()) {
      found =
          spare.insert(found, layer.inserts.emplace_back(
                                  settings.kind, own(std::make_unique<Insert>(settings.kind->make(rate_)))));
      changes.emplace_back(NewInsert{&layer.strip, found->second});
    }
    Moves moves;
    for (std::size_t knob = 0; knob < settings.values.size(); ++knob)
      moves.at(knob) = {found->second, knob, settings.values[knob], glide};
    moves.back() = {found->second, Insert::presence, 1, glide};
    changes.emplace_back(moves);
    spare.erase(found);
  }
  for (const auto& unwanted : spare)
    changes.emplace_back(Moves{{{unwanted.second, Insert::presence, 0, glide}}});
}

Mixer::Moves Mixer::room_moves(const score::Room& room, Frames glide) const {
  return {{{reverb_.chain[0], 0, in_seconds(room.reverb_time), glide},
           {echo_.chain[0], 1, as_fraction(room.echo_feedback), glide},
           {echo_.chain[0], 2, static_cast<double>(room.echo_time.count)}}};
}

std::vector<Mixer::Change> Mixer::prepare(const score::Cue& cue) {
  std::vector<Change> changes;
  Effect* const limiter = outputs_.front().chain.back();
  match(
      cue.what,
      [&](const score::StripChange& change) {
        if (change.layer->index == std::ssize(layers_)) add_layer(0, nullptr);
        move_layer(layers_[change.layer->index], change.levels, change.move.length, changes);
      },
      [&](const score::LayerFade& fade) { fade_layer(layers_[fade.layer->index], fade, changes); },
      [&](const score::RoomChange& change) {
        changes.emplace_back(room_moves(change.room, change.move.length));
      },
      [&](const score::Effects& master) {
        const Frames sweep = cue.frame == Frames{} ? Frames{} : rate_.frames(seconds(0.4));
        changes.emplace_back(Moves{{{echo_.chain[0], 0, master.echo, sweep * 3}}});
        for (const Strip& output : outputs_)
          changes.emplace_back(Moves{{{output.chain[0], 0, master.low_pass_hertz, sweep},
                                      {output.chain[1], 0, master.high_pass_hertz, sweep}}});
      },
      [&](const score::Pause& pause) {
        changes.emplace_back(Moves{{{limiter, Limiter::pause, 0, pause.fade}}});
      },
      [&](const score::FadeOut& fade) {
        changes.emplace_back(Moves{{{limiter, Limiter::level, 0, fade.length}}});
      });
  return changes;
}

// A change applies at the start of the period that holds it, so blocks can be cut anywhere on the grid.
Frames Mixer::begin(Frames start, Frames end) {
  constexpr Frames period{dsp::period_frames};
  auto next = scheduled_.begin();
  for (; next != scheduled_.end() && next->first < start + period; ++next) carry_out(next->second);
  scheduled_.erase(scheduled_.begin(), next);
  return scheduled_.empty() ? end : std::min(end, period * (scheduled_.front().first / period));
}

void Mixer::finish(int frames, bool is_audible) {
  const auto run = [&](Strip& strip) { return is_audible ? strip.process(frames) : strip.skip(frames); };
  for (Strip* strip : {&echo_, &reverb_, &returns_}) run(*strip);
  std::ranges::for_each(outputs_, run);
}

}  // namespace crosstown::mixer
