#include "score/layer.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

/// Night, a jam and a loud mix bring in the echo, horns and the limiter.
const std::string busy_render =
    "crosstown render gridlock --duration 30s --set player.night=always --set mix.gain=8 ";

}  // namespace

TEST_CASE("audio: stems have the mix's length and sum to it, and asking for them changes no byte of it") {
  const Folder folder;
  REQUIRE(folder
              .run(busy_render + "--set music.effects.low_pass=3000 --stems out/stems -o a.wav && " +
                   busy_render + "--set music.effects.low_pass=3000 -o b.wav")
              .status == 0);
  CHECK((folder.read("a.wav") == folder.read("b.wav")));
  const Take mix = read_take(folder.path("a.wav"));
  std::vector<float> sum = read_take(folder.path("out/stems/effects.wav")).right;
  for (const score::StripSettings& bus : plain_scenario().mix.strips) {
    const Take stem = read_take(folder.path(fmt::format("out/stems/{}.wav", bus.layer->name)));
    REQUIRE(stem.right.size() == sum.size());
    std::ranges::transform(sum, stem.right, sum.begin(), std::plus{});
  }
  CHECK(peak(mix.right) > 0.8);
  CHECK(largest_difference(sum, mix.right) < -80);
}

TEST_CASE("audio: an excerpt matches its stretch of the whole render") {
  for (const char* format : {"pcm24", "pcm16"}) {
    const Folder folder;
    REQUIRE(
        folder
            .run(fmt::format("{0} --format {1} -o a.wav && {0} --format {1} --from 21.37 --to 0:26 -o b.wav",
                             busy_render, format))
            .status == 0);
    const Take whole = read_take(folder.path("a.wav"));
    CHECK(largest_difference(Audio(whole.left).subspan(1'025'760, 222'240),
                             read_take(folder.path("b.wav")).left) < -90);
    CHECK((folder.files() == std::vector<std::string>{"a.mid", "a.timing.jsonl", "a.wav", "b.mid", "b.wav"}));
    check_has(folder.run(busy_render + "--from 2m").errors, "past the end of the music");
  }
}

TEST_CASE("audio: --loudness meets its target, even from a piped log") {
  const Folder folder;
  for (const int target : {-30, -14}) {
    REQUIRE(folder
                .run(fmt::format("crosstown simulate gridlock --duration 20s -o - | crosstown render "
                                 "gridlock --events - --loudness {} -o a.wav",
                                 target))
                .status == 0);
    CHECK(std::abs(lufs(read_take(folder.path("a.wav"))) - target) < 0.2);
  }
}

TEST_CASE("audio: FLAC holds the samples of WAV, the lossy formats its level, and a pipe its bytes") {
  const Folder folder;
  const std::string render = "crosstown render los-angeles --duration 4s -o ";
  REQUIRE(folder
              .run("set -e; for kind in wav flac ogg opus mp3; do " + render + "a.$kind; done; " + render +
                   "- | cat >piped")
              .status == 0);
  const Take wav = read_take(folder.path("a.wav"));
  CHECK((read_take(folder.path("a.flac")) == wav));
  for (const char* name : {"a.ogg", "a.opus", "a.mp3"})
    CHECK(std::abs(decibels(rms(read_take(folder.path(name)).left) / rms(wav.left))) < 0.5);
  CHECK((read_take(folder.path("piped")) == wav));
  CHECK(folder.files().size() == 8);
  check_has(folder.run(render + "a.opus --sample-rate 44100").errors, "Opus needs");
  check_has(folder.run(render + "a.flac --format float").errors, "FLAC cannot hold float");
  check_has(folder.run(render + "a.aiff").errors, "name a .wav, .flac");
}

TEST_CASE("audio: other sample rates keep the pitch and the length") {
  const Folder folder;
  for (const auto& [typed, rate] : {std::pair{"44.1k", 44'100}, {"96000", 96'000}}) {
    REQUIRE(folder
                .run(fmt::format("crosstown audition hum --note A4 --duration 1 --sample-rate {0} -o a.wav &&"
                                 "crosstown render los-angeles --duration 2s --sample-rate {0} -o b.wav",
                                 typed))
                .status == 0);
    const Take take = read_take(folder.path("a.wav"));
    CHECK(std::ssize(take.left) == rate);
    CHECK(frequency(take.left) * rate / 48'000 == doctest::Approx(440).epsilon(1e-4));
    check_has(folder.read("b.timing.jsonl"), fmt::format("\"sample_rate\":{}", rate));
  }
}

TEST_CASE("audio: dither carries a tone smaller than a 16-bit step, the same each time") {
  const Folder folder;
  write_wav(folder.path("faint.wav"), {sine(1000, 96'000, 48'000, 1e-5)});
  REQUIRE(folder.run("for n in a b; do crosstown audition faint.wav --format pcm16 -o $n.wav; done").status ==
          0);
  CHECK((folder.read("a.wav") == folder.read("b.wav")));
  CHECK(amplitude_at(read_take(folder.path("a.wav")).left, 1000) * 1e5 ==
        doctest::Approx(0.707).epsilon(0.02));
}

TEST_CASE("audio: in a jam, horns and warnings stand out from the bed") {
  const Folder folder;
  REQUIRE(folder.run("crosstown render gridlock --duration 1m --stems . -o a.wav").status == 0);
  // A difference between frames weights the highs, as the ear does.
  const auto presence = [](Audio audio) {
    std::vector<float> slope(audio.size() - 1);
    std::transform(audio.begin() + 1, audio.end(), audio.begin(), slope.begin(), std::minus{});
    return decibels(rms(slope));
  };
  const Take mix = read_take(folder.path("a.wav"));
  for (const char* layer : {"horn.wav", "warning.wav"}) {
    const std::vector<float> stem = read_take(folder.path(layer)).left;
    std::vector<float> bed(stem.size());
    std::ranges::transform(mix.left, stem, bed.begin(), std::minus{});
    const auto loudest = std::ranges::max_element(stem) - stem.begin();
    CHECK_MESSAGE(
        presence(Audio(stem).subspan(loudest, 2400)) > presence(Audio(bed).last(bed.size() / 2)) + 6, layer);
  }
}

TEST_CASE("audio: --loudness raises a render that is too quiet to meter, and refuses only silence") {
  const Folder folder;
  const std::string render = "crosstown render rio --duration 6 --loudness -20 -o a.wav --set mix.gain=-60";
  REQUIRE(folder.run(render).status == 0);
  CHECK(lufs(read_take(folder.path("a.wav"))) == doctest::Approx(-20).epsilon(0.01));
  check_has(folder.run(render + " --set mix.horn.solo=true").errors, "silent");
}

}  // namespace crosstown
