#include <set>

#include "support/staged.hpp"

namespace crosstown::composer {

using score::Layer;

TEST_CASE("pulses: open requests crossfade from pads to pulses") {
  const Piece calm = compose(busy_destination(0, 0), 90);
  const Piece stirring = compose(busy_destination(0, 5), 90, "rhythms: {steps: 0.5}");
  const Piece busy = compose(busy_destination(0, 40), 90, "rhythms: {steps: 0.5}");
  CHECK(calm.notes(Layer::pulse).empty());
  CHECK(stirring.notes(Layer::pulse, 60).size() > 10);
  CHECK(stirring.notes(Layer::pulse, 60).size() < 72);
  CHECK(busy.notes(Layer::pulse, 60).size() == 72);
  CHECK(busy.notes(Layer::pad, 60).at(0).gain < 0.5 * calm.notes(Layer::pad, 60).at(0).gain);
}

TEST_CASE("pulses: they follow the rhythm, and accent the bar") {
  const auto notes = compose(busy_destination(0, 40), 40, "rhythms: son clave").notes(Layer::pulse, 30);
  REQUIRE(notes.size() == 15);
  const std::array places{0.0, 0.75, 1.5, 2.25, 3.0};
  for (std::size_t i = 0; i < notes.size(); ++i) {
    CHECK(notes[i].beat % one_bar == beats(places[i % 5]));
    if (i % 5 > 0) CHECK(notes[i].gain < notes[i - i % 5].gain);
  }
}

TEST_CASE("pulses: each group has its own timbre, pitch and place") {
  const Piece piece = compose(busy_destination(0, 20, 1) + busy_destination(1, 20, 34), 30);
  std::set<score::Sound> sounds;
  for (const auto& note : piece.notes(Layer::pulse)) {
    sounds.insert(note.sound);
    CHECK((note.group == GroupId{0} ? note.pan < -0.5 : note.pan > 0.5));
    CHECK(note.pitch == piece.harmony_at(note.frame).window[note.group.value]);
  }
  CHECK(sounds.size() == 2);
}

TEST_CASE("bass: it plays the root or fifth, and each note fades the last") {
  const Piece piece = compose("", 120, "bass: {every: 2}");
  const auto notes = piece.notes(Layer::bass);
  const auto releases = piece.all<score::Release>();
  REQUIRE(notes.size() > 60);
  for (std::size_t i = 1; i < notes.size(); ++i) {
    const int above_root =
        theory::PitchClass(*notes[i].pitch - piece.harmony_at(notes[i].frame).scale.root().number()).number();
    CHECK((above_root == 0 || above_root == 7));
    CHECK(std::ranges::any_of(releases, [&](const auto& release) {
      return release.id == notes[i - 1].id && release.frame == notes[i].frame;
    }));
  }
}

}  // namespace crosstown::composer
