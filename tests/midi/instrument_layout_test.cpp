#include <set>

#include "midi/midi_player.hpp"
#include "midi/score_writer.hpp"
#include "support/staged.hpp"

namespace crosstown::midi {
namespace {

std::string file_of(const std::vector<score::Cue>& cues, Frames length = {4'800'000}) {
  const Timeline steady({}, {});
  ScoreWriter writer("Title", steady);
  for (const score::Cue& cue : cues) writer.play(cue);
  StringSink sink;
  writer.finish(length, sink);
  return sink.text;
}

/// It lasts one beat.
score::Cue onset(double beat, score::Note note) {
  const Timeline steady({}, {});
  if (note.layer == nullptr) note.layer = layer("pulse");
  note.length = steady.frame_at(one_beat);
  return {beats(beat), steady.frame_at(beats(beat)), note};
}

void check_track_stands_alone(const std::string& file, const Playback& whole, int track) {
  const std::string& name = whole.tracks[track];
  INFO(name);
  std::vector<HeardNote> own = whole.notes;
  std::erase_if(own, [&](const HeardNote& note) { return note.track != name; });
  const std::vector<HeardNote> alone = play_back(file, track).notes;
  REQUIRE(alone.size() == own.size());
  for (std::size_t index = 0; index < own.size(); ++index) {
    CHECK(std::abs(own[index].second - alone[index].second) < 1e-6);
    own[index].second = alone[index].second;
  }
  CHECK((alone == own));
  CHECK(whole.program_changes.at(name) == 1);
}

}  // namespace

TEST_CASE("midi: each track of a game has its own channel, and plays the same alone") {
  const Piece piece = compose_game("los-angeles", {"duration=6m"});
  const std::string file = file_of(piece.cues, piece.summary.length);
  const Playback heard = play_back(file);
  REQUIRE(heard.tracks.size() > 6);
  for (int track = 1; track < std::ssize(heard.tracks); ++track) check_track_stands_alone(file, heard, track);
  std::map<std::pair<int, int>, std::string> owners;
  for (const HeardNote& note : heard.notes) {
    CHECK(note.port == 0);
    if (note.channel != drum_channel)
      CHECK(owners.try_emplace({note.port, note.channel}, note.track).first->second == note.track);
  }
  CHECK(heard.overlaps + heard.hanging + heard.panned_while_down == 0);
}

TEST_CASE("midi: notes that overlap share a pan, and a note after a rest has its own") {
  const Playback heard = play_back(
      file_of({onset(0, {.id = {0}, .pitch = 60, .pan = -1}), onset(0.5, {.id = {1}, .pitch = 64, .pan = 1}),
               onset(4, {.id = {2}, .pitch = 67, .pan = 1})}));
  REQUIRE(heard.notes.size() == 3);
  CHECK(heard.notes[0].pan == 64);
  CHECK(heard.notes[1].pan == 64);
  CHECK(heard.notes[2].pan == 127);
}

TEST_CASE("midi: every note is in tune, on a further track only if it must be") {
  const std::vector<double> tunings{10, -25, 40, 700};
  const Playback heard = play_back(file_of({onset(0, {.id = {0}, .pitch = 60, .cents = tunings[0]}),
                                            onset(0.5, {.id = {1}, .pitch = 60, .cents = tunings[1]}),
                                            onset(4, {.id = {2}, .pitch = 60, .cents = tunings[2]}),
                                            onset(8, {.id = {3}, .pitch = 60, .cents = tunings[3]})}));
  REQUIRE(heard.notes.size() == tunings.size());
  for (std::size_t index = 0; index < tunings.size(); ++index)
    CHECK(std::abs(heard.notes[index].cents - tunings[index]) < 0.1);
  CHECK(heard.notes[1].track == heard.notes[0].track + " 2");
  CHECK(heard.notes[2].track == heard.notes[0].track);
  CHECK(heard.bent_while_down == 0);
}

TEST_CASE("midi: night retunes an instrument on its one track") {
  const Playback heard = play_back(
      file_of({onset(0, {.id = {0}, .pitch = 60}), onset(0.5, {.id = {1}, .pitch = 69, .cents = 5.865})}));
  CHECK(heard.tracks.size() == 2);
  CHECK(std::abs(heard.notes.at(1).cents - 5.865) < 0.05);
}

TEST_CASE("midi: two layers that strike one drum together each keep the note") {
  std::vector<score::Cue> cues;
  for (const int beat : {0, 1}) {
    for (const char* name : {"drum", "train"})
      cues.push_back(
          onset(beat, {.id = {static_cast<int>(cues.size())}, .layer = layer(name), .sound = &sounds::bap}));
  }
  const std::string file = file_of(cues);
  for (const int track : {1, 2}) CHECK(play_back(file, track).notes.size() == 2);
  const Playback heard = play_back(file);
  CHECK(heard.notes.at(1).second < 0.0003);
  CHECK(heard.overlaps + heard.hanging == 0);
}

TEST_CASE("midi: a note's own velocity and drum key are written") {
  const Playback heard =
      play_back(file_of({onset(0, {.id = {0}, .sound = &sounds::bap, .velocity = 33, .drum_key = 51})}));
  CHECK(heard.notes.at(0).key == 51);
  CHECK(heard.notes.at(0).velocity == 33);
}

TEST_CASE("midi: a second port is used only when the first is full") {
  std::vector<instruments::Instrument> band(17);
  std::vector<score::Cue> cues;
  for (int index = 0; index < std::ssize(band); ++index) {
    band[index].name = fmt::format("player{}", index);
    band[index].program = index;
    cues.push_back(onset(index, {.id = {index}, .sound = &band[index], .pitch = 60}));
  }
  const Playback heard = play_back(file_of(cues));
  REQUIRE(heard.notes.size() == band.size());
  std::set<std::pair<int, int>> places;
  for (int index = 0; index < std::ssize(band); ++index) {
    const HeardNote& note = heard.notes[index];
    CHECK(note.program == index);
    CHECK(note.port == (index < 15 ? 0 : 1));
    CHECK(note.channel != drum_channel);
    CHECK(places.emplace(note.port, note.channel).second);
  }
}

}  // namespace crosstown::midi
