#include "batch/settings.hpp"

#include <fmt/ranges.h>

#include "files/inputs.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::batch {

namespace {

/// One for each difference, with a dash for a scenario that has no such key.
std::vector<std::string> rows_between(const std::vector<std::string>& scores) {
  const Folder folder;
  const std::vector<Settings> settings = mapped(scores, [&](const std::string& score) {
    return settings_of(scenario::load(tools::inputs(), folder.write("a.yaml", score), {}, ignore_warning));
  });
  const auto text_in = [](const std::optional<std::string>& text) { return text.value_or("-"); };
  return mapped(differences_of(mapped(settings, [](const Settings& one) { return &one; })),
                [&](const Difference& one) {
                  return fmt::format("{}: {}", one.key, fmt::join(mapped(one.texts, text_in), " / "));
                });
}

}  // namespace

TEST_CASE(
    "batch settings: the piece comes before the mix and the game, and then what tells most pairs apart") {
  CHECK(rows_between({"map: {rivers: 0}\nmix: {gain: -1}\nmusic: {tempo: 60, meter: 3/4}",
                      "map: {rivers: 2}\nmix: {gain: -2}\nmusic: {tempo: 60, meter: 7/8}", "name: plain"}) ==
        std::vector<std::string>{"music.meter: 3/4 / 7/8 / 4/4", "music.tempo: 60 / 60 / 72",
                                 "mix.gain: -1 / -2 / 0", "map.rivers: 0 / 2 / 1"});
}

TEST_CASE(
    "batch settings: a layer that one scenario has is one row, and a shared one is compared key by key") {
  CHECK(rows_between({"layers: {lead: {velocity: 50}, bell: {pan: 1}}", "layers: {lead: {velocity: 60}}",
                      "name: plain"}) ==
        std::vector<std::string>{"layers: lead, bell / lead / none", "layers.lead.velocity: 50 / 60 / -"});
}

TEST_CASE(
    "batch settings: tables go by their names if those tell them apart, and followers by all their keys") {
  CHECK(rows_between({"sections: {a: {}, b: {}}", "sections: {a: {}}"}) ==
        std::vector<std::string>{"sections: a, b / a"});
  CHECK(rows_between({"sections: {a: {at: beat}}", "sections: {a: {}}"}) ==
        std::vector<std::string>{"sections: {a: {at: beat}} / {a: {}}"});
  CHECK(rows_between({"mix: {gain: {follow: cars, from: 0, to: -6}}", "name: plain"}) ==
        std::vector<std::string>{"mix.gain: {follow: cars, from: 0, to: -6} / 0"});
}

}  // namespace crosstown::batch
