#include "theory/rhythm.hpp"

#include <cmath>

#include "support/check.hpp"

namespace crosstown::theory {

TEST_CASE("rhythm: the thirteen claves each fill four beats") {
  const auto claves = rhythms_named("claves");
  CHECK(claves.size() == 13);
  for (const Rhythm& clave : claves) CHECK(clave.length() == beats(4));
  CHECK(rhythms_named("Son-Clave").at(0).steps() ==
        std::vector{beats(0.75), beats(0.75), beats(0.75), beats(0.75), beats(1)});
  CHECK(rhythms_named("samba c").at(0).offset() == beats(0.25));
}

TEST_CASE("rhythm: a late entry is in phase with beat 0") {
  const Rhythm rhythm({beats(1), beats(0.5)}, beats(0.25));
  CHECK(rhythm.first_onset_from({}).at == beats(0.25));
  CHECK(rhythm.first_onset_from(beats(150.5)).at == beats(151.25));
  CHECK(rhythm.first_onset_from(beats(150.5)).step == beats(0.5));
  CHECK(rhythm.grid() == beats(0.25));
}

TEST_CASE("rhythm: crop, rotate, scale, swing and shortest") {
  const Rhythm tresillo({beats(0.75), beats(0.75), beats(0.5)});
  CHECK(tresillo.cropped(beats(1)) == Rhythm({beats(0.75), beats(0.25)}));
  CHECK(tresillo.cropped(beats(3)).steps().size() == 5);
  CHECK(tresillo.rotated(-1) == Rhythm({beats(0.5), beats(0.75), beats(0.75)}));
  CHECK(tresillo.scaled_by(2) == Rhythm({beats(1.5), beats(1.5), beats(1)}));
  CHECK(Rhythm({beats(0.5)}).swung(whole_share) == Rhythm({one_beat * 2 / 3, one_beat / 3}));
  CHECK(shortest(std::vector{tresillo, Rhythm({one_beat}), Rhythm({beats(4)})}) == Rhythm({one_beat}));
}

TEST_CASE("rhythm: noise moves the onsets a little, and keeps the length") {
  Rng rng(1, "test");
  const Rhythm even(std::vector(8, beats(0.5)));
  const Rhythm loose = even.with_noise(percent(10), rng);
  CHECK(loose != even);
  CHECK(loose.length() == beats(4));
  for (const auto onset : loose.onsets_between({}, beats(4)))
    CHECK(std::abs(std::remainder(in_beats(onset.at), 0.5)) <= 0.05);
}

TEST_CASE("rhythm: Euclidean patterns spread their hits evenly, and each family keeps its division") {
  CHECK(euclidean({3, 8}, beats(0.25)) == Rhythm({beats(0.75), beats(0.75), beats(0.5)}));
  for (const auto& [family, division] :
       {std::pair{"duplets", 4}, {"triplets", 3}, {"quintuplets", 5}, {"euclidean", 4}}) {
    for (const Rhythm& rhythm : rhythms_named(family))
      CHECK(rhythm.grid() % (one_beat / division) == BeatTicks{});
  }
}

}  // namespace crosstown::theory
