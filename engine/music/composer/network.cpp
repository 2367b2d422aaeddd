#include "composer/network.hpp"

namespace crosstown::composer {

NetworkHarmony::NetworkHarmony(Performance& performance, const Handover* handover)
    : HarmonyPart(performance, network_source),
      changes_(performance.clock, Phase::harmony, [this](score::HarmonyCause cause) {
        if (is_in_charge())
          performance_.publish(search(cause, usual_common_tones(), rng_.chance(settings_.key_change)));
      }) {
  if (is_in_charge() && handover != nullptr) follow_on(*handover);
  if (is_in_charge() && handover == nullptr)
    performance.voices.announce_harmony(harmony_.report("start", score::Outcome::set));
  performance.clock.every_bar([this] { search_if_overdue(); }, Phase::harmony);
}

bool NetworkHarmony::may_transpose(Share chance, score::HarmonyCause cause) {
  if (settings_.named_scale() != nullptr || !rng_.chance(chance)) return false;
  performance_.clock.at(performance_.clock.next_bar_line(), transpose_(cause), Phase::harmony);
  return true;
}

// It sets out from the last chord, and asks for few enough common tones that a smaller scale can follow a
// larger.
void NetworkHarmony::take_over() {
  changes_.note_change();
  key_ = settings_.key;
  if (settings_.key) harmony_.set_tonic(settings_.key->tonic.pitch_class());
  const score::HarmonyChange change = search("section", std::min(usual_common_tones(), 3));
  performance_.publish(change.outcome == score::Outcome::timeout ? harmony_.transpose("section", 0) : change);
}

// An edit that leaves the harmony alone keeps its chord. Otherwise it asks for as many common tones as it can
// get.
void NetworkHarmony::follow_on(const Handover& handover) {
  changes_.note_change();
  const Settings& old = handover.before.settings();
  if (handover.keeps_place && old.is_led_by(network_source) &&
      text_of(old.qualities) == text_of(settings_.qualities)) {
    key_ = old.key;
    performance_.publish(harmony_.report("scenario", score::Outcome::set));
    return follow_settings();
  }
  for (int common_tones = 4; common_tones >= 0; --common_tones) {
    const score::HarmonyChange change = search("scenario", common_tones);
    if (change.outcome != score::Outcome::timeout) return performance_.publish(change);
  }
  performance_.publish(harmony_.transpose("scenario", 0));
}

void NetworkHarmony::follow_settings() {
  const std::optional<theory::WrittenKey> before = std::exchange(key_, settings_.key);
  if (before == key_ || !key_) return;
  if (key_->named != (before ? before->named : nullptr)) return take_over();
  const int tonic = harmony_.tonic().number();
  const theory::Semitones step = key_->tonic.pitch_class().from(tonic - 6) - tonic;
  if (step != 0) performance_.publish(harmony_.transpose("section", step));
}

// A game where nothing happens would otherwise hold one chord for ever.
void NetworkHarmony::search_if_overdue() {
  if (performance_.clock.time() - changes_.latest_time() >= settings_.longest_chord && is_in_charge())
    changes_.ask("overdue");
}

void NetworkHarmony::force(std::optional<int> common_tones, bool new_key) {
  if (!is_in_charge()) return;
  changes_.note_change();
  performance_.publish(search("script", common_tones.value_or(usual_common_tones()), new_key));
}

}  // namespace crosstown::composer
