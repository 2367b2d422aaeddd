#include "support/told.hpp"

namespace crosstown::composer {

namespace {

std::vector<std::string> reasons_of(const Piece& piece) {
  return mapped(piece.all<score::SectionChange>(),
                [](const score::SectionChange& change) { return change.name + ": " + change.reason; });
}

const std::string short_bars =
    "city: false\nmusic: {tempo: 60, meter: 2/4}\nparameters: {danger: {}, fog: 1}\n";

}  // namespace

TEST_CASE("form reasons: a change names the condition that came true, and the term that ended it") {
  const Piece piece = compose_score(
      short_bars +
          "sections: {calm: {}, wary: {when: {danger: 0.3..0.9, fog: 1}}, chase: {when: {danger: 0.7..}, "
          "until: {danger: ..0.5}}}",
      12, parameter(1, 0.4) + parameter(3, 0.8) + parameter(5, 0.6) + parameter(7, 0.4) + parameter(9, 0));
  CHECK(reasons_of(piece) ==
        std::vector<std::string>{
            "calm: the music began", "wary: danger was between 0.3 and 0.9 and fog was 1",
            "chase: danger was 0.7 or more",
            "wary: danger was 0.5 or less and danger was between 0.3 and 0.9 and fog was 1",
            "calm: danger was under 0.3"});
}

TEST_CASE("form reasons: a call is named, with its event and its wait, on both sides of a via") {
  const Piece piece =
      compose_score(short_bars +
                        "signals: {victory: {section: won}}\nsections: {calm: {}, rise: {bars: 1}, won: "
                        "{bars: 1, next: calm}, "
                        "map: {}}\ntransitions: [{to: won, via: rise}]",
                    14,
                    line(0.5, "signal", "'name':'victory'") + line(7, "section", "'name':'map'") +
                        line(9, "signal", "'name':'home'"),
                    "return {\n  on_signal = function(city, music, rng, signal)\n    if signal.name == "
                    "'home' then music:section('calm') end\n  end,\n}");
  CHECK(reasons_of(piece) ==
        std::vector<std::string>{"calm: the music began", "rise: the signal victory called for it",
                                 "won: the signal victory called for it", "calm: won had played its bars",
                                 "map: the game called for it", "calm: line 3 of the script called for it"});
  const auto changes = piece.all<score::SectionChange>();
  REQUIRE((changes.size() == 6 && changes[2].call && changes[4].call));
  CHECK(changes[2].call->delay == SampleRate{}.frames(seconds(3.5)));
  CHECK(changes[4].call->event_line == changes[2].call->event_line + 1);
  CHECK(!changes[3].call);
}

}  // namespace crosstown::composer
