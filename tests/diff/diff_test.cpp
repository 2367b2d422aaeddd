#include <nlohmann/json.hpp>

#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

std::vector<float> noise_second() {
  Rng rng(1, "test");
  std::vector<float> wave(48'000);
  for (float& value : wave) value = static_cast<float>(rng.uniform(-0.3, 0.3));
  return wave;
}

Folder::Run diff_against(const std::vector<float>& changed, const std::string& flags = "",
                         int rate = 48'000) {
  const Folder folder;
  write_wav(folder.path("a.wav"), {noise_second()});
  write_wav(folder.path("b.wav"), {changed}, rate);
  return folder.run("crosstown diff a.wav b.wav " + flags);
}

}  // namespace

TEST_CASE("diff: one sample is found, unless it is within a tolerance") {
  CHECK(diff_against(noise_second()).status == 0);
  std::vector<float> changed = noise_second();
  changed[24'000] += 1e-5F;
  const auto run = diff_against(changed);
  CHECK(run.status == 1);
  CHECK(run.output.starts_with(
      "audio: first differs at 0.500 s (frame 24000); the residual peaks at -100.0 dBFS"));
  CHECK(diff_against(changed, "--tolerance -90").status == 0);
  CHECK(diff_against(changed, "--tolerance -110").status == 1);
}

TEST_CASE("diff: it says when only the gain, the timing, the length or the format differs") {
  const std::vector<float> wave = noise_second();
  std::vector<float> changed = wave;
  for (float& value : changed) value /= 2;
  check_has(diff_against(changed).output, "only the gain differs, by -6.02 dB");
  check_has(diff_against(changed).output, "loudness changes by -6.02 LU");
  changed = wave;
  changed.insert(changed.begin(), 480, 0);
  check_has(diff_against(changed).output, "only a time offset: B is 480 frames (0.010 s) later");
  check_has(diff_against({wave.begin() + 7, wave.end()}).output, "B is 7 frames (0.000 s) earlier");
  check_has(diff_against({wave.begin(), wave.end() - 4800}).output,
            "only the length differs: B is 4800 frames (0.100 s) shorter");
  check_has(diff_against(wave, "", 44'100).output, "44100 Hz, was 1 at 48000");
}

TEST_CASE("diff: with logs it aligns the notes, so that one more is one difference in its layer") {
  const Folder folder;
  folder.write("one.lua",
               "return { on_start = function(_, music) music:note { sound = 'bap', after = 5.5 } end }");
  REQUIRE(folder
              .run("crosstown render gridlock --duration 9 -o a.wav && crosstown render gridlock --duration "
                   "9 --set script=one.lua -o b.wav")
              .status == 0);
  check_has(folder.run("crosstown diff a.wav b.timing.jsonl").output,
            "bar 2 beat 2.5 (0:04.6): drum gained [beat 2.5]; traffic, harmony and horns unchanged");
  const auto json = nlohmann::json::parse(folder.run("crosstown diff a.wav b.wav --json").output);
  CHECK(json["stage"] == "notes");
  CHECK(json["notes"]["rhythm"]["differences"] == 1);
  CHECK(json["notes"]["dynamics"]["layers"] == std::vector<std::string>{"drum"});
  CHECK(json["audio"]["first_frame"].get<int>() / 100 == 2200);
  CHECK(folder.run("crosstown diff a.wav a.wav").status == 0);
  CHECK(folder.run("crosstown diff a.wav none.wav").status == 2);
  check_has(folder.run("crosstown bench --voices 16385").errors, "limit of 1 to 16384");
}

}  // namespace crosstown
