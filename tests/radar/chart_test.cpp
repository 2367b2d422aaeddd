#include "radar/charts.hpp"

namespace crosstown::radar {

namespace {

using Numbers = std::vector<std::int64_t>;

Numbers slots_in(const Chart& chart) {
  Numbers slots;
  for (const Beat& beat : chart.beats) slots.push_back(beat.slot.count);
  return slots;
}

std::string review_of(const Chart& chart) {
  std::string text;
  chart.review([&](const std::string& message) { text += message + "\n"; });
  return text;
}

}  // namespace

TEST_CASE("chart: at 90 BPM a lap lasts 10.667 s, and bar 5 begins lap 1") {
  const Chart chart =
      chart_of(midi_file({MidiTrack().tempo(0, 666'667).note(24).note(384).note(1535).note(1536)}));
  CHECK(slots_in(chart) == Numbers{1, 16, 64, 64});
  CHECK(degrees_of(chart.beats[0].slot) == 5.625);
  CHECK(degrees_of(chart.beats[3].slot) == 0);
  CHECK(chart.time_of(bar_slots) == Micros{2'666'668});
  CHECK(chart.time_of(lap_slots) == Micros{10'666'672});
  CHECK(chart.sites.size() == 3);
}

TEST_CASE("chart: through 4/4, 5/8 and 4/4, a quadrant is one bar") {
  const MidiTrack metres = MidiTrack().metre(0, 4, 2).metre(384, 5, 3).metre(864, 4, 2);
  const Chart chart = chart_of(midi_file(
      {metres, MidiTrack().note(384).note(432).note(504).note(624).note(864).note(960).note(1248)}));
  CHECK(slots_in(chart) == Numbers{16, 19, 24, 32, 48, 52, 64});
  CHECK(chart.time_of(lap_slots) == seconds(2 + 1.25 + 1.25 + 2));
}

TEST_CASE("chart: a pickup is a bar, however it is written, and a metre a tick late adds none") {
  CHECK(slots_in(chart_of(midi_file({MidiTrack().metre(0, 1, 2).metre(96, 4, 2).note(48).note(96)}))) ==
        Numbers{8, 16});
  CHECK(slots_in(chart_of(midi_file({MidiTrack().metre(0, 4, 2).metre(96, 4, 2).note(48).note(96)}))) ==
        Numbers{8, 16});
  CHECK(slots_in(chart_of(midi_file({MidiTrack().metre(385, 3, 2).note(384).note(672)}))) == Numbers{16, 32});
}

TEST_CASE("chart: a tempo change in mid-bar, on any track, moves times and no slot") {
  const Chart chart = chart_of(midi_file({steady_notes(5, 96), MidiTrack().tempo(144, 1'000'000)}));
  CHECK(slots_in(chart) == Numbers{0, 4, 8, 12, 16});
  CHECK(chart.song.notes[2].time == seconds(1.25));
  CHECK(chart.time_of(bar_slots) == seconds(3.25));
}

TEST_CASE("chart: a thousand tempo events cause no drift") {
  MidiTrack same;
  MidiTrack wavering;
  for (int index = 0; index < 1000; ++index) {
    same.tempo(index * 96 + 7, 666'667);
    wavering.tempo(index * 7, 666'666 + 2 * (index % 2));
  }
  CHECK(chart_of(midi_file({same.tempo(0, 666'667).note(96'000)})).song.notes[0].time == Micros{666'667'000});
  CHECK(chart_of(midi_file({wavering.tempo(7000, 666'667).note(96'000)})).song.notes[0].time ==
        Micros{666'667'000});
}

TEST_CASE("chart: under SMPTE time a tempo places the bars and moves no note, and format 2 plays in turn") {
  const Chart smpte = chart_of(midi_file({MidiTrack().tempo(0, 1'000'000).note(4000)}, 0xE728));
  CHECK(smpte.song.notes[0].time == seconds(4));
  CHECK(slots_in(smpte) == Numbers{16});
  CHECK(slots_in(chart_of(midi_file({MidiTrack().note(180), MidiTrack().note(96)}, 96, 2))) ==
        Numbers{15, 20});
}

TEST_CASE(
    "chart: names in any encoding are read, and an impossible tempo or metre is skipped with a warning") {
  const std::string file =
      midi_file({MidiTrack().name("Fl\xF6te \xE4").tempo(0, 0).metre(0, 0, 2).note(96), MidiTrack()});
  std::string warning;
  const midi::Song song = midi::read_song(file, [&](const std::string& message) { warning = message; });
  check_has(warning, "impossible tempo or metre");
  CHECK(song.track_names[0].starts_with("Fl\uFFFDte"));
  CHECK(song.track_names[1] == "track 2");
  CHECK(song.notes[0].time == seconds(0.5));
}

TEST_CASE("chart: a note goes to the first track that takes it") {
  const Chart chart = chart_of(
      midi_file({MidiTrack().name("Kit").note(0, 36, 90, 10).note(96, 38, 90, 10).note(192, 42, 20, 10),
                 MidiTrack().name("Lead").note(288, 72, 64).note(384, 30)}),
      {"kick={channel: 10, pitch: [35, 36], payload: expl}",
       "rest={track: kit, velocity: 64-127, payload: 25%}",
       "lead={track: 2, pitch: C4..C6, payload: velocity}"});
  REQUIRE(slots_in(chart) == Numbers{0, 4, 12});
  CHECK(chart.track_name(chart.beats[1]) == "rest");
  CHECK(chart.sites[0].chance == Share{});
  CHECK(chart.sites[1].chance == percent(25));
  CHECK(chart.sites[2].chance == percent(64));
}

TEST_CASE("chart: a wrong track names its cause") {
  const auto error_for = [](const std::string& track) {
    return error_of([&] { chart_of(midi_file({MidiTrack().name("Lead").note(0)}), {track}); });
  };
  check_has(error_for("a.track=Laed"), "did you mean \"Lead\"");
  check_has(error_for("a.chanel=1"), "did you mean \"channel\"");
  check_has(error_for("a.channel=0"), "1 to 16");
  check_has(error_for("a.pitch=60..50"), "runs backwards");
  check_has(error_for("a.payload=150"), "0 to 100");
  check_has(error_for("kick"), "--track: expected KEY=VALUE");
}

TEST_CASE("chart: it warns of crowded bars, stray notes and idle tracks, and of nothing else") {
  CHECK(review_of(chart_of(midi_file({steady_notes(64, 24), steady_notes(64, 24)}))).empty());
  check_has(review_of(chart_of(midi_file({steady_notes(32, 24).note(385)}))),
            "more than 16 onsets in bar 2,");
  check_has(review_of(chart_of(midi_file({steady_notes(3, 32)}))), "2 notes are far from a slot");
  check_has(review_of(chart_of(midi_file({steady_notes(1, 1)}), {"a.channel=2"})), "\"a\" takes no notes");
  check_has(review_of(chart_of(midi_file({MidiTrack()}))), "no notes");
}

TEST_CASE("chart: songs past the limits are refused") {
  check_has(error_of([] { chart_of(midi_file({MidiTrack().tempo(0, 1).note(4'000'000)}, 1)); }),
            "limit of 1000000 bars");
  check_has(error_of([] { chart_of(midi_file({MidiTrack().note(200'000)}, 1)); }), "limit of 24 h");
}

}  // namespace crosstown::radar
