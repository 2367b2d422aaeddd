#include "composer/snapshots.hpp"

#include "core/maths.hpp"

namespace crosstown::composer {

namespace {

using score::MixSettings;
using score::StripLevels;

constexpr std::size_t most_snapshots = 32;

class Blender {
 public:
  explicit Blender(const Snapshot& snapshot) : name_(snapshot.name), amount_(as_fraction(snapshot.amount)) {}

  void blend(MixSettings& mix, const MixSettings& target) const {
    blend(mix.master, target.master);
    for (std::size_t index = 0; index < mix.strips.size(); ++index)
      blend(mix.strips[index], target.strips[index]);
    for (std::size_t index = 0; index < mix.buses.size(); ++index)
      blend(mix.buses[index], target.buses[index]);
    mix.reverb_time = seconds(by_ratio(in_seconds(mix.reverb_time), in_seconds(target.reverb_time)));
    blend(mix.echo_feedback, target.echo_feedback);
    // A time in between would be off the beat.
    if (amount_ >= 0.5) mix.echo_time = target.echo_time;
  }

 private:
  double evenly(double from, double to) const { return amount_ == 1 ? to : maths::blend(from, to, amount_); }
  double by_ratio(double from, double to) const {
    return amount_ == 1 || from == to ? to : from * maths::pow(to / from, amount_);
  }
  void blend(Share& from, Share to) const { from = share(evenly(as_fraction(from), as_fraction(to))); }

  void blend(StripLevels& strip, const StripLevels& target) const {
    const double heard = evenly(strip.mute ? 0 : 1, target.mute ? 0 : 1);
    strip.mute = heard == 0;
    strip.gain =
        evenly(strip.gain, target.gain) + (heard > 0 && heard < 1 ? maths::gain_to_decibels(heard) : 0);
    strip.low_pass = by_ratio(strip.low_pass, target.low_pass);
    strip.high_pass = by_ratio(strip.high_pass, target.high_pass);
    strip.width = evenly(strip.width, target.width);
    blend(strip.resonance, target.resonance);
    blend(strip.reverb, target.reverb);
    blend(strip.echo, target.echo);
    score::Sends wanted = target.sends;
    for (const score::SendSettings& send : wanted) strip.sends.to(send.bus);
    for (score::SendSettings& send : strip.sends) blend(send.level, wanted.to(send.bus).level);
    blend_effects(strip.effects, target.effects);
  }

  // Even at no amount they are there, so that their rooms are ready and they keep their places.
  void blend_effects(std::optional<score::Inserts>& effects,
                     const std::optional<score::Inserts>& added) const {
    if (effects && !added) {
      for (score::InsertSettings& insert : *effects) insert.presence *= 1 - amount_;
    }
    for (score::InsertSettings insert : added.value_or(score::Inserts{})) {
      insert.snapshot = name_;
      insert.presence = amount_;
      (effects ? *effects : effects.emplace()).push_back(std::move(insert));
    }
  }

  std::string name_;
  double amount_;
};

/// A solo cannot be blended, but the mutes that it comes to can.
void turn_solos_into_mutes(MixSettings& mix) {
  if (!mix.has_solo()) return;
  for (score::StripSettings& strip : mix.strips) strip.mute = mix.is_muted(strip);
  for (auto* rows : {&mix.strips, &mix.buses}) {
    for (score::StripSettings& strip : *rows) strip.solo = false;
  }
}

}  // namespace

void read(const Field& field, MixOverlay& overlay) {
  field.require_section();
  merge(overlay.keys, field.node);
}

void describe(const MixOverlay& overlay, Declaration& key) { describe(overlay.keys, key); }

MixSettings Snapshots::over(MixSettings mix, const ScoreScope& scope) const {
  for (const Snapshot& snapshot : *this) {
    turn_solos_into_mutes(mix);
    MixSettings target = mix;
    target.for_each_strip([](StripLevels& strip) { strip.effects.emplace(); });
    read(Field{snapshot.mix.keys, "snapshots." + snapshot.name + ".mix", &scope}, target);
    turn_solos_into_mutes(target);
    Blender(snapshot).blend(mix, target);
  }
  return mix;
}

void read(const Field& field, Snapshots& snapshots) {
  field.for_each_row(most_snapshots, "snapshots", [&](const Field& keys) {
    if (!field.scope->is_playing) snapshots.push_back({keys.new_name(), keys.node.place});
    read(keys, snapshots[NameInUse{keys.node.key, keys.node.place}.among("snapshot", names_in(snapshots))]);
  });
}

void describe(const Snapshots& snapshots, Declaration& key) {
  key.rows = {any_row("A change to the mix, such as for being under water.", Snapshot{})};
  for (const Snapshot& snapshot : snapshots)
    describe(snapshot, key.keys.emplace_back(Declaration{.key = snapshot.name, .help = "A snapshot."}));
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

}  // namespace crosstown::composer
