#include "support/folder.hpp"
#include "support/told.hpp"

namespace crosstown::theory {
namespace {

/// The notes of each chord, and then its bass if that is not the root.
std::string spelled(const std::string& progression, const std::string& key = "C") {
  const Piece piece = compose_score(
      fmt::format("city: false\nmusic: {{tempo: 240, cadence: none, key: {}, progression: '{}'}}", key,
                  progression),
      static_cast<double>(std::ranges::count(progression, '|')) + 0.5);
  std::vector<std::string> chords;
  for (const auto& change : piece.all<score::HarmonyChange>()) {
    std::vector<std::string> names;
    for (const Fifths interval : change.chord->intervals)
      names.push_back((change.chord->root + interval).text());
    if (change.chord->bass != change.chord->root) names.push_back("/" + change.chord->bass.text());
    chords.push_back(fmt::format("{}", fmt::join(names, " ")));
  }
  return fmt::format("{}", fmt::join(chords, "; "));
}

}  // namespace

TEST_CASE("chord symbols: every sign counts") {
  CHECK(spelled("C+5 | C(9) | Csus2sus4 | C7(b5,#5)") == "C E G#; C E G D; C D F G; C E Gb G# Bb");
  CHECK(spelled("C7(b9,#9) | C6/9 | Cm(add9) | C7(no3)") == "C E G Bb Db D#; C E G A D; C Eb G D; C G Bb");
  CHECK(spelled("C7b13") == "C E Bb Ab");
  check_has(error_of([] { spelled("C7x"); }), "cannot read \"x\"");
  check_has(error_of([] { spelled("C(no7)"); }), "no 7 to leave out");
}

TEST_CASE("chord symbols: capitals and spaces make no difference") {
  CHECK(spelled("CMA7 | DMI7 | G7SUS | CmiMa7 | Bh7") == spelled("Cmaj7 | Dm7 | G7sus4 | Cm(maj7) | Bm7b5"));
  CHECK(spelled("CMA7 | DMI7 | G7SUS | CmiMa7 | Bh7") == "C E G B; D F A C; G C D F; C Eb G B; B D F A");
  CHECK(spelled("C maj7 | G7 (b9, #11) | D min7 add11") == spelled("Cmaj7 | G7(b9,#11) | Dm7add11"));
}

TEST_CASE("chord symbols: the spellings of Brazilian and European songbooks") {
  CHECK(spelled("C7M | Dm7(5-) | G7/9- | C7/5+ | Cº") == spelled("Cmaj7 | Dm7b5 | G7b9 | C7#5 | Cdim"));
  CHECK(spelled("Do | Lam | Fa | Sol7/Si") == spelled("C | Am | F | G7/B"));
  CHECK(spelled("H7 | e | Fis | Es | As") == spelled("B7 | Em | F# | Eb | Ab"));
  check_has(error_of([] { spelled("H7 | B"); }), "write Bb or H");
}

TEST_CASE("chord symbols: a figure gives the inversion") {
  CHECK(spelled("V65 | I6 | V43 | I64 | V42") == "G B D F /B; C E G /E; G B D F /D; C E G /G; G B D F /F");
  CHECK(spelled("I6") == "C E G A");
}

TEST_CASE("chord symbols: after a slash, a numeral counts in the key of that chord") {
  CHECK(spelled("vi° | VI/iv | III/iv", "Cm") == "A C Eb; Db F Ab; Ab C Eb");
  CHECK(spelled("V7/ii | vii°/V") == "A C# E G; F# A C");
}

TEST_CASE("chord symbols: one that musicians read in two ways gets one warning") {
  const Folder folder;
  folder.write("a.yaml",
               "city: false\nduration: 1\nmusic: {progression: C7+}\nlayers: {keys: {generator: "
               "comp}}\nsections: {a: {}, b: {external: true}}");
  const std::string errors = folder.run("crosstown render a.yaml --no-audio").errors;
  check_has(errors, "a.yaml:3: in \"C7+\", the + is read as a sharp fifth");
  CHECK(std::ranges::count(errors, '\n') == 1);
}

}  // namespace crosstown::theory
