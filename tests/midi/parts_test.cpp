#include "midi/song.hpp"
#include "support/check.hpp"
#include "support/midi_file.hpp"

namespace crosstown::midi {
namespace {

using Patches = std::vector<Patch>;

Patches patches_of(std::initializer_list<MidiTrack> tracks) {
  Patches patches;
  for (const SongNote& note : read_song(midi_file(tracks)).notes) patches.push_back(note.patch);
  return patches;
}

MidiTrack after_gs_reset() {
  return MidiTrack().system_exclusive(0, {0x41, 0x10, 0x42, 0x12, 0x40, 0, 0x7F, 0, 0x41});
}
MidiTrack after_xg_reset() { return MidiTrack().system_exclusive(0, {0x43, 0x10, 0x4C, 0, 0, 0x7E, 0}); }

std::optional<double> last_value(theory::Controller which, MidiTrack track) {
  const Song song = read_song(midi_file({track.note(0)}));
  std::optional<double> value;
  for (const ControllerChange& change : song.changes.at({}))
    value = change.controller == which ? change.value : value;
  return value;
}

double last_bend(const MidiTrack& track) { return *last_value(theory::controller::bend, track); }

}  // namespace

TEST_CASE("parts: each port has its own programs, drums and resets") {
  CHECK(patches_of({MidiTrack().port(0).program(0, 32).note(0).note(96),
                    MidiTrack()
                        .port(1)
                        .program(0, 48)
                        .note(1)
                        .note(2, 36, 100, 10)
                        .system_exclusive(48, {0x7E, 0x7F, 9, 1})
                        .note(97)}) == Patches{{0, 32}, {0, 48}, {128, 0}, {0, 32}, {0, 0}});
}

TEST_CASE("parts: GS makes any channel a drum part, until a reset") {
  MidiTrack track;
  track.system_exclusive(0, {0x41, 0x10, 0x42, 0x12, 0x40, 0x1A, 0x15, 2, 0x0F})
      .system_exclusive(0, {0x41, 0x10, 0x42, 0x12, 0x40, 0x11, 0x15, 1, 0x19})
      .system_exclusive(0, {0x41, 0x10, 0x42, 0x12, 0x40, 0x10, 0x15, 0, 0x1B})
      .control(0, 0, 0, 11)
      .program(0, 16, 11)
      .system_exclusive(96, {0x7E, 0x7F, 9, 1});
  for (const int tick : {0, 96}) {
    for (const int channel : {1, 2, 10, 11}) track.note(tick, 42, 100, channel);
  }
  CHECK(patches_of({track, after_gs_reset()}) ==
        Patches{{128, 0}, {0, 0}, {0, 0}, {128, 16}, {0, 0}, {0, 0}, {128, 0}, {0, 0}});
}

TEST_CASE("parts: a bank waits for a program change, and means what the song's standard says") {
  const MidiTrack kit = MidiTrack()
                            .control(0, 0, 127)
                            .note(0)
                            .program(10, 8)
                            .note(10)
                            .control(20, 0, 0)
                            .control(20, 32, 3)
                            .program(20, 5)
                            .note(20);
  CHECK(patches_of({kit}) == Patches{{0, 0}, {128, 8}, {0, 5}});
  CHECK(patches_of({after_xg_reset(), kit}) == Patches{{0, 0}, {128, 8}, {3, 5}});
  CHECK(patches_of({after_gs_reset(), kit}) == Patches{{0, 0}, {127, 8}, {0, 5}});
  const MidiTrack tenth = MidiTrack().control(0, 0, 0, 10).program(0, 8, 10).note(0, 36, 100, 10);
  CHECK(patches_of({tenth}) == Patches{{128, 8}});
  CHECK(patches_of({after_xg_reset(), tenth}) == Patches{{0, 8}});
  CHECK(patches_of({after_xg_reset().system_exclusive(0, {0x43, 0x10, 0x4C, 8, 0, 7, 2}).note(0)}) ==
        Patches{{128, 0}});
}

TEST_CASE("parts: system exclusive messages that are cut short are passed over") {
  CHECK(patches_of({MidiTrack()
                        .system_exclusive(0, {})
                        .system_exclusive(0, {0x41, 0x10, 0x42, 0x12, 0x40, 0x11, 0x15})
                        .system_exclusive(0, {0x43, 0x10, 0x4C, 8, 0, 7})
                        .note(0)}) == Patches{{0, 0}});
}

TEST_CASE("parts: only RPN 0 sets the bend's range, and controller 121 keeps the volume and pan") {
  CHECK(last_bend(MidiTrack().control(0, 6, 12).bend(0, 4096)) == 100);
  MidiTrack track =
      MidiTrack().control(0, 101, 0).control(0, 100, 0).control(0, 6, 12).control(0, 38, 50).bend(0, -8192);
  CHECK(last_bend(track) == -1250);
  CHECK(last_bend(track.control(1, 99, 1).control(1, 98, 8).control(1, 6, 64)) == -1250);
  track.control(2, 7, 80).control(2, 10, 20).control(2, 11, 30).control(3, 121, 0);
  CHECK(last_value(7, track) == 80);
  CHECK(last_value(10, track) == 20);
  CHECK(!last_value(11, track));
  CHECK(!last_value(theory::controller::bend, track));
  CHECK(last_bend(track.bend(4, 4096)) == 625);
}

TEST_CASE("parts: the pedal holds a note until it lifts, the key is struck again, or the song ends") {
  const Song song =
      read_song(midi_file({MidiTrack()
                               .held(0, 10, 60)
                               .held(20, 10, 62)
                               .held(21, 10, 64)
                               .held(50, 10, 64)
                               .held(90, 30, 65)
                               .marker(300, "end"),
                           MidiTrack().control(10, 64, 127).control(100, 64, 0).control(100, 64, 127)}));
  std::vector<std::int64_t> damped;
  for (const SongNote& note : song.notes) damped.push_back(note.damped / one_file_tick);
  CHECK(damped == std::vector<std::int64_t>{10, 100, 50, 100, 300});
  CHECK(song.notes[1].end == one_file_tick * 30);
}

TEST_CASE("parts: controllers and the pedal keep their times in a SMPTE file") {
  constexpr int millisecond_ticks = 0xE728;
  const Song song = read_song(midi_file(
      {MidiTrack().control(0, 64, 127).note(0).control(250, 7, 1).control(750, 64, 0)}, millisecond_ticks));
  CHECK(song.tempo.time_at(song.changes.at({}).at(1).start) == seconds(0.25));
  CHECK(song.tempo.time_at(song.notes[0].damped) == seconds(0.75));
}

}  // namespace crosstown::midi
