// Buses, sends and snapshots, and the stems and outputs that come of them.
#include "crosstown/crosstown.h"
#include "crosstown/engine.hpp"
#include "support/mixing.hpp"
#include "support/real_time.hpp"

namespace crosstown::mixing {
namespace {

/// Every effect, a nest of buses, a send, a change of section and a snapshot.
const std::string whole_mix = R"(
buses:
  inner: {layers: a, effects: [{chorus: {}}, {duck: {by: b, threshold: -30}}], sends: {hall: 40%}}
  band: {layers: [inner, b], gain: 6, reverb: 10%, effects: [{eq: {hertz: 300, gain: -6}}, {compress: {threshold: -30}}]}
  hall: {effects: [{convolve: hall.wav}, {duck: b}]}
mix: {gain: 14, b: {sends: {hall: 20%}}, effects: [{compress: {ratio: 2}}, {eq: {shape: low_cut, hertz: 60}}]}
snapshots:
  deep: {amount: {follow: danger, from: 0, to: 1}, mix: {low_pass: 600, band: {effects: [{convolve: hall.wav}]}}}
sections:
  one: {bars: 1, next: two}
  two: {bars: 1, next: one, buses: {band: {effects: [{compress: {threshold: -20, makeup: 6}}]}}, mix: {inner: {gain: -6}}}
)";

struct BusyRoom : MixingRoom {
  BusyRoom()
      : MixingRoom(white_noise(8 * a_second, 0.2, 1),
                   stepped_sine(200, {-10, -200, -200, -20, -200, -10, -200, -200})) {
    write_wav(path("hall.wav"), {room_response(a_second / 2, 0.5, 2), room_response(a_second / 2, 0.5, 3)});
  }

  const std::string dives = danger_at(1.3, 0.6) + danger_at(3, 0) + danger_at(3.04, 1) + danger_at(5, 0);
};

double level_of_tone(const Take& take, double hertz, double second = 1) {
  return decibels(amplitude_at(stretch(take.left, second, 0.5), hertz));
}

/// `a` is at 1000 Hz and `b` at 200 Hz, both at -20 dB.
struct TwoTones : MixingRoom {
  TwoTones() : MixingRoom(stepped_sine(1000, {-20}), stepped_sine(200, {-20})) {}

  /// Of both, to a tenth of a decibel.
  static std::string levels_in(const Take& take, double second = 1) {
    const auto text = [&](double hertz) {
      const double level = level_of_tone(take, hertz, second);
      return level < -90 ? "silent" : fmt::format("{:.1f}", level);
    };
    return text(1000) + " " + text(200);
  }
  std::string levels(const std::string& keys) const { return levels_in(render(keys)); }
};

}  // namespace

TEST_CASE("buses: they hold layers and buses, and take a layer's keys under either name") {
  const TwoTones room;
  CHECK(room.levels("buses: {one: {layers: [a], gain: -3}, two: {layers: [one, b], gain: -4}}") ==
        "-27.0 -24.0");
  CHECK(room.levels("buses: {one: {layers: a}}\nmix: {one: {mute: true}}") == "silent -20.0");
  CHECK(room.levels("buses: {one: {layers: a, solo: true}}") == "-20.0 silent");
  CHECK(room.levels("buses: {one: {layers: [a, b], low_pass: 1000}}") == "-23.0 -20.0");
  CHECK(room.levels("buses: {drums: {layers: a, gain: -1}, bass: {layers: b}}\nmix: {bass: {gain: -2}}") ==
        "-21.0 -22.0");
  CHECK(TwoTones::levels_in(room.render("buses: {one: {layers: a, gain: -3}}", "--set buses.one.gain=-5")) ==
        "-25.0 -20.0");
  const Take moved = room.render("buses: {one: {layers: a, gain: {follow: danger, from: 0, to: -30}}}", "",
                                 line(2, "set", "'key':'buses.one.gain','value':-6") + danger_at(3, 1));
  CHECK(TwoTones::levels_in(moved, 4) == "-26.0 -20.0");
  check_has(room.read("out.timing.jsonl"), R"("bus":"one","gain":-6)");
}

TEST_CASE("buses: a send follows its own fader and those of the buses that hold it, once each") {
  const TwoTones room;
  const std::string sent = "\nmix: {a: {gain: -6.0206, sends: {aux: 100%}}}";
  CHECK(room.levels("buses: {aux: {}}" + sent) == "-20.0 -20.0");
  CHECK(room.levels("buses: {aux: {}, one: {layers: a, gain: -10}}" + sent) == "-30.0 -20.0");
  CHECK(room.levels("buses: {aux: {}, one: {layers: [a, aux], gain: -10}}" + sent) == "-30.0 -20.0");
  CHECK(room.levels("buses: {aux: {solo: true}}" + sent) == "-20.0 silent");
  CHECK(room.levels(
            "buses: {aux: {}, one: {layers: [a, b], mute: true}}\nmix: {a: {reverb: 1, sends: {aux: 1}}}") ==
        "silent silent");
}

