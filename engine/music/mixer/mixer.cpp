#include "mixer/mixer.hpp"

#include <algorithm>

#include "core/maths.hpp"

namespace crosstown::mixer {

namespace {

using effects::Limiter;

// The room may grow as it plays, so a minute is the least that is allowed for.
Frames memory_of(const score::Room& room, SampleRate rate) {
  constexpr double forgotten = 1e-5;

  Frames echoes;
  for (double level = 1; level > forgotten; level *= as_fraction(room.echo_feedback))
    echoes += room.echo_time;
  return std::max(echoes, rate.frames(one_minute)) + rate.frames(Mixer::dry_memory);
}

/// The names of all that it is joined to.
std::vector<std::string_view> wiring_of(const score::StripLevels& levels) {
  std::vector<std::string_view> names{levels.bus};
  for (const score::SendSettings& send : levels.sends) names.emplace_back(send.bus.name);
  names.emplace_back();
  for (const score::InsertSettings& insert : levels.inserts()) {
    if (insert.has_sidechain()) names.emplace_back(insert.by.name);
  }
  return names;
}

}  // namespace

std::vector<std::string> track_names(const score::MixSettings& mix) {
  std::vector<std::string> names{std::string(score::MixSettings::master_name)};
  for (const score::StripSettings& strip : mix.strips) names.push_back(strip.name);
  names.emplace_back("effects");
  return names;
}

Mixer::Mixer(const Setup& setup)
    : commons_{setup.rate, setup.assets, maths::decibels_to_gain(setup.mix.master.gain + setup.trim)},
      meters_(setup.meters),
      opening_decibels_(setup.mix.master.gain + setup.trim),
      memory_(memory_of(setup.mix.room_at(setup.tempo, setup.rate), setup.rate)),
      stem_names_(setup.stems),
      last_stem_(setup.tracks() - 1),
      first_bus_(setup.mix.strips.size() + score::MixSettings::most_strips),
      layers_(setup.mix.strips.size()),
      master_(std::string(score::MixSettings::master_name), commons_, setup.mix.master.gain, commons_.scale),
      echo_effect_(effects::make_echo(setup.rate)),
      reverb_effect_(effects::make_reverb(setup.rate)) {
  Changes opening;
  add_master(opening);
  move_room(setup.mix.room_at(setup.tempo, setup.rate), {}, opening);
  // This is the order of summing, as far as the buses leave it free.
  std::vector<const score::StripSettings*> strips =
      mapped(setup.mix.strips, [](const auto& one) { return &one; });
  std::ranges::stable_sort(strips, std::greater{}, [](const auto* one) { return one->layer->voices.racks; });
  for (const score::StripSettings* strip : strips) {
    Channel& channel = add_channel(strip->name, false, strip->gain, opening);
    if (setup.has_stems && setup.stems.empty()) channel.stem = strip->layer->index + 1;
    layers_[strip->layer->index] = &channel;
  }
  for (const score::StripSettings* strip : setup.mix.all()) {
    Channel& channel = strip->layer ? *layers_[strip->layer->index] : bus_named(strip->name, opening);
    move(channel, setup.mix.levels_of(*strip), {}, {}, opening);
  }
  move_strips(master_, setup.mix.master, {}, {}, opening);
  sort_strips(opening);
  std::ranges::for_each(opening, carry_out);
}

void Mixer::add_master(Changes& changes) {
  constexpr float echo_to_reverb = 0.35F;
  for (std::size_t track = 0; track <= last_stem_; ++track) {
    std::vector<std::unique_ptr<Effect>> last;
    for (const effects::EffectKind* kind : {&effects::low_pass, &effects::high_pass})
      sweeps_.push_back(last.emplace_back(kind->make({commons_.rate})).get());
    auto limiter = std::make_unique<Limiter>(commons_.rate, limiter_);
    if (limiter_ == nullptr) limiter_ = limiter.get();
    last.push_back(std::move(limiter));
    outputs_.push_back(&master_.add_copy(changes, std::move(last)));
  }
  const auto send = [&](Strip& to, float level = 1) -> Effect* {
    return &return_sends_.emplace_back(to.input, level);
  };
  const auto link = [&](Strip& strip, std::vector<Effect*> chain) {
    return_links_.emplace_back().relink(strip.chain, std::move(chain), commons_.leftovers, changes);
  };
  link(echo_, {echo_effect_.get(), send(returns_), send(reverb_, echo_to_reverb)});
  link(reverb_, {reverb_effect_.get(), send(returns_)});
  link(returns_, last_stem_ > 0 ? std::vector{send(master_[0]), send(master_[last_stem_])}
                                : std::vector{send(master_[0])});
}

Mixer::Channel& Mixer::add_channel(const std::string& name, bool is_bus, double decibels, Changes& changes) {
  const double scale = maths::decibels_to_gain(opening_decibels_ + decibels);
  const auto own_stem =
      find_name(name, std::vector<std::string_view>(stem_names_.begin(), stem_names_.end()));
  const std::size_t place = is_bus ? first_bus_ + buses_made_++ : layers_made_++;
  Channel& channel = channels_
                         .emplace(place, Channel{{name, commons_, decibels, scale},
                                                 place,
                                                 is_bus,
                                                 own_stem ? *own_stem + 1 : last_stem_,
                                                 scale})
                         .first->second;
  for (std::size_t copy = 0; copy <= (is_bus ? last_stem_ : 0); ++copy) channel.strips.add_copy(changes);
  needs_sorting_ = true;
  return channel;
}

Mixer::Channel& Mixer::bus_named(const std::string& name, Changes& changes) {
  for (auto& [place, channel] : channels_) {
    if (channel.is_bus && same_name(channel.strips.name(), name)) return channel;
  }
  return add_channel(name, true, 0, changes);
}

Strip& Mixer::add_reverb_strip(const score::Layer& layer, Changes& changes) {
  Channel& channel = *layers_[layer.index];
  Strip& strip = channel.strips.add_copy(changes);
  channel.strips.route(1, {reverb_route_of_voices(channel.strips.levels())}, {}, changes);
  needs_sorting_ = true;
  sort_strips(changes);
  return strip;
}

// A layer that asks for no reverb gets none, whatever its sounds would send.
LinkedStrips::Route Mixer::reverb_route_of_voices(const score::StripLevels& levels) {
  return {&reverb_, as_fraction(std::min(whole_share, levels.reverb * 10)) * levels.held_gain};
}

void Mixer::move(Channel& channel, const score::StripLevels& levels, Frames now, Frames glide,
                 Changes& changes) {
  if (!std::exchange(channel.has_levels, true)) glide = {};
  move_strips(channel.strips, levels, now, glide, changes);
  route(channel, glide, changes);
}

void Mixer::move_strips(LinkedStrips& strips, const score::StripLevels& levels, Frames now, Frames glide,
                        Changes& changes) {
  needs_sorting_ |= wiring_of(strips.levels()) != wiring_of(levels);
  for (const score::InsertSettings& insert : levels.inserts()) {
    if (!insert.has_sidechain() || commons_.sidechain_of(insert.by.name) != nullptr) continue;
    commons_.sidechains.emplace_back().first = insert.by.name;
    needs_sorting_ = true;
    for (auto& [place, source] : channels_) {
      if (source.has_levels && same_name(source.strips.name(), insert.by.name))
        source.strips.add_route(sidechain_route_of(source), changes);
    }
  }
  strips.move(levels, now, glide, changes);
}

LinkedStrips::Route Mixer::sidechain_route_of(const Channel& channel) {
  return {commons_.sidechain_of(channel.strips.name()), channel.strips.levels().held_gain > 0 ? 1.0 : 0.0};
}

LinkedStrips::Route Mixer::route_to(const std::string& bus, std::size_t stem, double level,
                                    Changes& changes) {
  if (bus.empty()) return {&master_[stem], level};
  Channel& target = bus_named(bus, changes);
  return {&target.strips[stem > 0 && stem == last_stem_ ? target.stem : stem], level};
}

void Mixer::route(Channel& channel, Frames glide, Changes& changes) {
  const score::StripLevels& levels = channel.strips.levels();
  std::vector<LinkedStrips::Route> routes{{&echo_, as_fraction(levels.echo) * levels.held_gain},
                                          {&reverb_, as_fraction(levels.reverb) * levels.held_gain},
                                          route_to(levels.bus, 0, 1, changes)};
  if (last_stem_ > 0 && !channel.is_bus) routes.push_back(route_to(levels.bus, channel.stem, 1, changes));
  for (const score::SendSettings& send : levels.sends) {
    const double level = as_fraction(send.level) * send.held_gain;
    routes.push_back(route_to(send.bus.name, 0, level, changes));
    if (last_stem_ > 0) routes.push_back(route_to(send.bus.name, last_stem_, level, changes));
  }
  if (commons_.sidechain_of(channel.strips.name()) != nullptr) routes.push_back(sidechain_route_of(channel));
  channel.strips.route(0, routes, glide, changes);
  for (std::size_t copy = 1; copy < channel.strips.size(); ++copy)
    channel.strips.route(
        copy, {channel.is_bus ? route_to(levels.bus, copy, 1, changes) : reverb_route_of_voices(levels)},
        glide, changes);
}

Sources Mixer::sources(Changes& changes) {
  Sources sources(first_bus_ + buses_made_);
  for (const auto& [place, channel] : channels_) {
    const score::StripLevels& levels = channel.strips.levels();
    if (!levels.bus.empty()) sources[bus_named(levels.bus, changes).place].insert(place);
    for (const score::SendSettings& send : levels.sends)
      sources[bus_named(send.bus.name, changes).place].insert(place);
    for (const score::InsertSettings& insert : levels.inserts()) {
      for (const auto& [other_place, other] : channels_) {
        if (insert.has_sidechain() && same_name(other.strips.name(), insert.by.name))
          sources[place].insert(other_place);
      }
    }
  }
  return sources;
}

// Where the sound has turned round, what still goes the old way finds that its bus has run, and is lost.
void Mixer::sort_strips(Changes& changes) {
  if (!std::exchange(needs_sorting_, false)) return;
  const Sources present = sources(changes);
  past_sources_.resize(present.size());
  for (std::size_t index = 0; index < present.size(); ++index)
    past_sources_[index].insert(present[index].begin(), present[index].end());
  if (!Ordering(past_sources_).cycle.empty()) past_sources_ = present;
  std::vector<Strip*> order;
  const auto add = [&](LinkedStrips& strips) {
    for (std::size_t copy = 0; copy < strips.size(); ++copy) order.push_back(&strips[copy]);
  };
  for (const std::size_t place : Ordering(past_sources_).nodes) {
    if (channels_.contains(place)) add(channels_.at(place).strips);
  }
  order.insert(order.end(), {&echo_, &reverb_, &returns_});
  add(master_);
  for (auto& entry : commons_.sidechains) order.push_back(&entry.second);
  order_links_.relink(order_, std::move(order), commons_.leftovers, changes);
}

// A change that came late ends late, so a room is given a second more than its fade.
void Mixer::tidy(Frames now, Changes& changes) {
  commons_.leftovers.free();
  const Frames second_ago = now - commons_.rate.frames(one_second);
  if (tidied_at_ > second_ago) return;
  tidied_at_ = now;
  master_.free_recorded_rooms(second_ago, changes);
  for (auto& entry : channels_) entry.second.strips.free_recorded_rooms(second_ago, changes);
}

void Mixer::move_room(const score::Room& room, Frames glide, Changes& changes) const {
  changes.move(reverb_effect_.get(), 0, in_seconds(room.reverb_time), glide);
  changes.move(echo_effect_.get(), 1, as_fraction(room.echo_feedback), glide);
  changes.move(echo_effect_.get(), 2, static_cast<double>(room.echo_time.count));
}

Changes Mixer::prepare(const score::Cue& cue) {
  Changes changes;
  match(
      cue.what,
      [&](const score::StripChange& change) {
        if (change.layer->index == std::ssize(layers_))
          layers_.push_back(&add_channel(change.layer->name, false, 0, changes));
        move(*layers_[change.layer->index], change.levels, cue.frame, change.move.length, changes);
      },
      [&](const score::BusChange& change) {
        if (change.bus == master_.name())
          move_strips(master_, change.levels, cue.frame, change.move.length, changes);
        else move(bus_named(change.bus, changes), change.levels, cue.frame, change.move.length, changes);
      },
      [&](const score::LayerFade& fade) { layers_[fade.layer->index]->strips.fade(fade, changes); },
      [&](const score::RoomChange& change) { move_room(change.room, change.move.length, changes); },
      [&](const score::Effects& whole) {
        const Frames sweep = cue.frame == Frames{} ? Frames{} : commons_.rate.frames(seconds(0.4));
        changes.move(echo_effect_.get(), 0, whole.echo, sweep * 3);
        for (std::size_t index = 0; index < sweeps_.size(); ++index)
          changes.move(sweeps_[index], 0, index % 2 == 0 ? whole.low_pass_hertz : whole.high_pass_hertz,
                       sweep);
      },
      [&](const score::Pause& pause) { changes.move(limiter_, Limiter::pause, 0, pause.fade); },
      [&](const score::FadeOut& fade) { changes.move(limiter_, Limiter::level, 0, fade.length); });
  sort_strips(changes);
  tidy(cue.frame, changes);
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

void Mixer::run(int frames, bool is_audible) {
  for (Strip* strip : order_) strip->run(frames, is_audible);
  for (Strip* strip : order_) strip->input.close();
  if (meters_ != nullptr) meters_->read(order_);
}

std::vector<Meter> Mixer::take_meters() {
  std::vector<Meter> meters = mapped(order_, &Strip::take_meter);
  std::erase_if(meters, [](const Meter& meter) { return meter.name.empty(); });
  return meters;
}

}  // namespace crosstown::mixer
