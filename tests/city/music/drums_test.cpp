#include "support/staged.hpp"

namespace crosstown::composer {
namespace {

/// The places in the bar at which a drum sounds, over 16 bars.
std::vector<double> places(const std::string& drums, Sound sound) {
  std::vector<double> found;
  for (const auto& note :
       compose("", 53.3, "drums: {from_week: 0, upbeat: 0, " + drums + "}").notes("drum")) {
    if (note.sound == sound) found.push_back(in_beats(note.beat % beats(4)));
  }
  return found;
}

}  // namespace

TEST_CASE("drums: boom, bap and hat share one rhythm, and each can be switched off") {
  const auto first_bar = [](std::vector<double> all) {
    return std::vector(all.begin(), all.begin() + std::ssize(all) / 16);
  };
  CHECK(first_bar(places("rhythms: son clave", &sounds::hat)) == std::vector{0.0, 0.75, 1.5, 2.25, 3.0});
  CHECK(first_bar(places("rhythms: {steps: 0.5}", &sounds::boom)) == std::vector{0.0, 2.5});
  CHECK(first_bar(places("rhythms: {steps: 0.5}", &sounds::bap)) == std::vector{1.0, 3.0});
  for (const Sound sound : {&sounds::boom, &sounds::bap, &sounds::hat})
    CHECK(places(fmt::format("rhythms: {{steps: 0.5}}, {}: off", sound->name), sound).empty());
}

TEST_CASE("drums: Euclidean gates thin the steps") {
  const auto booms = places("rhythms: {steps: 0.5}, gated: true, boom_gate: [3, 8]", &sounds::boom);
  REQUIRE(booms.size() == 48);
  CHECK(std::vector(booms.begin(), booms.begin() + 3) == std::vector{0.0, 1.5, 3.0});
}

TEST_CASE("drums: hats fall on the upbeat by chance") {
  const auto notes =
      compose("", 200, "drums: {from_week: 0, rhythms: {steps: 1}, upbeat: 30%}").notes("drum");
  const auto upbeats =
      std::ranges::count(notes, one_beat / 2, [](const auto& note) { return note.beat % one_beat; });
  CHECK(static_cast<double>(upbeats) / 240 == doctest::Approx(0.3).epsilon(0.08));
}

TEST_CASE("drums: they enter in their week, on the shortest rhythm playing, and fade in") {
  const Piece piece = compose(busy_destination(0, 1) + busy_destination(1, 1) + hour_line(10, 2), 90,
                              "rhythms: [son clave, {steps: 0.5}], redraw_order: in order, rhythm_changes: "
                              "{day: 0}, drums: {fade_in: 50}");
  const auto notes = piece.notes("drum");
  CHECK(notes.at(0).second() == 10);
  CHECK(piece.all<score::RhythmChange>().back().layer->name == "drum");
  CHECK(piece.all<score::RhythmChange>().back().rhythm == theory::Rhythm({beats(0.5)}));
  const auto boom_at = [&](double second) { return piece.notes("drum", second).at(0).gain; };
  CHECK(boom_at(10) < boom_at(30) / 4);
  CHECK(boom_at(30) < boom_at(60) * 0.6);
}

}  // namespace crosstown::composer