TEST_CASE("buses: a cycle, a stranger and a name in use are refused with their cause") {
  const MixingRoom room;
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {"buses: {one: {layers: two}, two: {layers: one}}", "cycle: two is in one, and one is in two"},
           {"buses: {one: {layers: one}}", "cycle: one is in one"},
           {"buses: {one: {layers: two, sends: {two: 0.1}}, two: {}}",
            "cycle: two is in one, and one sends to two"},
           {"buses: {one: {layers: a}}\nmix: {a: {effects: {duck: one}}}",
            "cycle: a is in one, and one ducks a"},
           {"buses: {one: {sends: {two: 1}}, two: {}}\nsections: {s: {mix: {two: {sends: {one: 1}}}}}",
            "cycle"},
           {"buses: {one: {sends: {two: 1}}, two: {}}\nsnapshots: {s: {mix: {two: {sends: {one: 1}}}}}",
            "cycle"},
           {"buses: {one: {layers: a}, two: {layers: a}}", "a is in the bus one already"},
           {"buses: {one: {layers: [a, violins]}}", R"(unknown layer or bus "violins")"},
           {"buses: {hall: {}}\nmix: {a: {sends: {hal: 1}}}", R"(did you mean "hall")"},
           {"mix: {a: {sends: {b: 1}}}", "the scenario has no buses"},
           {"buses: {a: {}}", "the layer a has that name already"},
           {"buses: {width: {}}", "cannot name a bus"},
           {"buses: {one: {gian: 3}}", R"(did you mean "gain")"},
           {"buses: {one: {gain: 3}}\nmix: {one: {gain: 2}}", "is repeated"},
           {"buses: {one: {}}\nsections: {s: {buses: {one: {layers: a}}}}",
            "it is fixed for the whole piece"},
           {"snapshots: {s: {mix: {c: {gain: 1}}}}", R"(snapshots.s.mix: unknown key "c")"}})
    check_has(room.refusal(keys), cause);
  check_has(room.run("crosstown render rio --set buses.bass.layers=pad").errors,
            "the built-in layer bass plays here");
}

TEST_CASE("buses: a layer that is called resonance keeps that name under mix") {
  const Piece piece = compose_score(
      "city: false\nmusic: {phrases: {a: C4}}\nlayers: {resonance: {phrases: a}}\nsections: {s: {mix: "
      "{resonance: {gain: -3}}}}",
      1);
  CHECK(piece.all<score::StripChange>().at(0).levels.gain == -3);
}

TEST_CASE("snapshots: each is blended in by its amount, over whatever section is playing") {
  const TwoTones room;
  const Take take = room.render(
      "snapshots: {deep: {amount: {follow: danger, from: 0, to: 1}, mix: {gain: -2, a: {gain: -12}, b: "
      "{mute: true}}}}\n"
      "sections: {one: {bars: 2, next: two}, two: {mix: {a: {gain: -4}}}}",
      "", danger_at(2, 0.5) + danger_at(6, 1) + danger_at(7, 0));
  CHECK(TwoTones::levels_in(take, 1) == "-20.0 -20.0");
  CHECK(TwoTones::levels_in(take, 3) == "-27.0 -27.0");
  CHECK(TwoTones::levels_in(take, 5) == "-29.0 -27.0");
  CHECK(TwoTones::levels_in(take, 6.3) == "-34.0 silent");
  CHECK(TwoTones::levels_in(take, 7.3) == "-24.0 -20.0");
  CHECK(sharpest_corner(stretch(take.left, 1, 6.5)) < 1.05 * sharpest_corner(stretch(take.left, 0.5, 1)));
  // Half of the way from 20 kHz to 50 Hz, by ratio, is 1 kHz.
  CHECK(room.levels("snapshots: {deep: {amount: 50%, mix: {low_pass: 50}}}") == "-23.0 -20.0");
}

TEST_CASE("snapshots: their effects join those that are there, and at no amount they leave no trace") {
  const TwoTones room;
  const std::string own = "mix: {a: {effects: {eq: {gain: -3}}}}\n";
  const std::string deep = own + "snapshots: {deep: {mix: {a: {effects: {eq: {gain: -6}}}}}}\n";
  CHECK((room.render(deep) == room.render(own)));
  CHECK(TwoTones::levels_in(room.render(deep, "", line(2, "set", "'key':'snapshots.deep.amount','value':1")),
                            3) == "-29.0 -20.0");
  CHECK(room.levels(deep + "sections: {s: {snapshots: {deep: {amount: 1}}}}") == "-29.0 -20.0");
  CHECK(room.levels(own + "snapshots: {plain: {amount: 1, mix: {a: {effects: none}}}}") == "-20.0 -20.0");
}

