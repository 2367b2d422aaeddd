#include <cmath>
#include <set>

#include "support/staged.hpp"

namespace crosstown::composer {

TEST_CASE("pulses: open requests crossfade from pads to pulses") {
  const Piece calm = compose(busy_destination(0, 0), 90);
  const Piece stirring = compose(busy_destination(0, 5), 90, "rhythms: {steps: 0.5}");
  const Piece busy = compose(busy_destination(0, 40), 90, "rhythms: {steps: 0.5}");
  CHECK(calm.notes("pulse").empty());
  CHECK(stirring.notes("pulse", 60).size() > 10);
  CHECK(stirring.notes("pulse", 60).size() < 72);
  CHECK(busy.notes("pulse", 60).size() == 72);
  CHECK(busy.notes("pad", 60).at(0).gain < 0.5 * calm.notes("pad", 60).at(0).gain);
}

TEST_CASE("pulses: they follow the rhythm, and accent the bar") {
  const auto notes = compose(busy_destination(0, 40), 40, "rhythms: son clave").notes("pulse", 30);
  REQUIRE(notes.size() == 15);
  const std::array places{0.0, 0.75, 1.5, 2.25, 3.0};
  for (std::size_t i = 0; i < notes.size(); ++i) {
    CHECK(notes[i].beat % beats(4) == beats(places[i % 5]));
    if (i % 5 > 0) CHECK(notes[i].gain < notes[i - i % 5].gain);
  }
}

TEST_CASE("pulses: each group has its own timbre, pitch and place") {
  const Piece piece =
      compose(busy_destination(0, 20, 1) + busy_destination(1, 20, 34), 30, "pulses: {ornament: 0}");
  std::set<score::Sound> sounds;
  for (const auto& note : piece.notes("pulse")) {
    sounds.insert(note.sound);
    CHECK((note.group == GroupId{0} ? note.pan < -0.5 : note.pan > 0.5));
    CHECK(note.pitch == piece.harmony_at(note.frame).window[note.group.value]);
  }
  CHECK(sounds.size() == 2);
}

TEST_CASE("bass: it plays the root or fifth, and each note fades the last") {
  const Piece piece = compose("", 120, "bass: {every: 2}");
  const auto notes = piece.notes("bass");
  const auto releases = piece.all<score::Release>();
  REQUIRE(notes.size() > 60);
  for (std::size_t i = 1; i < notes.size(); ++i) {
    const int above_root =
        theory::PitchClass(*notes[i].pitch - piece.harmony_at(notes[i].frame).scale.root().number()).number();
    CHECK((above_root == 0 || above_root == 7));
    CHECK(std::ranges::any_of(releases, [&](const auto& release) {
      return release.id == notes[i - 1].id && release.frame == notes[i].frame;
    }));
  }
}

TEST_CASE("pulses: a group walks its destinations in the order asked") {
  std::string events = busy_destination(0, 40, 0);
  for (int id = 1; id < 4; ++id)
    events += line(0, "destination", fmt::format("'id':{},'x':{},'y':10", id, id * 10));
  const auto stops = [&](const std::string& walk) {
    std::string order;
    for (const auto& note :
         compose(events, 300, "rhythms: {steps: 1}, pulses: {walks: " + walk + "}").notes("pulse", 20))
      order += static_cast<char>('0' + std::lround((note.pan / 0.8 * 18 + 17.5) / 10));
    return order;
  };
  const auto repeats = [](const std::string& order) {
    std::size_t same = 0;
    for (std::size_t i = 8; i < order.size(); ++i) same += order[i] == order[i - 8] ? 1 : 0;
    return static_cast<double>(same) / static_cast<double>(order.size() - 8);
  };
  CHECK(stops("forward").starts_with("01230123"));
  CHECK(stops("backward").starts_with("32103210"));
  CHECK(stops("ping-pong").starts_with("012321012321"));
  CHECK(repeats(stops("random")) < 0.4);
  CHECK(repeats(stops("mutating")) > 0.85);
  CHECK(repeats(stops("mutating")) < 1);
}

TEST_CASE("pulses: each gets quieter as the city fills") {
  std::string crowded;
  for (int id = 0; id < 5; ++id) crowded += busy_destination(id, 30);
  const auto loudest = [](const std::string& events) {
    return std::ranges::max(compose(events, 40).notes("pulse", 30), {}, &score::Note::gain).gain;
  };
  CHECK(loudest(crowded) < 0.9 * loudest(busy_destination(0, 30)));
}

TEST_CASE("pulses: fade-in, vibrato, tremolo, portamento and reversing follow the game's progress") {
  const Piece piece = compose(busy_destination(0, 40) + hour_line(20, 1) + hour_line(40, 2), 60,
                              "arc_weeks: 2, pulses: {fade_in: {from: 1, to: 0}, vibrato: {from: 0, to: 40}, "
                              "tremolo: {from: 0, to: 1},"
                              "portamento: {from: 0, to: 0.2}, reverse: {from: 0, to: 1}}");
  const auto early = piece.notes("pulse", 10, 20).at(0);
  const auto middle = piece.notes("pulse", 20, 40).at(0);
  const auto late = piece.notes("pulse", 40);
  CHECK(early.fade_in == Frames{48'000});
  CHECK(middle.fade_in == Frames{24'000});
  CHECK(early.vibrato.cents == 0);
  CHECK(middle.vibrato.cents == 20);
  CHECK(middle.tremolo.depth == 0.5);
  CHECK(middle.portamento.length == Frames{4800});
  CHECK_FALSE(early.reverse);
  CHECK(std::ranges::all_of(late, &score::Note::reverse));
}

TEST_CASE("pulses: groups get new rhythms one at a time or all together, in order or at random") {
  const std::string events = busy_destination(0, 1) + busy_destination(1, 1) + busy_destination(2, 1) +
                             hour_line(9, 0, 1) + hour_line(19, 0, 2) + hour_line(29, 0, 3);
  const auto redrawn = [&](const std::string& music, int seed = 1) {
    std::string groups;
    for (const auto& change :
         compose(events, 40, "rhythm_changes: {day: 1, destination: 0, rest: 0}, " + music, seed)
             .all<score::RhythmChange>()) {
      if (change.second() > 1) groups += std::to_string(change.group.value);
    }
    return groups;
  };
  CHECK(redrawn("redraw: all") == "012012012");
  CHECK(redrawn("redraw: one, redraw_order: in order") == "012");
  CHECK(std::set{redrawn("redraw: one", 1), redrawn("redraw: one", 2), redrawn("redraw: one", 3)}.size() > 1);
}

TEST_CASE("voices: at the limit, the oldest note of the lowest priority gives way") {
  std::string events = busy_destination(0, 40);
  for (int id = 0; id < 6; ++id) events += car_line(0, id, "full_speed", 18, 2);
  const Piece piece = compose(events, 30, "voice_limit: 8, pads: {enabled: false}, rhythms: {steps: 0.25}");
  const auto notes = piece.all<score::Note>();
  std::vector<score::NoteId> stolen;
  for (const auto& release : piece.all<score::Release>()) {
    if (release.why == score::ReleaseReason::stolen) stolen.push_back(release.id);
  }
  REQUIRE(stolen.size() > 3);
  CHECK(stolen[0] == piece.notes("engine").at(0).id);
  CHECK(stolen[1] == piece.notes("engine").at(1).id);
  for (const score::NoteId id : stolen) CHECK(notes[id.value].layer->name != "bass");
  CHECK(piece.all<score::Drop>().at(0).layer->name == "engine");
}

}  // namespace crosstown::composer
