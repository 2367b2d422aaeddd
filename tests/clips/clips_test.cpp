#include <bit>
#include <set>

#include "clips/stems.hpp"

namespace crosstown {
namespace {

const std::string at_120 = "music: {tempo: 120}\n";

/// Adds an ACID chunk to a WAV file.
void tag_tempo(const Folder& folder, const std::string& name, float tempo, std::uint32_t beats) {
  const auto word = [](std::uint32_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  std::string bytes = folder.read(name) + "acid" + word(24) + word(0) + word(0) + word(0) + word(beats) +
                      word(0x40004) + word(std::bit_cast<std::uint32_t>(tempo));
  folder.write(name, bytes.replace(4, 4, word(static_cast<std::uint32_t>(bytes.size() - 8))));
}

}  // namespace

TEST_CASE(
    "clips: four stems sum to the mix that they were cut from, through 100 laps of no whole number of "
    "frames") {
  const Folder folder;
  const double lap = 4 * 60 * 48'000 / 293.0;
  std::vector<float> mix(nearest_whole(lap));
  for (int stem = 0; stem < 4; ++stem)
    std::ranges::transform(mix, write_noise(folder, fmt::format("{}.wav", stem), stem, std::ssize(mix)),
                           mix.begin(), std::plus{});
  const ScoreRender out = render_score(
      folder,
      "music: {tempo: 293}\nlayers: {a: {clip: 0.wav}, b: {clip: 1.wav}, c: {clip: 2.wav}, d: {clip: 3.wav}}",
      83);
  REQUIRE(out.lines("clip", "a").size() == 102);
  double worst = -200;
  for (int index = 0; index <= 100; ++index) {
    const std::int64_t start = nearest_whole(lap * index);
    const std::int64_t frames = std::min(std::ssize(mix), nearest_whole(lap * (index + 1)) - start);
    worst = std::max(
        worst, largest_difference(stretch_of(out.take.right, start, frames), stretch_of(mix, 0, frames)));
    CHECK(out.lines("clip", "d")[index]["frame"] == start);
  }
  CHECK(worst < -120);
}

TEST_CASE(
    "clips: a tone loops with no click in each format and at each rate, and is the same from any starting "
    "point") {
  const Folder folder;
  for (const auto& [name, rate] : {std::pair("a.wav", 44'100),
                                   {"b.wav", 22'051},
                                   {"c.flac", 96'000},
                                   {"d.ogg", 44'100},
                                   {"e.opus", 48'000},
                                   {"f.mp3", 44'100}}) {
    const std::string file = name;
    INFO(file);
    const std::vector<float> tone = sine(440, 8 * rate, rate);
    if (file.ends_with("wav")) write_wav(folder.path(file), {tone}, rate);
    else write_encoded(folder.path(file), {tone, tone}, rate);
    const std::string score = fmt::format("{}layers: {{a: {{clip: {}}}}}", at_120, file);
    const ScoreRender whole = render_score(folder, score, 18);
    const bool is_lossless = file < "d";
    const std::vector<float> wanted = sine(440, 17 * 48'000);
    const auto error = [&](std::int64_t from, std::int64_t frames) {
      return largest_difference(stretch_of(whole.take.left, from, frames), stretch_of(wanted, from, frames));
    };
    CHECK(error(2400, 7 * 48'000) < (is_lossless ? -100 : -34));
    CHECK(error(8 * 48'000 + 2400, 7 * 48'000) < (is_lossless ? -100 : -34));
    // An encoder that loses anything blurs the ends of a file, so there a clip can only be as the file has
    // it.
    if (is_lossless) CHECK(error(0, 17 * 48'000) < -100);
    if (rate == 48'000)
      CHECK(largest_difference(stretch_of(whole.take.left, 8 * 48'000, 8 * 48'000),
                               read_take(folder.path(file)).left) < -100);
    CHECK(whole.lines("clip")[2]["frame"] == 16 * 48'000);
    const ScoreRender part =
        render_score(folder, score, 18, "", "--from 13.3 --to 17 --block 997 --threads 1");
    CHECK(part.has(0, whole.take.left, 638'400, 177'600));
  }
}

TEST_CASE("clips: a pickup leads into each lap, and a tail rings over the next lap and the next section") {
  const Folder folder;
  const int length = beat_frames + bar_frames + beat_frames / 2;
  const std::vector<float> clip = write_noise(folder, "a.wav", 1, length);
  const ScoreRender out = render_score(
      folder,
      at_120 +
          "sections:\n  rest: {bars: 1, next: tune}\n"
          "  tune: {bars: 2, next: quiet, layers: {a: {clip: {file: a.wav, bars: 1, pickup: 1}}}}\n"
          "  quiet: {}",
      10);
  std::vector<float> wanted(std::size_t{5} * bar_frames);
  for (const int start : {3 * beat_frames, 7 * beat_frames})
    std::transform(clip.begin(), clip.end(), wanted.begin() + start, wanted.begin() + start, std::plus{});
  CHECK(out.has(0, wanted, 0, std::ssize(wanted)));
  CHECK(mapped(out.lines("clip"), [](const auto& one) { return one["beat"].template get<double>(); }) ==
        std::vector{3.0, 7.0});

  const ScoreRender opening =
      render_score(folder, at_120 + "layers: {a: {clip: {file: a.wav, pickup: 1}}}", 3);
  CHECK(opening.has(0, clip, beat_frames, 3 * beat_frames));
  CHECK(opening.lines("clip")[0]["from"] == beat_frames);
}

TEST_CASE("clips: a pickup keeps the tempo of the section that it leads to") {
  const Folder folder;
  const std::vector<float> clip = write_noise(folder, "a.wav", 1, 5 * 20'571);
  const ScoreRender out =
      render_score(folder,
                   at_120 +
                       "sections:\n  rest: {bars: 1, next: tune}\n"
                       "  tune: {music: {tempo: 140}, layers: {a: {clip: {file: a.wav, pickup: 1}}}}",
                   3);
  CHECK(out.has(bar_frames - 20'571, clip, 0, 3 * 20'571));
  CHECK(out.lines("clip")[0]["frame"] == bar_frames - 20'571);
}

TEST_CASE("clips: without bars, a clip has the whole bars that it holds, give or take 20 ms") {
  const Folder folder;
  for (const auto& [frames, bars] : {std::pair(2 * bar_frames - 900, 2),
                                     {2 * bar_frames - 1000, 1},
                                     {2 * bar_frames + 50'000, 2},
                                     {bar_frames / 3, 1}}) {
    write_noise(folder, "a.wav", 1, frames);
    CHECK(render_score(folder, at_120 + "layers: {a: {clip: a.wav}}", 5).lines("clip")[1]["frame"] ==
          bars * bar_frames);
  }
}

TEST_CASE(
    "clips: loop points give an intro and a loop, and what follows them sounds only when the loop is left") {
  const Folder folder;
  const std::vector<float> clip = noise_of(1, 3 * bar_frames + 1000 + beat_frames);
  write_wav(folder.path("a.wav"), {clip}, 48'000, {{60, {{bar_frames}, {3 * bar_frames}}}});
  const ScoreRender out = render_score(
      folder, at_120 + "sections: {tune: {bars: 5, next: quiet, layers: {a: {clip: a.wav}}}, quiet: {}}", 12);
  CHECK(out.has(0, clip, 0, 3 * bar_frames));
  CHECK(out.has(3 * bar_frames, clip, bar_frames, 2 * bar_frames + beat_frames));
}

TEST_CASE("clips: a tempo that does not fit is an error that gives both") {
  const Folder folder;
  write_noise(folder, "acid.wav", 1, 2 * bar_frames + 1500);
  tag_tempo(folder, "acid.wav", 120, 4);
  write_wav(folder.path("loop.wav"), {noise_of(1, 4 * bar_frames)}, 48'000, {{60, {{0}, {4 * bar_frames}}}});
  write_noise(folder, "plain.wav", 1, 4 * bar_frames);
  const auto fault_at = [&](int tempo, const std::string& clip) {
    return fault_of_score(
        folder, fmt::format("sections: {{fast: {{music: {{tempo: {}}}, layers: {{a: {{clip: {}}}}}}}}}",
                            tempo, clip));
  };
  check_has(fault_at(140, "acid.wav"),
            "score.yaml:2: the clip \"acid.wav\" is tagged 120 BPM, and the section fast is at 140 BPM");
  check_has(fault_at(130, "loop.wav"), "make 4 bars of 4/4 at 120 BPM, and the section fast is at 130 BPM");
  check_has(fault_at(100, "{file: plain.wav, bars: 4}"),
            "fills its 4 bars only at 120 BPM, and the section fast is at 100 BPM");
  CHECK(fault_at(100, "{file: plain.wav, bars: 4, tempo: 100}") == "no error");
  CHECK(fault_at(140, "{file: acid.wav, tempo: 140}") == "no error");
  CHECK(render_score(folder, at_120 + "layers: {a: {clip: acid.wav}}", 3).lines("clip")[1]["frame"] ==
        bar_frames);
}

TEST_CASE("clips: a file that cannot be played is named, with the cause") {
  const Folder folder;
  const std::vector<float> wave = noise_of(1, 4 * bar_frames);
  write_wav(folder.path("wide.wav"), {wave, wave, wave});
  folder.write("text.ogg", "not audio");
  write_encoded(folder.path("cut.flac"), {wave});
  folder.write("cut.flac", folder.read("cut.flac").substr(0, 300'000));
  const auto fault_of = [&](const std::string& clip) {
    return fault_of_score(folder, "layers: {a: {clip: " + clip + "}}");
  };
  check_has(fault_of("wide.wav"), "it has 3 channels");
  check_has(fault_of("text.ogg"), "it is not audio");
  check_has(fault_of("[cut.flac, gone.wav]"), "gone.wav");
  check_has(fault_of("{bars: 2}"), "a clip needs a \"file\"");
  REQUIRE(fault_of("cut.flac") == "no error");
  for (const char* command : {"lint score.yaml", "render score.yaml --duration 9 -o out.wav"}) {
    const Folder::Run run = folder.run(std::string("crosstown ") + command);
    CHECK(run.status == 2);
    check_has(run.errors, "cut.flac");
  }
  CHECK(!std::filesystem::exists(folder.path("out.wav")));
}

TEST_CASE("clips: the seed draws a variation for each lap, and never the same twice running") {
  const Folder folder;
  std::map<std::string, std::vector<float>> clips;
  for (const int index : {1, 2, 3}) {
    const std::string name = fmt::format("{}.wav", index);
    clips[name] = write_noise(folder, name, index, index == 3 ? 2 * bar_frames : bar_frames);
  }
  const auto order_for = [&](int seed) {
    const ScoreRender out = render_score(
        folder, at_120 + fmt::format("seed: {}\nlayers: {{a: {{clip: [1.wav, 2.wav, 3.wav]}}}}", seed), 60);
    std::vector<std::string> order;
    for (const nlohmann::json& lap : out.lines("clip")) {
      const std::vector<float>& clip = clips[order.emplace_back(lap["clip"])];
      if (lap["frame"] < 27 * bar_frames) CHECK(out.has(lap["frame"], clip, 0, std::ssize(clip)));
    }
    CHECK(std::ranges::adjacent_find(order) == order.end());
    CHECK(std::set(order.begin(), order.end()).size() == 3);
    return order;
  };
  CHECK(order_for(1) != order_for(2));
}

TEST_CASE("clips: a layer that is muted, turned down, disabled or at rest comes back in step") {
  const Folder folder;
  const std::vector<float> clip = write_noise(folder, "a.wav", 1, 8 * bar_frames);
  const auto set = [](double time, const std::string& key, const std::string& value) {
    return line(time, "set", fmt::format("'key':'{}','value':{}", key, value));
  };
  const std::string score =
      "music: {tempo: 120, phrase_bars: 1}\nparameters: {danger: 0}\nlayers: {a: {clip: a.wav, when: "
      "{danger: 0}}}";
  for (const std::string& events :
       {set(1.3, "mix.a.mute", "true") + set(5.7, "mix.a.mute", "false"),
        set(1.3, "mix.a.gain", "-60") + set(5.7, "mix.a.gain", "0"),
        set(1.3, "layers.a.enabled", "false") + set(5.7, "layers.a.enabled", "true"),
        danger_line(1.3, 1) + danger_line(5.7, 0)}) {
    const ScoreRender out = render_score(folder, score, 10, events);
    CHECK(peak(stretch_of(out.take.left, 100'000, 170'000)) == 0);
    CHECK(out.has(3 * bar_frames + 300, clip, 3 * bar_frames + 300, bar_frames));
  }
}

TEST_CASE("clips: a layer may have a built-in layer's name, and keeps it as it was written") {
  const Folder folder;
  const std::vector<float> clip = write_noise(folder, "a.wav", 1, bar_frames);
  for (const std::string name : {"drums", "drum", "bass", "pads"}) {
    for (const char* keys :
         {"layers: {NAME: {clip: a.wav}}", "sections: {one: {layers: {NAME: {clip: a.wav}}}}"}) {
      std::string yaml = fmt::format("{}{}\nmix: {{{}: {{width: 1}}}}", at_120, keys, name);
      const ScoreRender out =
          render_score(folder, yaml.replace(yaml.find("NAME"), 4, name), 4,
                       line(2.5, "set", "'key':'layers." + name + ".enabled','value':false"));
      CHECK(out.has(0, clip, 0, bar_frames));
      CHECK(out.lines("clip", name).size() == 2);
      CHECK(peak(stretch_of(out.take.left, 121'000, 48'000)) == 0);
    }
  }
}

TEST_CASE("clips: a visit to the menu bends the notes and leaves a clip as it is") {
  const Folder folder;
  const std::vector<float> clip = write_noise(folder, "a.wav", 1, 4 * bar_frames);
  const ScoreRender out = render_score(
      folder, "music: {tempo: 120, chords: {}}\nlayers: {a: {clip: a.wav}}\nmix: {chord: {mute: true}}", 8,
      line(1, "screen", "'name':'menu'") + line(3, "screen", "'name':'game'"));
  REQUIRE(!out.lines("bend").empty());
  CHECK(out.has(6 * 48'000, clip, 6 * 48'000, 48'000));
}

TEST_CASE(
    "clips: a stinger waits for its grid, with room for its pickup, and plays once as it was recorded") {
  const Folder folder;
  const std::vector<float> clip = write_noise(folder, "hit.wav", 1, 40'000);
  const ScoreRender out =
      render_score(folder,
                   at_120 +
                       "layers: {brass: {}}\nsignals:\n  hit: {clip: hit.wav}\n  boss: {layer: brass, clip: "
                       "{file: hit.wav, pickup: 1}, at: bar}",
                   8, line(0.1, "signal", "'name':'hit'") + line(3.7, "signal", "'name':'boss'"));
  std::vector<float> wanted(std::size_t{4} * bar_frames);
  for (const int start : {beat_frames, 11 * beat_frames}) std::ranges::copy(clip, wanted.begin() + start);
  CHECK(out.has(0, wanted, 0, std::ssize(wanted)));
  CHECK(out.lines("clip", "stingers")[0]["event"] == 2);
  CHECK(out.lines("clip", "brass").size() == 1);
}

TEST_CASE("clips: a loop that is cut from a render has no seam, and stems of any kind sum to the mix") {
  const Folder folder;
  const std::vector<float> plain = write_noise(folder, "a.wav", 1, 2 * bar_frames);
  const std::vector<float> tailed = write_noise(folder, "b.wav", 2, beat_frames + 2 * bar_frames + 30'000);
  const std::string score = at_120 + "layers: {a: {clip: a.wav}, b: {clip: {file: b.wav, pickup: 1}}}";
  const ScoreRender whole = render_score(folder, score, 16);
  for (const int first : {1, 2, 3}) {
    const ScoreRender loop = render_score(
        folder, score, 16, "",
        fmt::format("--bars {}..{} --loop --stems stems --stems-by instrument", first, first + 1));
    REQUIRE(std::ssize(loop.take.left) == 2 * bar_frames);
    CHECK(largest_difference(loop.take.left,
                             stretch_of(whole.take.left, (first + 3) * bar_frames, 2 * bar_frames)) < -120);
    std::vector<float> sum = read_take(folder.path("stems/a.wav")).left;
    std::ranges::transform(sum, read_take(folder.path("stems/b.wav")).left, sum.begin(), std::plus{});
    CHECK(largest_difference(sum, loop.take.left) < -120);
  }
}

TEST_CASE("clips: goldens, diff, lint and the MIDI file tell of them") {
  const Folder folder;
  write_noise(folder, "a.wav", 1, bar_frames);
  write_noise(folder, "b.wav", 2, bar_frames);
  const std::string score = at_120 + "layers: {lead: {clip: a.wav}}\n";
  render_score(folder, score, 4);
  check_has(folder.read("out.mid"), "lead: a.wav");
  REQUIRE(folder
              .run("mkdir -p golden/one; echo '{scenario: ../../score.yaml, duration: 4}' "
                   ">golden/one/case.yaml; crosstown accept")
              .status == 0);
  check_has(folder
                .run("crosstown render score.yaml --events game.jsonl --duration 4 --set "
                     "layers.lead.clip=b.wav -o new.wav; crosstown diff out.wav new.wav")
                .output,
            "lead went to clip b.wav, was clip a.wav");
  check_has(folder.run("cp b.wav a.wav; crosstown check").output, "the clip a.wav, or its mix");

  folder.write("score.yaml", "city: false\n" + score +
                                 "sections: {slow: {bars: 1, next: fast}, fast: {music: {tempo: 140}}}\n"
                                 "transitions: [{to: fast, at: beat}, {fade: 1}]");
  const Folder::Run lint = folder.run("crosstown lint score.yaml");
  CHECK(lint.status == 1);
  check_has(lint.output, "\"a.wav\" plays at 120 BPM in the section slow and at 140 BPM in the section fast");
  check_has(lint.output, "this transition is never made");
}

}  // namespace crosstown
