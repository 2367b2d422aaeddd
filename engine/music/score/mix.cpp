#include "score/mix.hpp"

#include <set>

#include "core/maths.hpp"

namespace crosstown::score {

namespace {

auto strip_called(std::string_view name, auto& mix) -> decltype(mix.strips.data()) {
  const auto has_name = [&](const StripSettings& strip) {
    return same_name(strip.name, name) || same_name(strip.mix_key, name) ||
           (strip.layer && strip.layer->is_built_in() && same_name(strip.layer->alias, name));
  };
  for (auto* rows : {&mix.buses, &mix.strips}) {
    if (const auto found = std::ranges::find_if(*rows, has_name); found != rows->end()) return &*found;
  }
  return nullptr;
}

/// From the one that holds it outward.
std::vector<const StripSettings*> buses_holding(const StripSettings& strip, const MixSettings& mix) {
  std::vector<const StripSettings*> buses;
  for (const StripSettings* inner = &strip; !inner->bus.empty();)
    buses.push_back(inner = mix.find(inner->bus));
  return buses;
}

double gain_through(const std::vector<const StripSettings*>& buses) {
  double gain = 1;
  for (const StripSettings* bus : buses) gain *= bus->mute ? 0 : maths::decibels_to_gain(bus->gain);
  return gain;
}

bool reaches_a_solo(const StripSettings& strip, const MixSettings& mix,
                    std::set<const StripSettings*>& seen) {
  const auto goes_on_to = [&](const std::string& bus) {
    const StripSettings* const next = bus.empty() ? nullptr : mix.find(bus);
    return next != nullptr && seen.insert(next).second && reaches_a_solo(*next, mix, seen);
  };
  return strip.solo || goes_on_to(strip.bus) ||
         std::ranges::any_of(strip.sends, [&](const SendSettings& send) {
           return send.level > Share{} && goes_on_to(send.bus.name);
         });
}

}  // namespace

SendSettings& Sends::to(const NameInUse& bus) {
  const auto found = std::find_if(begin(), end(), [&](const SendSettings& send) { return send.bus == bus; });
  return found != end() ? *found : emplace_back(SendSettings{bus});
}

void read(const Field& field, Sends& sends) {
  constexpr std::size_t most_sends = 32;
  if (same_name(field.node.text, "none")) return sends.clear();
  field.for_each_row(most_sends, "sends", [&](const Field& send) {
    read(send, sends.to({send.node.key, send.node.place}).level, any_share);
  });
}

void describe(const Sends& sends, Declaration& key) {
  key.rows = {any_row("How much goes to the bus of this name, after the fader.", Share{})};
  key.rows.front().range = any_share;
  std::vector<Declaration> levels;
  for (const SendSettings& send : sends)
    crosstown::describe(send.level, levels.emplace_back(Declaration{.key = send.bus.name}));
  key.set(Declaration::Kind::table, sends.empty() ? "none" : flow_text(levels, "{}"));
  key.is_optional = true;
}

std::vector<const StripSettings*> MixSettings::all() const {
  std::vector<const StripSettings*> every;
  for (const auto* rows : {&buses, &strips}) {
    for (const StripSettings& strip : *rows) every.push_back(&strip);
  }
  return every;
}

const StripSettings* MixSettings::find(std::string_view name) const { return strip_called(name, *this); }

StripSettings* MixSettings::find(std::string_view name) { return strip_called(name, *this); }

bool MixSettings::has_solo() const {
  return std::ranges::any_of(strips, &StripSettings::solo) ||
         std::ranges::any_of(buses, &StripSettings::solo);
}

// A solo never mutes a bus, since that may be the hall of whatever is soloed.
bool MixSettings::is_muted(const StripSettings& strip) const {
  std::set<const StripSettings*> seen;
  return strip.mute || (strip.layer && has_solo() && !reaches_a_solo(strip, *this, seen));
}

StripLevels MixSettings::levels_of(const StripSettings& strip) const {
  StripLevels levels = static_cast<const StripLevels&>(strip);
  const std::vector<const StripSettings*> holders = buses_holding(strip, *this);
  levels.held_gain = gain_through(holders);
  for (SendSettings& send : levels.sends) {
    const StripSettings* const target = find(send.bus.name);
    const std::vector<const StripSettings*> later = buses_holding(*target, *this);
    std::vector<const StripSettings*> passed_by = holders;
    std::erase_if(passed_by,
                  [&](const auto* bus) { return bus == target || std::ranges::count(later, bus) > 0; });
    send.held_gain = gain_through(passed_by);
  }
  if (!strip.layer) return levels;
  levels.mute = is_muted(strip);
  levels.master_gain = master.gain;
  levels.lingers =
      strip.reverb > Share{} || strip.echo > Share{} || master.effects || !buses.empty() ||
      std::ranges::any_of(strips, [](const StripSettings& any) { return any.effects.has_value(); });
  return levels;
}

const Layer& welcome(Layers& layers, const Layer& guest) {
  for (const auto& layer : layers) {
    if (same_name(layer->name, guest.name)) return *layer;
  }
  if (layers.size() == MixSettings::most_strips)
    fail("the scenarios of one piece are past the limit of {} layers in all", layers.size());
  auto row = std::make_shared<Layer>(guest);
  row->index = static_cast<int>(layers.size());
  row->voices.racks = 1;
  return *layers.emplace_back(std::move(row));
}

void MixSettings::welcome(const MixSettings& later) {
  Layers all = layers();
  for (const StripSettings& strip : later.strips) {
    if (score::welcome(all, *strip.layer).index == std::ssize(strips)) add(all.back());
  }
}

}  // namespace crosstown::score
