#include "midi/score_writer.hpp"

#include <set>

#include "midi/midi_player.hpp"
#include "support/staged.hpp"

namespace crosstown::midi {
namespace {

const Timeline timeline({}, {});

Playback write_and_play(const std::vector<score::Cue>& cues, Frames length) {
  ScoreWriter writer("Title", timeline);
  for (const score::Cue& cue : cues) writer.play(cue);
  StringSink sink;
  writer.finish(length, sink);
  return play_back(sink.text);
}

score::Cue note_at(double beat, score::Note note) {
  if (note.layer == nullptr) note.layer = layer("pad");
  note.length = Frames{40'000};
  return {beats(beat), timeline.frame_at(beats(beat)), note};
}

}  // namespace

TEST_CASE("midi: a game has tracks for each layer, markers, and no key struck twice") {
  const Piece piece = compose_game("los-angeles", {"duration=8m", "music.cadence=none"});
  const Playback heard = write_and_play(piece.cues, piece.summary.length);
  CHECK(heard.format == 1);
  CHECK(heard.tracks.front() == "Title");
  CHECK(std::ranges::count(heard.markers, "Week 2") == 1);
  for (const auto& change : piece.all<score::HarmonyChange>())
    CHECK(std::ranges::count(heard.markers, change.scale_name()) > 0);
  const auto on_track = [&](const std::string& name) {
    return std::ranges::count_if(heard.notes,
                                 [&](const HeardNote& note) { return note.track.starts_with(name); });
  };
  for (const char* name : {"pad", "pulse", "bass", "horn"})
    CHECK(on_track(name) == std::ssize(piece.notes(name)));
  CHECK(heard.overlaps == 0);
  CHECK(heard.hanging == 0);
}

TEST_CASE("midi: notes stay within 1 ms of the audio for a whole day") {
  std::vector<score::Cue> cues;
  for (const int hour : {1, 2, 24})
    cues.push_back(note_at(72 * 60 * hour + 0.25, {.id = {hour}, .pitch = 60}));
  const Playback heard = write_and_play(cues, cues.back().frame + Frames{48'000});
  REQUIRE(heard.notes.size() == 3);
  for (std::size_t i = 0; i < cues.size(); ++i)
    CHECK(std::abs(heard.notes[i].second - in_seconds(SampleRate{}.time(cues[i].frame))) < 0.0003);
}

TEST_CASE("midi: each sounding horn has its own channel and bend") {
  std::vector<score::Cue> cues(30);
  for (int horn = 0; horn < 30; ++horn) {
    cues[horn] = note_at(horn / 8.0, {.id = {horn},
                                      .layer = layer("horn"),
                                      .sound = &sounds::car_horn,
                                      .pitch = 64,
                                      .cents = horn - 15.0});
  }
  const Playback heard = write_and_play(cues, {480'000});
  REQUIRE(heard.notes.size() == 30);
  for (int horn = 0; horn < 30; ++horn) {
    CHECK(std::abs(heard.notes[horn].cents - (horn - 15)) < 0.05);
    CHECK(heard.notes[horn].channel != 9);
  }
  CHECK(heard.overlaps == 0);
  CHECK(heard.bent_while_down == 0);
}

TEST_CASE("midi: programs, pan, drums on channel 10, and no engines") {
  const Playback heard = write_and_play(
      {note_at(0, {.id = {0}, .layer = layer("pulse"), .sound = &sounds::marimba, .pitch = 60, .pan = 1}),
       note_at(1, {.id = {1}, .layer = layer("drum"), .sound = &sounds::bap}),
       note_at(2, {.id = {2}, .layer = layer("engine")})},
      {480'000});
  REQUIRE(heard.notes.size() == 2);
  CHECK(heard.notes[0].program == 12);
  CHECK(heard.notes[0].pan == 127);
  CHECK(heard.notes[1].channel == 9);
  CHECK(heard.notes[1].key == 38);
}

}  // namespace crosstown::midi
