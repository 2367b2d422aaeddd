// All that the city adds to the engine.
#include "city/music/city_music.hpp"
#include "city/music/metro_loadout.hpp"
#include "city/music/sounds/list.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::city {

namespace {

constexpr const char* base_scenario =
#include <base.yaml.inc>
    ;

class CityExtension final : public composer::Extension {
 public:
  // A fault in the scenario's keys is left for their reading to tell.
  std::string_view name() const override { return "city"; }

  Node base_for(const Node& scenario) const override {
    Node base = base_;
    const auto set = [&](const std::string& assignment) {
      merge(base, scenario::parse_assignment(assignment));
    };
    bool has_city = true;
    if (scenario.find("city") != nullptr)
      Mistakes().attempt([&] { read(Field{scenario}.at("city"), has_city); });
    for (const composer::BuiltInLayer& layer : composer::built_in_layers()) {
      if (!has_city && scenario.find_path("music." + layer.alias) == nullptr)
        set(fmt::format("layers.{}.enabled=false", layer.name));
    }
    if (scenario.find_path("music.metro.weeks") != nullptr) set("layers.pulse.generator=lines");
    return base;
  }

  void finish(composer::Composition& composition, const Node& scenario) const override {
    composition.groups = game_of(composition).map.groups;
    const GrowthSettings& growth = game_of(composition).growth;
    if (growth.start_houses * growth.cars_per_house > events::most_cars) {
      Field{scenario}.at("growth").refuse(fmt::format("{} houses of {} cars are past the limit of {} cars",
                                                      growth.start_houses, growth.cars_per_house,
                                                      events::most_cars));
    }
  }

  std::optional<Node> convert(const Node& json, const Warn& warn) const override {
    return scenario_from_loadout(json, warn);
  }

  std::unique_ptr<composer::ExtensionState> begin(const composer::Composition& opening) const override {
    const Area map = game_of(opening).map.area();
    return std::make_unique<CityMusic>(Town{opening.groups, {map.width, map.height}});
  }

 private:
  Node base_ = scenario::parse_yaml(base_scenario, "the base scenario");
};

template <auto Member>
double reported(const composer::ExtensionStates& states, const composer::Settings& /*settings*/) {
  return static_cast<double>(CityMusic::in(states).view().report().*Member);
}

void add_parameters() {
  const auto add = [](const char* name, double most, auto source, std::string_view help) {
    composer::built_in_parameters().push_back(
        {.name = name, .range = {0, most}, .source = source, .help = help});
  };
  add("requests", 40, reported<&Report::requests>, "Follows the city's open requests.");
  add("cars", 100, reported<&Report::cars>, "Follows the count of cars on the road.");
  add("stopped", 30, reported<&Report::stopped>, "Follows the count of cars that stand still.");
  add("score", 1000, reported<&Report::score>, "Follows the count of trips made.");
  add("week", 5, reported<&Report::week>, "Follows the game week, from 0.");
  add("day", 6, reported<&Report::day>, "Follows the day of the week, where 0 is Sunday.");
  add("hour", 23, reported<&Report::hour>, "Follows the game hour.");
  add("night", 1, reported<&Report::night>, "Is 1 in night mode, and 0 by day.");
  const auto timer = [](const auto& states, const auto& /*settings*/) {
    return as_fraction(CityMusic::in(states).view().fullest_timer());
  };
  add("timer", 1, timer, "Follows the fullest timer of a crowded destination.");
  const auto progress = [](const auto& states, const auto& settings) {
    return CityMusic::in(states).view().progress(MusicKeys::in(settings).arc_weeks);
  };
  add("progress", 1, progress, "Follows the way through music.arc_weeks.");
}

}  // namespace

void add_city_music() {
  using namespace generators;
  using namespace sounds;
  events::add_city_events();
  AddedKeys<composer::Composition>::add<GameSettings>();
  AddedKeys<composer::Settings>::add<MusicKeys>();
  AddedKeys<composer::EffectSettings>::add<EffectKeys>();
  for (const Sound sound :
       {&car_horn, &van_horn, &truck_horn, &small_engine, &big_engine, &electric_engine, &road_wash})
    instruments::built_in_sounds().push_back(sound);
  for (const auto generator :
       {pads, pulses, lines, bass, chords, drums, horns, engines, trains, warnings, ui})
    composer::all_generators().push_back(generator());
  composer::harmony_sources().insert(composer::harmony_sources().end() - 1, &metro_source);
  add_parameters();
  add_script_api();
  static const CityExtension extension;
  composer::add_extension(extension);
}

}  // namespace crosstown::city
