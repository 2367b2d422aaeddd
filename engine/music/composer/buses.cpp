#include "composer/buses.hpp"

#include <fmt/ranges.h>
#include <map>

#include "core/graph.hpp"
#include "core/maths.hpp"

namespace crosstown::composer {

namespace {

using score::MixSettings;
using score::StripSettings;

constexpr std::size_t most_buses = 32;

struct BusKeys {
  std::vector<NameInUse> layers;

  void keys(auto& key) {
    key.fixed("layers", layers,
              "The layers and other buses that it holds. All their sound passes through it.");
    StripSettings moved_away;
    moved_away.keys(key);
  }
};

/// How the sound passes from strip to strip, with the place and the words for each step.
class Wiring {
 public:
  explicit Wiring(const MixSettings& mix) : strips_(mix.all()), sources_(strips_.size()) {}

  void join(const StripSettings* from, const StripSettings* to, const char* verb, const Place& place) {
    sources_[index_of(to)].insert(index_of(from));
    steps_[{from, to}] = {fmt::format("{} {} {}", from->name, verb, to->name), place};
  }

  void refuse_cycle() const {
    const std::vector<std::size_t> cycle = Ordering(sources_).cycle;
    if (cycle.empty()) return;
    std::vector<std::string_view> words;
    Place place;
    for (std::size_t index = 0; index < cycle.size(); ++index) {
      const auto& step = steps_.at({strips_[cycle[index]], strips_[cycle[(index + 1) % cycle.size()]]});
      words.emplace_back(step.first);
      if (!step.second.source.empty()) place = step.second;
    }
    fail_at(place, "the mix goes round in a cycle: {}", fmt::join(words, ", and "));
  }

 private:
  std::size_t index_of(const StripSettings* strip) const {
    return std::ranges::find(strips_, strip) - strips_.begin();
  }

  std::vector<const StripSettings*> strips_;
  Sources sources_;
  std::map<std::pair<const StripSettings*, const StripSettings*>, std::pair<std::string, Place>> steps_;
};

// A built-in layer that never plays gives up its name, since drums and bass are what people call their buses.
void add_bus(const Field& keys, NameList reserved, MixSettings& mix) {
  if (find_name(keys.node.key, reserved))
    keys.refuse("that name has another meaning, so it cannot name a bus");
  StripSettings bus{.name = keys.new_name(), .place = keys.node.place};
  if (StripSettings* const other = mix.find(bus.name)) {
    if (!other->layer || !other->layer->is_built_in() || other->mix_key.empty())
      keys.refuse(
          fmt::format("the {} {} has that name already", other->layer ? "layer" : "bus", other->name));
    bus.mix_key = std::exchange(other->mix_key, "");
  }
  mix.buses.push_back(std::move(bus));
}

void fill_bus(const Field& layers, const StripSettings& bus, MixSettings& mix) {
  std::vector<NameInUse> names;
  read(layers, names);
  for (const NameInUse& name : names) {
    if (mix.find(name.name) == nullptr) name.among("layer or bus", mix.names());
    StripSettings& held = *mix.find(name.name);
    if (!held.bus.empty() && held.bus != bus.name)
      fail_at(name.place, "{} is in the bus {} already; to reach a second bus, give it a send", held.name,
              held.bus);
    Wiring wiring(mix);
    for (const StripSettings* inner = &bus; !inner->bus.empty(); inner = mix.find(inner->bus))
      wiring.join(inner, mix.find(inner->bus), "is in", name.place);
    wiring.join(&held, &bus, "is in", name.place);
    wiring.refuse_cycle();
    held.bus = bus.name;
  }
}

/// The strip that an effect listens to. Null if there is none, or if it is a parameter.
const StripSettings* source_of(const score::InsertSettings& insert, const MixSettings& mix,
                               const Parameters& parameters) {
  if (insert.by.name.empty()) return nullptr;
  if (const StripSettings* const source = mix.find(insert.by.name)) return source;
  std::vector<std::string_view> names = mix.names();
  std::ranges::copy(names_in(parameters.rows), std::back_inserter(names));
  insert.by.among("layer, bus or parameter", names);
  return nullptr;
}

}  // namespace

void read(const Field& field, BusTable& table) {
  field.for_each_row(most_buses, "buses", [&](const Field& keys) {
    NameInUse{keys.node.key, keys.node.place}.among("bus", names_in(table.mix.buses));
    BusKeys own;
    read(keys, own);
  });
}

void describe(const BusTable& table, Declaration& key) {
  key.rows = {any_row("A bus, with the same keys as a layer has under mix.", BusKeys{})};

  for (const StripSettings& bus : table.mix.buses) {
    BusKeys own;
    for (const StripSettings* strip : table.mix.all()) {
      if (strip->bus == bus.name) own.layers.push_back({strip->name});
    }
    Declaration& row = key.keys.emplace_back(Declaration{.key = bus.name, .help = "A bus."});
    row.keys = {declarations_of(own).front()};
    row.set(Declaration::Kind::section, flow_text(row.keys, "{}"));
  }
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

void add_buses(const Field& buses, NameList reserved, MixSettings& mix) {
  buses.for_each_row(most_buses, "buses", [&](const Field& keys) { add_bus(keys, reserved, mix); });
  buses.for_each_row(most_buses, "buses", [&](const Field& keys) {
    if (keys.node.find("layers") != nullptr) fill_bus(keys.at("layers"), *mix.find(keys.node.key), mix);
  });
}

void check_wiring(const MixSettings& mix, const Parameters& parameters) {
  Wiring wiring(mix);
  for (const score::InsertSettings& insert : mix.master.inserts()) source_of(insert, mix, parameters);
  for (const StripSettings* strip : mix.all()) {
    if (!strip->bus.empty()) wiring.join(strip, mix.find(strip->bus), "is in", {});
    for (const score::SendSettings& send : strip->sends)
      wiring.join(strip, &mix.buses[send.bus.among("bus", names_in(mix.buses))], "sends to", send.bus.place);
    for (const score::InsertSettings& insert : strip->inserts()) {
      if (const StripSettings* source = source_of(insert, mix, parameters))
        wiring.join(source, strip, "ducks", insert.by.place);
    }
  }
  wiring.refuse_cycle();
}

void connect_listeners(MixSettings& mix, const Parameters& parameters, const ParameterValues& values) {
  const auto connect = [&](score::InsertSettings& insert) {
    if (insert.by.name.empty()) return;
    if (const StripSettings* const source = mix.find(insert.by.name)) {
      insert.by.name = source->name;
    } else if (const auto index = find_name(insert.by.name, names_in(parameters.rows))) {
      const Interval range = parameters.rows[*index].range;
      insert.parameter = maths::progress(values[*index], range.low, range.high);
    }
  };
  mix.for_each_strip([&](score::StripLevels& strip) {
    if (strip.effects) std::ranges::for_each(*strip.effects, connect);
  });
}

bool listens_to_a_parameter(const MixSettings& mix) {
  const auto listens = [&](const score::StripLevels& strip) {
    return std::ranges::any_of(strip.inserts(), [&](const score::InsertSettings& insert) {
      return !insert.by.name.empty() && mix.find(insert.by.name) == nullptr;
    });
  };
  return listens(mix.master) || std::ranges::any_of(mix.buses, listens) ||
         std::ranges::any_of(mix.strips, listens);
}

}  // namespace crosstown::composer
