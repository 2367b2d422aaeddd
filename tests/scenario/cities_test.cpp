#include <map>
#include <set>

#include "scenario/built_in.hpp"
#include "scenario/scenario.hpp"
#include "support/intervals.hpp"
#include "support/staged.hpp"

namespace crosstown::scenario {
namespace {

using score::HarmonyChange;

void for_seeds(const std::string& city, const std::string& duration, auto check, int seeds = 3) {
  for (int seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    check(compose_game(city, {"duration=" + duration, fmt::format("seed={}", seed)}));
  }
}

/// Calls `visit` with each cue of one kind, and the city's clock at the time.
template <class What>
void by_the_clock(const Piece& piece, auto visit) {
  city::Report city;
  for (const score::Cue& cue : piece.cues) {
    const auto* remark = std::get_if<score::Remark>(&cue.what);
    if (const auto* report = remark != nullptr ? score::annotation_of<city::Report>(*remark) : nullptr)
      city = *report;
    if (const auto* what = std::get_if<What>(&cue.what)) visit(*what, city);
  }
}

bool is_of(const theory::Scale& scale, std::span<const theory::Quality> qualities) {
  return std::ranges::any_of(qualities, [&](const theory::Quality& quality) {
    return std::ranges::any_of(quality.modes, [&](const theory::Mode& mode) {
      return scale.name().substr(scale.name().find(' ') + 1) == mode.name;
    });
  });
}

}  // namespace

TEST_CASE("cities: none times out in its search, and each changes chord in its first minute") {
  for (const BuiltIn& city : built_ins()) {
    INFO(city.name);
    const std::string name(city.name);
    for_seeds(
        name, load(Assets(), name).duration ? "1m" : "10m",
        [](const Piece& piece) {
          const auto changes = piece.all<HarmonyChange>();
          CHECK(changes.at(1).second() < 60);
          CHECK(std::ranges::count(changes, score::Outcome::timeout, &HarmonyChange::outcome) == 0);
        },
        2);
  }
}

TEST_CASE(
    "cities: a written city passes through four acts in a long game, stays in the last, and lets the city be "
    "heard") {
  for (const char* city :
       {"berlin", "buenos-aires", "istanbul", "jakarta", "lagos", "lisbon", "new-orleans", "reykjavik"}) {
    INFO(city);
    const Scenario scenario = load(Assets(), city);
    const Piece piece = compose_game(city, {"duration=34m"});
    int act = 1;
    std::size_t opening = 0;
    for (const score::Cue& cue : piece.cues) {
      const auto* change = std::get_if<score::SectionChange>(&cue.what);
      if (change == nullptr) continue;
      const std::size_t index = *scenario.sections.find(change->name);
      CHECK(index >= opening);
      if (index == opening || scenario.sections[index].when.is_empty()) continue;
      opening = index;
      CHECK(cue.frame > SampleRate().frames(one_minute * std::array{1, 7, 20}.at(act++ - 1)));
    }
    CHECK(act == 4);
    CHECK(held_clashes(piece) == "");
    std::set<std::string> signals;
    by_the_clock<score::SignalHeard>(piece,
                                     [&](const auto& signal, const auto&) { signals.insert(signal.name); });
    CHECK(signals.contains("connection"));
    CHECK(signals.contains("week"));
  }
}

TEST_CASE("cities: los-angeles keeps to the major modes, and a horn now and then plays its tune") {
  int tune_notes = 0;
  int horns = 0;
  for_seeds(
      "los-angeles", "20m",
      [&](const Piece& piece) {
        for (const auto& change : piece.all<HarmonyChange>())
          CHECK((is_of(change.scale, {{theory::quality_named("Major")}}) &&
                 !change.scale.name().ends_with("Locrian")));
        for (const auto& note : piece.notes("horn")) ++(note.grid == beats(0.25) ? tune_notes : horns);
      },
      6);
  CHECK(tune_notes >= 10);
  CHECK(tune_notes / 10 < horns / 15);
}

TEST_CASE(
    "cities: beijing redraws two-beat loops together, sharpens its attacks, and swells its bass backwards") {
  for_seeds("beijing", "3w", [](const Piece& piece) {
    std::map<Frames, int> redrawn;
    for (const auto& change : piece.all<score::RhythmChange>()) {
      if (change.layer->name != "pulse") continue;
      CHECK(change.rhythm.length() == beats(2));
      ++redrawn[change.frame];
    }
    CHECK(redrawn.rbegin()->second == 5);
    const auto pulses = piece.notes("pulse");
    CHECK(pulses.front().fade_in > Frames{44'000});
    CHECK(pulses.back().fade_in < pulses.front().fade_in / 2);
    CHECK(std::ranges::count(piece.notes("bass"), true, &score::Note::reverse) > 15);
    std::set<std::int64_t> bars_with_snare;
    for (const auto& note : piece.notes("drum")) {
      if (note.sound == &sounds::bap) bars_with_snare.insert(note.beat / beats(4));
    }
    CHECK((bars_with_snare.size() > 15 && bars_with_snare.size() < 115));
  });
}

TEST_CASE("cities: dar-es-salaam's drums loosen through the week") {
  for_seeds("dar-es-salaam", "4w", [](const Piece& piece) {
    const theory::Rhythm clean = theory::rhythms_named("bell 2").front();
    std::array<double, 7> straying{};
    by_the_clock<score::RhythmChange>(piece, [&](const auto& change, const auto& city) {
      for (std::size_t i = 0; change.layer->name == "drum" && i < clean.steps().size(); ++i)
        straying[city.day] += std::abs(in_beats(change.rhythm.steps().at(i) - clean.steps()[i]));
    });
    CHECK(straying[0] == 0);
    CHECK(straying[1] > 0);
    CHECK(straying[6] > 3 * straying[1]);
  });
}

TEST_CASE("cities: mexico-city reverses with the day of the week") {
  for_seeds("mexico-city", "3w", [](const Piece& piece) {
    std::array<double, 7> all{};
    std::array<double, 7> reversed{};
    by_the_clock<score::Note>(piece, [&](const auto& note, const auto& city) {
      ++all[city.day];
      reversed[city.day] += note.reverse ? 1 : 0;
    });
    CHECK(reversed[0] == 0);
    CHECK(reversed[6] == all[6]);
    for (int day = 1; day < 6; ++day) CHECK(std::abs(reversed[day] / all[day] - day / 6.0) < 0.08);
  });
}

TEST_CASE("cities: moscow roams the whole database, and rio plays the claves") {
  for_seeds("moscow", "10m", [](const Piece& piece) {
    std::set<std::string> modes;
    for (const auto& change : piece.all<HarmonyChange>())
      modes.insert(change.scale.name().substr(change.scale.name().find(' ')));
    CHECK(modes.size() >= 12);
  });
  for_seeds("rio", "5m", [](const Piece& piece) {
    CHECK(piece.all<score::RhythmChange>().size() > 8);
    for (const auto& change : piece.all<score::RhythmChange>())
      CHECK(std::ranges::count(theory::rhythms_named("claves"), change.rhythm) == 1);
  });
}

TEST_CASE("cities: tokyo keeps reshuffling its kit, and never empties it") {
  for_seeds("tokyo", "2w", [](const Piece& piece) {
    std::map<std::int64_t, std::set<score::Sound>> bars;
    for (const auto& note : piece.notes("drum")) bars[note.beat / beats(4)].insert(note.sound);
    std::set<std::set<score::Sound>> kits;
    for (const auto& [bar, kit] : bars) kits.insert(kit);
    CHECK(kits.size() >= 6);
    CHECK(std::ssize(bars) > bars.rbegin()->first * 9 / 10);
  });
}

TEST_CASE("cities: zurich forces a bolder change each week, and its drums enter in week 1") {
  for_seeds("zurich", "6w", [](const Piece& piece) {
    std::vector<int> asked;
    for (const auto& change : piece.all<HarmonyChange>()) {
      if (change.cause == "script") asked.push_back(change.search->asked);
    }
    REQUIRE(asked.size() == 5);
    CHECK(std::vector(asked.begin(), asked.begin() + 3) == std::vector{3, 2, 1});
    std::set<int> drum_weeks;
    by_the_clock<score::Note>(piece, [&](const auto& note, const auto& city) {
      if (note.layer->name == "drum") drum_weeks.insert(city.week);
    });
    CHECK(*drum_weeks.begin() == 1);
  });
}

TEST_CASE("cities: manila has day and night qualities, and a weekend of its own") {
  const composer::Buckets buckets = load(Assets(), "manila").music.qualities;
  for_seeds("manila", "2w", [&](const Piece& piece) {
    by_the_clock<HarmonyChange>(piece, [&](const auto& change, const auto& city) {
      if (change.search && city.hour != 6 && city.hour != 18)
        CHECK(is_of(change.scale, city.night ? buckets.night : buckets.day));
    });
    std::set<int> kalimba_days;
    by_the_clock<score::Note>(piece, [&](const auto& note, const auto& city) {
      if (note.sound == &sounds::kalimba) kalimba_days.insert(city.day);
    });
    CHECK(kalimba_days == std::set{0, 6});
  });
}

TEST_CASE("cities: wellington plays on whatever the player does, and chicago's trains are its drums") {
  for_seeds("wellington", "3m", [](const Piece& piece) {
    CHECK(piece.notes("pulse", 0, 15).size() > 10);
    CHECK(piece.notes("ui").empty());
    for (const auto& change : piece.all<HarmonyChange>())
      CHECK((change.cause != "connection" && change.cause != "destination"));
  });
  for_seeds("chicago", "3m", [](const Piece& piece) {
    CHECK(piece.notes("drum").empty());
    CHECK(piece.notes("train").size() > piece.notes("pulse").size());
  });
}

TEST_CASE("cities: saint-petersburg slides a window along its written notes") {
  for_seeds("saint-petersburg", "2m", [](const Piece& piece) {
    const auto changes = piece.all<HarmonyChange>();
    REQUIRE(changes.size() > 5);
    for (std::size_t i = 1; i < changes.size(); ++i) {
      if (changes[i].cause == "edit") CHECK(changes[i].window[0] == changes[i - 1].window[1]);
    }
  });
}

}  // namespace crosstown::scenario
