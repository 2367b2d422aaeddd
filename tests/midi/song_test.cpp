#include "midi/song.hpp"

#include <nlohmann/json.hpp>

#include "core/limits.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/midi_file.hpp"

namespace crosstown::midi {
namespace {

using namespace std::string_literals;

std::string file_of(const std::string& track) {
  return "MThd\0\0\0\6\0\0\0\1\0\x60MTrk"s + big_endian(std::ssize(track), 4) + track;
}

/// Three tracks of four notes each. The length of track `wrong` is off by `error`.
struct MiscountedFile {
  std::string ending;
  std::string between;
  int wrong = 0;
  int error = 0;

  std::string bytes() const {
    std::string file = "MThd\0\0\0\6\0\1\0\3\0\x60"s;
    for (int track = 0; track < 3; ++track) {
      const std::string events = steady_notes(4, 96).name("MTrk").chunk().substr(8) + ending;
      file += "MTrk" + big_endian(std::ssize(events) + (track == wrong ? error : 0), 4) + events + between;
    }
    return file;
  }
};

/// Each note's track and tick, and then the warnings.
std::string reading_of(const std::string& bytes) {
  std::string warnings;
  std::string notes;
  for (const SongNote& note :
       read_song(bytes, [&](const std::string& message) { warnings += message; }).notes)
    notes += fmt::format("{}:{}-{} ", note.track, note.start / one_file_tick, note.end / one_file_tick);
  return notes + warnings;
}

}  // namespace

TEST_CASE("song: running status, velocity 0, a tempo change and an unended note") {
  const Song song =
      read_song(file_of("\0\x90\x3C\x40\x60\xFF\x51\3\x03\xD0\x90\0\x3C\0\x60\x3E\x50\x10\xFF\x2F\0"s));
  REQUIRE(song.notes.size() == 2);
  CHECK(song.notes[0].end == one_file_tick * 96);
  CHECK(song.notes[1].time == seconds(0.75));
  CHECK(song.notes[1].end == one_file_tick * 208);
}

TEST_CASE("song: faults give their byte, and a file past the limit is refused") {
  check_has(error_of([] { read_song(file_of("\0\x90\x3C\x40"s).substr(0, 24)); }),
            "byte 24: the data is cut off");
  check_has(error_of([] { read_song(file_of("\0\x3C\x40"s)); }), "byte 23: data comes before any status");
  check_has(error_of([] { read_song("plain text"); }), "not a MIDI file");
  check_has(error_of([] { read_song(std::string(limits::midi_bytes + 1, 'x')); }), "limit of 16 MiB");
}

TEST_CASE("song: the public files give their expected counts and times") {
  const std::filesystem::path folder = CROSSTOWN_ROOT "/../shared/midi";
  if (!exists(folder)) {
    MESSAGE("skipped: the public MIDI files are not beside the project");
    return;
  }
  const auto all = nlohmann::json::parse(read_file(folder / "expected.json"));
  for (const auto& entry : all.items()) {
    INFO(entry.key());
    const Song song = read_song(read_file(folder / entry.key()));
    REQUIRE(song.notes.size() == entry.value().at("notes"));
    if (entry.value().at("first_s").is_null()) continue;
    CHECK(std::abs(in_seconds(song.notes.front().time) - entry.value().at("first_s").get<double>()) < 1e-3);
    CHECK(std::abs(in_seconds(song.notes.back().time) - entry.value().at("last_s").get<double>()) < 1e-3);
  }
}

TEST_CASE("song: a file that its writer got slightly wrong gives all its notes, and a warning") {
  const std::string note = "\0\x90\x3C\x40\x60\x80\x3C\0\0\xFF\x2F\0"s;
  const auto edited = [&](std::size_t at, char byte) { return file_of(note).replace(at, 1, 1, byte); };
  for (const auto& [bytes, fault] :
       {std::pair{edited(25, '\x80'), "byte 25: a value over 127"},
        {edited(21, 15), "shorter than its length says"},
        {edited(11, 2) + "XTRA\0\0\0\1x"s, "fewer tracks than its header counts"},
        {file_of(note) + "MTrk\0\0\0\0"s, "past those that the header counts"}}) {
    std::string warnings;
    CHECK(read_song(bytes, [&](const std::string& message) { warnings += message; }).notes.size() == 1);
    check_has(warnings, fault);
  }
}

TEST_CASE("song: whatever length a track states, every track gives its notes, with a warning") {
  const std::string end_of_track = "\0\xFF\x2F\0"s;
  const std::string notes = reading_of(MiscountedFile{end_of_track}.bytes());
  REQUIRE(notes ==
          "0:0-12 1:0-12 2:0-12 0:96-108 1:96-108 2:96-108 0:192-204 1:192-204 2:192-204 0:288-300 1:288-300 "
          "2:288-300 ");
  for (MiscountedFile file : {MiscountedFile{end_of_track}, {end_of_track, "XTRA\0\0\0\2ab"s}, {""}}) {
    CHECK(reading_of(file.bytes()) == notes);
    const auto length = static_cast<int>(ByteReader(file.bytes().substr(18, 4)).big_endian(4));
    // A last track with no End of Track cannot be told from one that is cut off.
    for (file.wrong = 0; file.wrong < (file.ending.empty() ? 2 : 3); ++file.wrong) {
      const std::size_t at = 18 + file.wrong * (8 + length + file.between.size());
      for (file.error = -length; file.error < 4 * length; ++file.error) {
        // To take in just the chunk of another kind harms nothing.
        if (file.error == 0 || file.error == std::ssize(file.between)) continue;
        INFO("track ", file.wrong, " is off by ", file.error);
        CHECK(reading_of(file.bytes()) == fmt::format("{}byte {}: a track is {} than its length says", notes,
                                                      at, file.error > 0 ? "shorter" : "longer"));
      }
    }
  }
  CHECK(reading_of(MiscountedFile{end_of_track, "\0"s}.bytes()).starts_with(notes + "byte 18"));
  CHECK(reading_of(MiscountedFile{end_of_track + "\0\0"s}.bytes()) == notes);
  for (const std::string& ending : {end_of_track, ""s})
    CHECK(reading_of(MiscountedFile{ending}.bytes() + std::string(21, '\x1A')) == notes);
}

}  // namespace crosstown::midi
