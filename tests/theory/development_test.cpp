#include "theory/development.hpp"

#include <set>

#include "support/check.hpp"
#include "support/property.hpp"
#include "theory/chord_symbol.hpp"
#include "theory/motif.hpp"

namespace crosstown::theory {
namespace {

const Key c_major;
const Phrase long_theme = parse_phrase(
    "E5:1.5 D5:0.5 C5 G4 | A4 B4:0.5 C5:0.5 E5:2 | F5:1.5 E5:0.5 C5 A4 | B4:3 r |"
    "E5:1.5 D5:0.5 C5 G4 | B4 E5 G5:2 | F5 D5 B4 D5 | C5:3 r");

Brief brief_over(const std::vector<const char*>& chords, const Meter& meter, Seed family, int statement) {
  Brief brief{{c_major, meter}, PitchRange{60, 86}, 0.6, family, statement};
  for (const char* symbol : chords) {
    const Chord chord = ChordSymbol(symbol).in(c_major);
    brief.backing.changes.push_back(
        {meter.length() * std::ssize(brief.backing.changes), chord.tones(), chord.scale_in(c_major).tones()});
  }
  return brief;
}

Brief long_brief(Seed family, int statement) {
  return brief_over({"C", "Am", "F", "G7", "C", "Em", "G7", "C"}, {}, family, statement);
}

Phrase variation(Treatment treatment, Seed family, int statement) {
  Rng rng(family, "test", statement);
  return developed(long_theme, treatment, long_brief(family, statement), rng);
}

std::string bar_of(const Phrase& phrase, int bar, bool has_pitches) {
  std::string text;
  for (const PhraseNote& note : phrase.notes) {
    if (note.at / beats(4) == bar)
      text += fmt::format("{}@{} ", has_pitches ? note.pitch : 0, in_beats(note.at % beats(4)));
  }
  return text;
}

}  // namespace

TEST_CASE("development: every treatment of any invented theme is one line of the theme's length") {
  check_property(200, [] {
    const Meter meter =
        parse_meter(std::array{"4/4", "3/4", "6/8", "7/8", "1/4", "5/16", "3/2"}[any_between(0, 6)]);
    Rng rng(any_between(0, 9999), "test");
    const Phrase theme = invent_theme(meter, rng).in(c_major);
    const auto treatment = static_cast<Treatment>(any_between(0, 7));
    const Phrase varied = developed(
        theme, treatment, brief_over({"C", "F", "G", "C"}, meter, rng.next(), any_between(0, 50)), rng);
    RC_ASSERT(varied.notes.size() >= 2U);
    for (std::size_t index = 0; index < varied.notes.size(); ++index) {
      const PhraseNote& note = varied.notes[index];
      RC_ASSERT(note.length.count > 0 && note.at < theme.length && c_major.scale().contains(note.pitch));
      RC_ASSERT(index == 0 || varied.notes[index - 1].at + varied.notes[index - 1].length <= note.at);
    }
    if (treatment == Treatment::answer) RC_ASSERT(varied.notes.back().pitch % octave == 0);
  });
}

TEST_CASE("development: a new line sits on its chords, moves mostly by step, and can be sung") {
  int moves = 0;
  int steps = 0;
  for (int turn = 0; turn < 100; ++turn) {
    const std::array own_lines{Treatment::rhythm, Treatment::sequence, Treatment::motif, Treatment::fragment,
                               Treatment::inversion};
    const std::vector<PhraseNote> notes = variation(own_lines[turn % 5], turn, turn).notes;
    const Backing backing = long_brief(turn, turn).backing;
    CAPTURE(turn);
    for (std::size_t index = 1; index < notes.size(); ++index) {
      const PhraseNote& note = notes[index];
      const Semitones leap = note.pitch - notes[index - 1].pitch;
      CHECK((note.pitch >= 60 && note.pitch <= 86));
      if (note.at % beats(2) == BeatTicks{})
        CHECK(backing.at(note.at).chord.contains(PitchClass(note.pitch)));
      CHECK(
          (std::abs(leap) != 6 && std::abs(leap) != 10 && std::abs(leap) != 11 && std::abs(leap) <= octave));
      const auto is_joined = [&](std::size_t one) {
        return notes[one - 1].at + notes[one - 1].length == notes[one].at;
      };
      if (std::abs(leap) > 5 && is_joined(index) && index + 1 < notes.size() && is_joined(index + 1))
        CHECK((notes[index + 1].pitch - note.pitch) * leap < 0);
      ++moves;
      steps += std::abs(leap) <= 2 ? 1 : 0;
    }
  }
  CHECK(steps * 2 > moves);
}

TEST_CASE("development: a question ends open, and its answer opens alike, has the climax and comes home") {
  int open = 0;
  int alike = 0;
  int late_climaxes = 0;
  for (int seed = 0; seed < 50; ++seed) {
    const Phrase phrase = variation(Treatment::motif, seed, 1);
    const PhraseNote& question =
        *std::prev(std::ranges::lower_bound(phrase.notes, beats(16), {}, &PhraseNote::at));
    CHECK(question.at + question.length == beats(15));
    CHECK(phrase.notes.back().pitch % octave == 0);
    open += question.pitch % octave != 0 ? 1 : 0;
    alike += bar_of(phrase, 0, false) == bar_of(phrase, 4, false) ? 1 : 0;
    const BeatTicks peak = std::ranges::max(phrase.notes, {}, &PhraseNote::pitch).at;
    late_climaxes += peak >= beats(16) && peak < beats(28) ? 1 : 0;
  }
  CHECK(open == 50);
  CHECK(alike > 12);
  CHECK(late_climaxes >= 45);
}

TEST_CASE("development: each seed has its own few motifs, which come back and slowly change") {
  const Idiom idiom(long_theme, c_major.scale().tones(), {}, false);
  const auto kept = [&](Seed seed, int statement) {
    int count = 0;
    for (int member = 0; member < Idiom::family_size; ++member)
      count += idiom.relative(1, member, 0) == idiom.relative(seed, member, statement) ? 1 : 0;
    return count;
  };
  CHECK(kept(1, 1) == Idiom::family_size);
  CHECK((kept(1, 5) > 0 && kept(1, 5) < Idiom::family_size));
  CHECK(kept(2, 0) + kept(3, 0) + kept(4, 0) <= 1);
  std::set<std::string> of_one_seed;
  std::set<std::string> of_many;
  for (int turn = 0; turn < 40; ++turn) {
    Rng rng(turn, "test");
    of_one_seed.insert(bar_of(developed(long_theme, Treatment::motif, long_brief(1, 1), rng), 0, false));
    of_many.insert(bar_of(variation(Treatment::motif, turn, 1), 0, false));
  }
  CHECK((of_one_seed.size() > 2 && of_one_seed.size() < of_many.size()));
}

TEST_CASE("development: a gradual one changes a few bars at a time, and each still arrives on its own note") {
  int changes = 0;
  for (int statement = 3; statement < 33; ++statement) {
    const Phrase now = variation(Treatment::gradual, 1, statement);
    const Phrase next = variation(Treatment::gradual, 1, statement + 1);
    CHECK(bar_of(now, 0, true) == bar_of(now, 4, true));
    for (int bar = 0; bar < 8; ++bar) {
      const auto last_of = [&](const Phrase& phrase) {
        return std::prev(std::ranges::lower_bound(phrase.notes, beats(4) * (bar + 1), {}, &PhraseNote::at))
            ->pitch;
      };
      CHECK(last_of(now) == last_of(long_theme));
      changes += bar_of(now, bar, true) != bar_of(next, bar, true) ? 1 : 0;
    }
  }
  CHECK((changes > 40 && changes <= 80));
}

}  // namespace crosstown::theory
