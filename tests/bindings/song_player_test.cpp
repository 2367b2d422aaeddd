#include "crosstown/engine.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/midi_file.hpp"

namespace crosstown {

TEST_CASE("song player: listeners of tracks and labels get exact frames, whatever the block") {
  const Folder folder;
  const std::string path = folder.write(
      "a.mid",
      midi_file({MidiTrack().marker(1, "drop").marker(96, "expl").note(0, 36).note(7, 60, 80).note(97, 36)}));
  for (const int block : {1, 250, 4096, 100'000}) {
    SongPlayer player(path, {.tracks = {"kick={pitch: 36, payload: expl}", "lead.payload=velocity"}});
    std::string heard;
    std::int64_t start = 0;
    for (const char* name : {"expl", "Lead", "drop"}) {
      player.subscribe(name, [&](const Moment& moment) {
        CHECK(moment.offset < block);
        heard += fmt::format("{} {} {};", start + moment.offset, moment.track, moment.payload);
      });
    }
    for (; !player.has_finished(); start += block) player.advance(block);
    CHECK(heard == "0 kick 0;250 marker 0;1750 lead 80;24000 marker 0;24250 kick 0;");
    check_has(error_of([&] { player.subscribe("kik", {}); }), "did you mean \"kick\"");
  }
}

}  // namespace crosstown
