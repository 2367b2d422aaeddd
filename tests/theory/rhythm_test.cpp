#include "theory/rhythm.hpp"

#include "support/check.hpp"

namespace crosstown::theory {

TEST_CASE("rhythm: the thirteen claves each fill four beats") {
  const auto claves = rhythms_named("claves");
  CHECK(claves.size() == 13);
  for (const Rhythm& clave : claves) CHECK(clave.length() == one_bar);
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

}  // namespace crosstown::theory