TEST_CASE("buses: stems of each kind sum to the mix, and no block, thread or stem changes a byte of it") {
  const BusyRoom room;
  const Take mix = room.render(whole_mix, "", room.dives);
  CHECK(peak(mix.left) > 0.7);
  for (const char* flags : {"--block 64", "--block 1000 --threads 2", "--block 16384 --report"})
    CHECK_MESSAGE((room.render(whole_mix, flags, room.dives) == mix), std::string(flags));
  for (const auto& [kind, stems] :
       std::map<std::string, std::vector<std::string>>{{"layer", {"a", "b", "effects"}},
                                                       {"bus", {"band", "effects", "hall"}},
                                                       {"instrument", {"a", "b", "effects"}}}) {
    const Take again = room.render(whole_mix, fmt::format("--stems {0} --stems-by {0}", kind), room.dives);
    CHECK((kind == "instrument" ? largest_difference(again.left, mix.left) < -100 : again == mix));
    CHECK(room.run("ls " + kind).output == fmt::format("{}.wav\n", fmt::join(stems, ".wav\n")));
    std::vector<float> sum(mix.left.size());
    for (const std::string& name : stems) {
      const Take stem = read_take(room.path(fmt::format("{}/{}.wav", kind, name)));
      CHECK(peak(stem.left) > 0.01);
      std::ranges::transform(sum, stem.left, sum.begin(), std::plus{});
    }
    CHECK(largest_difference(sum, mix.left) < -100);
  }
}

TEST_CASE("buses: stems that would split a compressed layer are refused, and a bus serves in its place") {
  const Folder folder;
  const std::string band =
      "city: false\nduration: 2\nlayers: {kit: {generator: kit, pattern: {boom: x, hat: x}}}\n";
  const std::string squeeze = "effects: {compress: {threshold: -40}}";
  const std::string split = "crosstown render a.yaml --format float --stems s --stems-by instrument -o a.wav";
  folder.write("a.yaml", band + "mix: {kit: {" + squeeze + "}}");
  check_has(folder.run(split).errors, "would split the layer kit");
  folder.write("a.yaml", band + "sections: {one: {mix: {kit: {" + squeeze + "}}}}");
  check_has(folder.run(split).errors, "would split the layer kit");
  folder.write("a.yaml", band + "buses: {drums: {layers: kit, " + squeeze + "}}");
  REQUIRE(folder.run(split + " && crosstown render a.yaml --format float -o b.wav").status == 0);
  CHECK(largest_difference(read_take(folder.path("a.wav")).left, read_take(folder.path("b.wav")).left) <
        -100);
}

TEST_CASE("buses: an excerpt, a pack and what `show` prints have the samples of the score") {
  const BusyRoom room;
  const Take mix = room.render(whole_mix, "", room.dives);
  CHECK(largest_difference(stretch(room.render(whole_mix, "--from 5", room.dives).left, 0, 2),
                           stretch(mix.left, 5, 2)) < -90);
  for (const char* command :
       {"crosstown show score.yaml >x.yaml && crosstown render x.yaml",
        "crosstown pack score.yaml -o x.crosstown && rm hall.wav && crosstown render x.crosstown"}) {
    const Folder::Run run = room.run(std::string(command) + " --events game.jsonl --format float -o x.wav");
    REQUIRE_MESSAGE(run.status == 0, run.errors);
    CHECK((read_take(room.path("x.wav")) == mix));
  }
}

TEST_CASE("buses: a later scenario may wire the same layers and buses the other way round") {
  const TwoTones room;
  room.write(
      "later.yaml",
      "city: false\nmusic: {tempo: 120}\nlayers: {a: {clip: a.wav}, b: {clip: b.wav}}\n"
      "buses: {two: {layers: b, gain: -1}, one: {layers: two, gain: -2}, three: {layers: a, gain: -8}}");
  const std::string first = "buses: {one: {layers: a, gain: -4}, two: {layers: [one, b], gain: -5}}";
  const std::string change = line(3, "scenario", "'name':'later.yaml'");
  const Take take = room.render(first, "", change);
  CHECK(TwoTones::levels_in(take, 1) == "-29.0 -25.0");
  CHECK(TwoTones::levels_in(take, 6) == "-28.0 -23.0");
  CHECK((room.render(first, "--block 64", change) == take));
}

