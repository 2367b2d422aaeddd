// What a script knows of the city, and how it steers the city's layers.
#include "city/music/occasions.hpp"
#include "script/api.hpp"

namespace crosstown::city {

namespace {

struct GrooveKeys {
  std::optional<int> group;
  std::vector<theory::Rhythm> rhythm;

  void keys(auto& key) {
    key("group", group, "The colour group. With none, it is all of them.",
        Range{0, limits::groups - 1, "from 0"});
    key("rhythm", rhythm, "The rhythm. With none, it is a fresh draw.");
  }
};

void set_groove(Performance& performance, const GrooveKeys& keys) {
  auto* const groove = performance.parts.find<Groove>();
  if (groove == nullptr)
    fail("the metro style has its notes and pulses written out, so a script cannot move them");
  if (keys.group >= performance.piece.groups) fail("there is no group {}; they count from 0", *keys.group);
  groove->force_soon({keys.group.value_or(-1)}, keys.rhythm);
}

void play_bass(Performance& performance, const script::TimedNote& keys) {
  auto* const bass = performance.parts.find<BassPlayer>();
  if (bass == nullptr) fail("no layer has the generator bass");
  keys.land(performance.clock, bass->note_for_script(keys.note, keys.reverse, keys.grid(performance.clock)));
}

void define_city(script::Api& api) {
  script::Object& city = api.city;
  const auto music = [&api]() -> const CityMusic& {
    return CityMusic::in(api.context.performance->piece.extensions);
  };
  const auto view = [=]() -> const View& { return music().view(); };
  city.property("hour", "The game hour, from 0 to 23.", [=] { return view().report().hour; });
  city.property("day", "The day of the week. 0 is Sunday.", [=] { return view().report().day; });
  city.property("week", "The game week, from 0.", [=] { return view().report().week; });
  city.property("week_progress", "How far the week has come, from 0 to 1.",
                [=] { return view().week_progress(); });
  city.property("groups", "How many colour groups the scenario has.", [=] { return view().group_count(); });
  city.property("requests", "How many requests are open.", [=] { return view().report().requests; });
  city.property("cars", "How many cars are on the road.", [=] { return view().report().cars; });
  city.property("stopped", "How many of those are standing still.", [=] { return view().report().stopped; });
  city.property("night", "Whether it is night mode.", [=] { return view().report().night; });
  city.property("score", "How many trips have been made.", [=] { return view().report().score; });

  api.music.property("playing", "The rhythms that the colour groups are playing.",
                     [=] { return music().playing_rhythms(); });
  api.steer("groove", "Gives colour groups a new rhythm, at the next bar line.", set_groove);
  api.steer("bass", "Plays a note in the bass, in place of its last.", play_bass);
  for (const char* name : {"rhythms", "drums", "drum", "pulses", "pulse", "horns", "horn"})
    api.add_setter(name);
}

}  // namespace

void add_script_api() {
  script::api_extensions().push_back(define_city);
  composer::hooks().insert(composer::hooks().begin() + 1,
                           {{"on_week", "Runs as each game week begins."},
                            {"on_day", "Runs as each game day begins."},
                            {"on_hour", "Runs as each game hour begins."},
                            {"on_connection", "Runs when a building is joined by road to a partner."},
                            {"on_night", "Runs when night mode begins."},
                            {"on_daybreak", "Runs when night mode ends."},
                            {"on_week_end", "Runs when the week-end screen opens."}});
}

}  // namespace crosstown::city
