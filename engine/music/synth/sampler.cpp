#include "synth/sampler.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/maths.hpp"
#include "dsp/partials.hpp"
#include "dsp/resampler.hpp"
#include "instruments/recipe.hpp"
#include "instruments/sound_files.hpp"

namespace crosstown::synth {
namespace {

/// No note is stretched by more than half of this, so a sound keeps its character across the keyboard.
constexpr theory::Semitones zone_width = 6;
constexpr theory::Pitch lowest_root = 24;
constexpr theory::Pitch highest_root = 108;
constexpr theory::Pitch unpitched_root = 60;

constexpr std::size_t most_zones_a_note = 64;

using instruments::Keystroke;
using instruments::Region;

double stretch_of(const Zone& zone, theory::Pitch pitch) {
  const double hertz = maths::pitch_to_hertz(pitch);
  return std::max(zone.root_hertz / hertz, hertz / zone.root_hertz);
}

/// That of a sound that is built.
const Region no_region;

bool holds(const Region& region, const Keystroke& stroke) {
  const bool takes_previous = region.takes_previous_velocity && stroke.previous;
  return region.keys.contains(stroke.key) && region.trigger != instruments::Trigger::controller &&
         region.velocities.contains(takes_previous ? stroke.previous->velocity : stroke.velocity);
}

/// The highest that a note will go.
double highest_cents(const score::Note& note) {
  const double rise = note.length ? 0 : note.layer->voices.rise_cents;
  return note.cents + std::max(0.0, note.portamento.from_cents) + note.vibrato.cents + rise;
}

/// A cut has highs that the sound itself lacks, so a note that starts or stops with one needs every frame.
dsp::Stride stride_for(const score::Note& note, const dsp::Sample& sample, double fastest) {
  constexpr Frames gentle{dsp::gentle_fade_frames};
  const bool cuts_in = sample.loops() || note.reverse || note.skip > Micros{};
  const bool has_cut = (cuts_in && note.fade_in < gentle) || (note.length && note.fade_out < gentle);
  return has_cut || sample.bandwidth() * fastest > dsp::half_rate_band ? dsp::Stride::every_frame
                                                                       : dsp::Stride::every_second_frame;
}

}  // namespace

// A tuning that moves a note by a semitone or more moves it to another key, whose sample is nearer.
Keystroke keystroke_of(const score::Note& note) {
  const int key = note.pitch ? std::clamp(*note.pitch + static_cast<int>(note.tuning / 100), 0, 127)
                             : note.drum_key.value_or(note.sound->key);
  return {
      .key = key,
      .velocity = note.velocity.value_or(score::velocity_for(note.gain)),
      .controllers = note.sound->playing.controllers,
      .channel = note.part % 16,
      .key_switch = note.articulation != nullptr ? note.articulation->key : note.sound->playing.usual_switch};
}

Sampler::Shelf::Shelf(std::shared_ptr<Piece> its_piece) : piece(std::move(its_piece)) {
  const std::scoped_lock lock(piece->mutex);
  piece->shelves.insert(this);
}

Sampler::Shelf::~Shelf() {
  const std::scoped_lock lock(piece->mutex);
  piece->shelves.erase(this);
  piece->bytes.reset();
}

Sampler::Sampler(SampleRate rate, Assets assets) : rate_(rate), assets_(std::move(assets)) {}

Sampler Sampler::for_scenario(const instruments::Instruments& sounds) const {
  Sampler fresh = *this;
  fresh.shelf_ = std::make_shared<Shelf>(piece_);
  auto& places = fresh.shelf_->places;
  for (const auto& sound : sounds.own()) places.emplace(sound.get(), places.size());
  return fresh;
}

Sampler::Held& Sampler::held_of(Sound sound) {
  const std::scoped_lock lock(piece_->mutex);
  const auto [entry, is_new] = shelf_->sounds.try_emplace(sound);
  if (is_new) entry->second.name = sound->name;
  return entry->second;
}

Turns& Sampler::turns_of(Sound sound) {
  Turns& turns =
      (*shelf_->robins)[owns(sound) ? shelf_->places.at(sound) : reinterpret_cast<std::uintptr_t>(sound)];
  turns.regions.resize(sound->regions.size());
  return turns;
}

// Sounds with one fingerprint have the same files, so an edit reads none again that it has left alone.
const std::vector<Zone>& Sampler::files_of(Sound sound, const Warn& warn) {
  auto& files = held_of(sound).files;
  std::unique_lock lock(piece_->mutex);
  if (files) return *files;
  lock.unlock();
  const auto read = [&] { return load_zones(*sound, warn, rate_, cache_); };
  const auto found = sound->fingerprint == 0 ? std::make_shared<const std::vector<Zone>>(read())
                                             : assets_.share<std::vector<Zone>>(
                                                   checksum(fmt::format("files {} {} {}", sound->fingerprint,
                                                                        rate_.hertz, fmt::ptr(cache_.get()))),
                                                   read);
  lock.lock();
  piece_->bytes.reset();
  return *(files = files ? files : found);
}

template <class Key, class Value>
const Value& Sampler::hold(std::map<Key, std::shared_ptr<const Value>>& held, const Key& key, auto content,
                           auto make) {
  std::unique_lock lock(piece_->mutex);
  if (const auto found = held.find(key); found != held.end()) return *found->second;
  lock.unlock();
  bool is_new = false;
  const auto value = assets_.share<Value>(checksum(content()), [&] {
    is_new = true;
    return make();
  });
  lock.lock();
  piece_->built += is_new ? 1 : 0;
  piece_->bytes.reset();
  return *held.emplace(key, value).first->second;
}

const Zone& Sampler::zone_for(Sound sound, std::optional<theory::Pitch> pitch, int velocity) {
  if (const auto& zones = files_of(sound); !zones.empty())
    return *std::ranges::min_element(
        zones, {}, [&](const Zone& zone) { return stretch_of(zone, pitch.value_or(unpitched_root)); });

  const theory::Pitch wanted = sound->is_pitched ? pitch.value_or(unpitched_root) : unpitched_root;
  const theory::Pitch centre =
      std::clamp((wanted + zone_width / 2) / zone_width * zone_width, lowest_root, highest_root);
  const auto& recipe = sound->written_recipe;
  const int layer = recipe ? recipe->layer_for(velocity) : 0;
  const auto content = [&] {
    return fmt::format("built {} {} {} {}",
                       recipe ? recipe->fingerprint() : reinterpret_cast<std::uintptr_t>(sound->recipe),
                       sound->is_pitched, centre, layer);
  };
  return hold(held_of(sound).zones, std::int64_t{128} * centre + layer, content, [&] {
    const auto root = static_cast<instruments::RootHertz>(nearest_whole(maths::pitch_to_hertz(centre)));
    Zone zone{recipe ? recipe->build(root, layer) : sound->recipe(root), static_cast<double>(root)};
    if (sound->is_pitched && !recipe) zone.bandwidth = dsp::highest_partial;
    return zone;
  });
}

void Sampler::build(Sound sound, theory::PitchRange range, bool glides) {
  for (theory::Pitch pitch = range.low; pitch <= range.high && sound->regions.empty(); ++pitch) {
    for (const int velocity : {1, 80, 127}) {
      const Zone& zone = zone_for(sound, pitch, velocity);
      if (glides && sound->is_pitched)
        build_copies({.sound = sound, .pitch = pitch, .velocity = velocity}, {&zone, &no_region},
                     100.0 * (range.high - pitch));
    }
  }
  for (std::size_t index = 0; index < sound->regions.size(); ++index)
    build_region(sound, index, range, glides);
}

void Sampler::build_region(Sound sound, std::size_t index, theory::PitchRange range, bool glides) {
  const Region& region = sound->regions[index];
  strike(sound, index, unpitched_root);
  if (!sound->is_pitched)
    range = sound->is_library ? region.keys : theory::PitchRange{sound->key, sound->key};
  for (int key = std::max(range.low, region.keys.low); key <= std::min(range.high, region.keys.high); ++key) {
    const Keystroke stroke{key, static_cast<int>(region.velocities.high)};
    if (!sound->is_library && std::ranges::count(nearest_to(sound, stroke), index) == 0) continue;
    build_copies({.sound = sound,
                  .pitch = sound->is_pitched ? std::optional(key) : std::nullopt,
                  .velocity = stroke.velocity,
                  .drum_key = key},
                 strike(sound, index, key), glides ? 100.0 * (range.high - key) : 0);
  }
}

// A high note may need a filtered copy, and so may one that a glide or a vibrato lifts.
void Sampler::build_copies(score::Note note, Struck struck, double glide_cents) {
  constexpr int widest_vibrato_cents = 100;
  const Keystroke stroke = keystroke_of(note);
  note.length = Frames{};
  for (int cents = 0; cents <= glide_cents + widest_vibrato_cents; cents += widest_vibrato_cents) {
    note.cents = cents;
    sources_of(note, stroke, struck);
  }
}

const Zone& Sampler::library_zone(Sound sound, std::size_t index) {
  const Region& region = sound->regions[index];
  const auto content = [&] {
    const auto& part = region.in_bank;
    const dsp::Loop loop = region.loop.value_or(dsp::Loop{{-1}, {-1}});
    return fmt::format("library {} {} {} {} {} {} {} {} {} {} {} {}", fmt::ptr(cache_.get()),
                       at_place(region.place,
                                [&] {
                                  return part ? region.assets.hash_of(region.path, part->rate.hertz,
                                                                      part->first_byte, part->bytes)
                                              : region.assets.hash_of(region.path);
                                }),
                       rate_.hertz, region.start.count, region.end.value_or(Frames{}).count, loop.start.count,
                       loop.end.count, static_cast<int>(region.looping), region.root.has_value(),
                       region.loop_direction ? static_cast<int>(*region.loop_direction) : -1,
                       region.is_reversed, region.repeats);
  };
  return hold(held_of(sound).zones, static_cast<std::int64_t>(index), content,
              [&] { return load_library_zone(region, rate_, cache_); });
}

// There is one for each octave, so that a low note has its highs.
const Zone& Sampler::wave_zone(Sound sound, instruments::PlainWave waveform, int key) {
  const int octave = waveform == instruments::PlainWave::noise ? 0 : std::clamp(key / theory::octave, 1, 9);
  const std::int64_t number = -1 - 16 * static_cast<int>(waveform) - octave;
  return hold(
      held_of(sound).zones, number, [&] { return fmt::format("wave {} {}", number, rate_.hertz); },
      [&] { return zone_of(recording_of(waveform, theory::octave * octave, rate_)); });
}

Struck Sampler::strike(Sound sound, std::size_t region, int key) {
  const Region& keys = sound->regions[region];
  if (keys.waveform == instruments::PlainWave::silence) return {nullptr, &keys};
  if (keys.waveform) return {&wave_zone(sound, *keys.waveform, key), &keys};
  return {sound->is_library ? &library_zone(sound, region) : &files_of(sound)[region], &keys};
}

std::vector<std::size_t> Sampler::nearest_to(Sound sound, const Keystroke& stroke) {
  const std::vector<Zone>& zones = files_of(sound);
  std::vector<std::size_t> nearest;
  for (std::size_t index = 0; index < zones.size(); ++index) {
    if (!holds(sound->regions[index], stroke)) continue;
    if (!nearest.empty() &&
        stretch_of(zones[index], stroke.key) < stretch_of(zones[nearest.front()], stroke.key))
      nearest.clear();
    if (nearest.empty() || zones[index].root_hertz == zones[nearest.front()].root_hertz)
      nearest.push_back(index);
  }
  return nearest;
}

// A note that no zone holds is silent, as on any sampler.
std::vector<Struck> Sampler::strike_nearest(Sound sound, const Keystroke& stroke) {
  const std::vector<std::size_t> nearest = nearest_to(sound, stroke);
  if (nearest.empty()) return {};
  const std::size_t index = nearest[turns_of(sound).regions[nearest.front()]++ % nearest.size()];
  return {strike(sound, index, stroke.key)};
}

// Chance is drawn by the sound's own count of notes, so another layer's notes cannot move it. The conditions
// of a release are tested when that comes.
std::vector<Struck> Sampler::strike_all(Sound sound, const Keystroke& stroke) {
  std::vector<int>& turns = turns_of(sound).regions;
  const double draw = Rng(0, "zone", stroke.count).uniform(0, 1);
  std::vector<Struck> struck;
  for (std::size_t index = 0; index < sound->regions.size(); ++index) {
    const Region& region = sound->regions[index];
    if (!holds(region, stroke) || turns[index]++ % region.turns != region.turn) continue;
    if (region.trigger == instruments::Trigger::key_down && region.plays_for && !region.plays_for(stroke))
      continue;
    if (draw >= region.chance.low && draw < region.chance.high && struck.size() < most_zones_a_note)
      struck.push_back(strike(sound, index, stroke.key));
  }
  return struck;
}

std::vector<Struck> Sampler::strike(const score::Note& note, Keystroke& stroke) {
  const Sound sound = note.sound;
  if (sound->regions.empty())
    return {{&zone_for(sound, note.pitch ? std::optional(stroke.key) : std::nullopt, stroke.velocity),
             &no_region}};
  stroke.count = turns_of(sound).notes++;
  return sound->is_library ? strike_all(sound, stroke) : strike_nearest(sound, stroke);
}

std::vector<Source> Sampler::sources_for(const score::Note& note) {
  Keystroke stroke = keystroke_of(note);
  std::vector<Source> sources;
  for (const Struck struck : strike(note, stroke)) {
    const bool is_release = struck.region->trigger != instruments::Trigger::key_down;
    if (is_release && !(note.length && struck.region->plays_for(stroke))) continue;
    const Frames held = is_release ? *note.length : Frames{};
    for (const Source& source : sources_of(note, stroke, struck, held))
      sources.emplace_back(source).wait += held;
  }
  return sources;
}

double Sampler::speed_of(const score::Note& note, int key, Struck struck) const {
  const bool is_keyed = note.sound->is_library;
  const std::optional<double>& root = struck.region->root;
  const double root_hertz = is_keyed && root ? maths::pitch_to_hertz(*root) : struck.zone->root_hertz;
  const double transposition = note.pitch || is_keyed ? maths::pitch_to_hertz(key) / root_hertz : 1;
  return transposition * static_cast<double>(struck.zone->sample.rate().hertz) /
         static_cast<double>(rate_.hertz);
}

std::vector<Source> Sampler::sources_of(const score::Note& note, const Keystroke& stroke, Struck struck,
                                        Frames held) {
  if (struck.zone == nullptr) return {};
  const Zone& zone = *struck.zone;
  const Region& region = *struck.region;
  const instruments::Articulation shape = articulation_of(*note.sound, region, stroke);
  const double gain = shape.gain * maths::decibels_to_gain(std::min(
                                       96.0, shape.decibels - shape.ebb * in_seconds(rate_.time(held))));
  const double tuning = note.pitch ? note.tuning - 100 * (stroke.key - *note.pitch) : 0;
  const double speed = region.waveform == instruments::PlainWave::noise
                           ? 1
                           : speed_of(note, stroke.key, struck) * maths::cents_to_ratio(shape.cents + tuning);
  const double fastest = speed * maths::cents_to_ratio(highest_cents(note));

  std::vector<Source> sources;
  const auto add = [&](const dsp::Sample& sample, const dsp::Sample* unlooped, double left, double right) {
    const auto fit = [&](const dsp::Sample& one) {
      return &fit_for_speed(note.sound, one, std::min(zone.bandwidth, one.bandwidth()), fastest);
    };
    sources.push_back({fit(sample), speed, left * gain, right * gain, dsp::Stride::every_frame, shape.pan,
                       rate_.frames(seconds(shape.wait)), shape.motion,
                       region.looping == instruments::Looping::one_shot,
                       unlooped != nullptr ? fit(*unlooped) : nullptr, zone.loop, shape.reverb,
                       converted(shape.skip, zone.recorded_rate, sample.rate())});
    if (!sources.back().is_shaped()) sources.back().stride = stride_for(note, sample, fastest);
  };
  const double own_side = zone.right ? (1 + shape.width) / 2 : 1;
  const double far_side = zone.right ? (1 - shape.width) / 2 : 1;
  add(zone.sample, zone.unlooped ? &zone.unlooped->sample : nullptr, own_side, far_side);
  if (zone.right) add(*zone.right, zone.unlooped ? &*zone.unlooped->right : nullptr, far_side, own_side);
  return sources;
}

// A wave that is sped past half the rate folds back down. What lands above 5/12 of the rate (20 kHz at 48)
// may stay. There is a copy for each third of an octave, so none loses more than that of the highs it could
// keep.
const dsp::Sample& Sampler::fit_for_speed(Sound sound, const dsp::Sample& sample, double bandwidth,
                                          double speed) {
  constexpr double keeps_up_to = 5.0 / 12;
  constexpr double copies_per_octave = 3;
  speed = std::min<double>(speed, dsp::max_speed);
  if (bandwidth * speed <= 1 - keeps_up_to) return sample;
  const auto level = static_cast<int>(std::ceil(copies_per_octave * maths::log2(speed) - 1e-9));
  const auto content = [&] { return fmt::format("filtered {} {}", fmt::ptr(&sample), level); };
  return hold(held_of(sound).filtered, std::pair{&sample, level}, content, [&] {
    const double top_speed = maths::exp2(level / copies_per_octave);
    return sample.low_passed(keeps_up_to / top_speed, (1 - keeps_up_to) / top_speed);
  });
}

void Sampler::replace(Sound sound, const Zone& zone) {
  Held& held = held_of(sound);
  const std::scoped_lock lock(piece_->mutex);
  held.files = std::make_shared<const std::vector<Zone>>(1, zone);
  piece_->bytes.reset();
}

}  // namespace crosstown::synth