TEST_CASE(
    "buses: a game renders chosen ones apart, at any rate, with no allocation, and they sum to the mix") {
  const BusyRoom room;
  room.render(whole_mix);
  for (const int rate : {48'000, 32'000}) {
    constexpr int block = 500;
    const Engine::Options options{.sample_rate = rate, .has_thread = false, .buses = {"inner", "Hall"}};
    Engine whole(room.path("score.yaml"), options);
    Engine apart(room.path("score.yaml"), options);
    std::vector<std::vector<float>> blocks(4, std::vector<float>(std::size_t{2} * block));
    const std::array buses{blocks[1].data(), blocks[2].data()};
    std::array<double, 3> peaks{};
    double worst = -200;
    int blocked = 0;
    for (Engine* engine : {&whole, &apart}) engine->start();
    for (int turn = 0; turn < 5 * rate / block; ++turn) {
      for (Engine* engine : {&whole, &apart}) {
        if (turn == 50) engine->set_parameter("danger", 1);
        engine->compose();
      }
      const int before = blocking_calls();
      whole.render(blocks[3].data(), block);
      apart.render(blocks[0].data(), buses.data(), block);
      blocked += blocking_calls() - before;
      for (std::size_t part = 0; part < peaks.size(); ++part) {
        peaks[part] = std::max(peaks[part], peak(blocks[part]));
        std::ranges::transform(blocks[3], blocks[part], blocks[3].begin(), std::minus{});
      }
      worst = std::max(worst, decibels(peak(blocks[3])));
    }
    CHECK(worst < -100);
    CHECK(std::ranges::min(peaks) > 0.02);
    CHECK(blocked == 0);
  }
}

TEST_CASE("buses: the C API gives a bus its own block, and refuses what it cannot do") {
  const TwoTones room;
  room.render("buses: {drums: {layers: a, gain: -6}}");
  const std::string score = room.path("score.yaml");
  crosstown_options options;
  crosstown_default_options(&options, sizeof options);
  const char* name = "drumz";
  options.buses = &name;
  options.bus_count = 1;
  crosstown_engine* engine = nullptr;
  CHECK(crosstown_create(score.c_str(), &options, &engine) == CROSSTOWN_BAD_INPUT);
  check_has(crosstown_last_error(), R"(did you mean "drums")");
  name = "drums";
  REQUIRE(crosstown_create(score.c_str(), &options, &engine) == CROSSTOWN_OK);
  std::vector<float> rest(std::size_t{4} * a_second);
  std::vector<float> drums(rest.size(), 1);
  float* block = drums.data();
  CHECK(crosstown_render_buses(engine, rest.data(), &block, 2 * a_second) == CROSSTOWN_OK);
  CHECK(peak(drums) == 0);
  crosstown_start(engine);
  CHECK(crosstown_set(engine, "mix.a.sends.hall", "1") == CROSSTOWN_BAD_INPUT);
  CHECK(crosstown_render_buses(engine, rest.data(), nullptr, 1) == CROSSTOWN_BAD_ARGUMENT);
  CHECK(crosstown_render_buses_offline(engine, rest.data(), &block, 2 * a_second) == CROSSTOWN_OK);
  crosstown_destroy(engine);
  std::array<Take, 2> takes;
  append_interleaved(takes[0], drums);
  append_interleaved(takes[1], rest);
  CHECK(TwoTones::levels_in(takes[0]) == "-26.0 silent");
  CHECK(TwoTones::levels_in(takes[1]) == "silent -20.0");
}

TEST_CASE("buses: the report has each strip's level and gain reduction, whatever the block") {
  const MixingRoom room(stepped_sine(1000, {-8}));
  const auto meters = [&](const std::string& flags) {
    room.render("buses: {band: {layers: a, gain: -1, effects: {compress: {threshold: -20, ratio: 4}}}}",
                "--report " + flags);
    return room.run("grep '\"type\":\"strip\"' out.html").output;
  };
  const std::string lines = meters("");
  check_has(lines, R"("name":"a","levels":[-80,-80,-80,)");
  check_has(lines, R"(-180,-180,-180,-180,)");
  check_has(lines, R"("reductions":[90,90,90,)");
  check_has(lines, R"("name":"mix")");
  CHECK(meters("--block 100") == lines);
}

TEST_CASE("buses: lint finds one that nothing feeds, and a duck by a layer that never plays") {
  const MixingRoom room;
  room.render("buses: {hall: {}, band: {layers: a}}\nmix: {a: {effects: {duck: horn}}}");
  const Folder::Run run = room.run("crosstown lint score.yaml");
  CHECK(run.status == 1);
  check_has(run.output, "nothing goes to the bus hall");
  check_has(run.output, "the layer horn never plays, so it ducks nothing");
  CHECK(run.output.find("bus band") == std::string::npos);
}

}  // namespace crosstown::mixing
