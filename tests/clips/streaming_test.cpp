#include <atomic>
#include <cstring>
#include <thread>

#include "clips/stems.hpp"
#include "crosstown/crosstown.h"
#include "support/real_time.hpp"

namespace crosstown {
namespace {

/// A game's own files, which it hands out a part at a time.
struct GameDisk {
  explicit GameDisk(const Folder& folder) {
    for (const std::string& name : folder.files()) files[name] = folder.read(name);
  }

  Engine::Options options(bool has_thread) {
    const auto size = [this](const std::string& path) {
      return files.contains(path) ? std::ssize(files.at(path)) : -1;
    };
    const auto read = [this](const std::string& path, std::int64_t from, char* bytes, std::size_t count) {
      while (is_stalled) std::this_thread::yield();
      bytes_read[path] += static_cast<std::int64_t>(files.at(path).copy(bytes, count, from));
      return !is_broken;
    };
    return {.has_thread = has_thread, .read_part = {size, read}};
  }

  std::map<std::string, std::string> files;
  std::map<std::string, std::int64_t> bytes_read;
  std::atomic<bool> is_stalled = false;
  bool is_broken = false;
};

/// As a game with no thread of ours does: it composes, and then renders with no waiting.
void play_on(Engine& engine, int blocks, Take& take) {
  std::vector<float> block(2 * 480);
  int blocked = 0;
  for (int index = 0; index < blocks; ++index) {
    engine.compose();
    const int before = blocking_calls();
    engine.render(block.data(), 480);
    blocked += blocking_calls() - before;
    append_interleaved(take, block);
  }
  CHECK(blocked == 0);
}

/// Six sections of tones, in two formats, two rates and three tempos, with every kind of transition between
/// them.
std::string write_tone_sections(const Folder& folder) {
  std::string sections = "sections:\n";

  for (int index = 0; index < 6; ++index) {
    const int tempo = 120 + 40 * (index % 3);
    const int rate = index < 4 ? 48'000 : 44'100;
    const double seconds = 4 * 60.0 / tempo;
    const std::vector<float> tone =
        sine(static_cast<double>(nearest_whole((200 + 130 * index) * seconds)) / seconds,
             static_cast<int>(nearest_whole(seconds * rate)), rate);
    const std::string name = fmt::format("{}.{}", index, index % 2 == 0 ? "wav" : "flac");
    if (name.ends_with("wav")) write_wav(folder.path(name), {tone}, rate);
    else write_encoded(folder.path(name), {tone}, rate);
    sections += fmt::format("  s{}: {{{}music: {{tempo: {}}}, layers: {{{}: {{clip: {}}}}}}}\n", index,
                            index == 5 ? "bars: 1, " : "", tempo, index % 2 == 0 ? "a" : "b", name);
  }
  return "city: false\n" + sections +
         "transitions:\n  - {at: now, fade: 0.3, position: same}\n  - {from: s1, at: beat, fade: 1, "
         "position: last}\n"
         "  - {from: s2, at: now}\n  - {to: s3, at: now, fade: 0.05, position: start}\n"
         "  - {from: s4, to: s0, at: beat, via: s5, fade: 0.2}\n  - {from: s0, to: s2, at: bar}\n";
}

}  // namespace

TEST_CASE(
    "streaming: a live run of 1,000 random transitions has no gap or click, and its recording renders to the "
    "same samples") {
  const Folder folder;
  Engine engine(folder.write("score.yaml", write_tone_sections(folder)),
                {.has_thread = false, .record = true});
  int transitions = -1;
  engine.subscribe("section", [&](const Moment& /*moment*/) { ++transitions; });
  engine.start();
  Rng rng(1, "game");
  Take take;
  while (transitions < 1000) {
    engine.enter(fmt::format("s{}", rng.below(5)));
    play_on(engine, rng.between(1, 16), take);
  }
  CHECK(engine.status().clip_gaps == 0);
  CHECK(engine.status().late_blocks == 0);
  const auto [low, high] = level_range(take.left, 2400, 0.25 / std::sqrt(2));
  CHECK(low > -2);
  CHECK(high < 2);
  // The highest tone bends by 0.003 a frame, or 0.028 where it starts from rest. A step would be up to 0.5.
  CHECK(sharpest_corner(take.left) < 0.06);
  folder.write("game.jsonl", engine.recording());
  REQUIRE(folder.run("crosstown render score.yaml --events game.jsonl --format float -o out.wav").status ==
          0);
  CHECK(ScoreRender{read_take(folder.path("out.wav"))}.has(0, take.left, 0, std::ssize(take.left)));
}

TEST_CASE("streaming: a clip is read only a little ahead, and one that is not heard is not read") {
  const Folder folder;
  for (const char* name : {"heard.wav", "muted.wav", "off.wav", "later.wav"})
    write_noise(folder, name, 1, 16 * bar_frames);
  folder.write("score.yaml",
               "city: false\nmusic: {tempo: 120}\nmix: {b: {mute: true}}\n"
               "layers: {a: {clip: heard.wav}, b: {clip: muted.wav}, c: {clip: off.wav, enabled: false}}\n"
               "sections: {one: {}, two: {layers: {a: {clip: later.wav}}}}");
  GameDisk disk(folder);
  Engine engine("score.yaml", disk.options(false));
  engine.start();
  Take take;
  play_on(engine, 100, take);
  std::map<std::string, std::int64_t> early = disk.bytes_read;
  play_on(engine, 1000, take);
  constexpr std::int64_t bytes_a_second = std::int64_t{8} * 48'000;
  CHECK(early["heard.wav"] < 5 * bytes_a_second);
  CHECK(disk.bytes_read["heard.wav"] - early["heard.wav"] ==
        doctest::Approx(10 * bytes_a_second).epsilon(0.05));
  for (const char* name : {"muted.wav", "off.wav", "later.wav"}) CHECK(disk.bytes_read[name] == early[name]);
}

TEST_CASE("streaming: wherever the music may go next is ready, though the disk then fails") {
  const Folder folder;
  write_noise(folder, "a.wav", 1, 8 * bar_frames);
  const std::vector<float> next = write_noise(folder, "b.wav", 2, 8 * bar_frames);
  for (const std::string position : {"start", "same"}) {
    folder.write(
        "score.yaml",
        "city: false\nmusic: {tempo: 120}\nlayers: {a: {clip: a.wav}}\n"
        "sections: {one: {}, two: {layers: {a: {clip: b.wav}}}}\ntransitions: [{at: beat, position: " +
            position + "}]");
    GameDisk disk(folder);
    Engine::Options options = disk.options(false);
    std::string warnings;
    options.warn = [&](const std::string& text) { warnings += text; };
    Engine engine("score.yaml", options);
    engine.start();
    ScoreRender out;
    play_on(engine, 530, out.take);
    disk.is_broken = true;
    engine.enter("two");
    play_on(engine, 44, out.take);
    const int from = position == "same" ? 11 * beat_frames : 0;
    CHECK(out.has(11 * beat_frames + 240, next, from + 240, 11'000));
    CHECK(engine.status().clip_gaps == 0);
    play_on(engine, 200, out.take);
    disk.is_broken = false;
    play_on(engine, 100, out.take);
    CHECK(engine.status().clip_gaps == 1);
    check_has(warnings, "the game's reader has failed");
    CHECK(out.has(17 * beat_frames, next, from + 6 * beat_frames, 10'000));
  }
}

TEST_CASE(
    "streaming: a disk that stalls holds up neither the composer nor the audio, and the clip goes on in "
    "step") {
  const Folder folder;
  const std::vector<float> tone = sine(100.25, 30 * bar_frames);
  write_wav(folder.path("a.wav"), {tone});
  folder.write("score.yaml", "city: false\nmusic: {tempo: 120}\nlayers: {a: {clip: a.wav}}");
  GameDisk disk(folder);
  Engine engine("score.yaml", disk.options(true));
  engine.start();
  disk.is_stalled = true;
  ScoreRender out;
  std::vector<float> block(2 * 2400);
  const auto play_block = [&] {
    while (engine.now() * 48'000 < static_cast<double>(out.take.left.size() + 2400))
      std::this_thread::yield();
    engine.render(block.data(), 2400);
    append_interleaved(out.take, block);
  };
  for (int index = 0; index < 60; ++index) play_block();
  CHECK(engine.status().clip_gaps == 1);
  CHECK(peak(stretch_of(out.take.left, 120'000, 24'000)) == 0);
  disk.is_stalled = false;
  const Take rest = pull(engine, 48'000);
  out.take.left.insert(out.take.left.end(), rest.left.begin(), rest.left.end());
  CHECK(out.has(150'000, tone, 150'000, 40'000));
  CHECK(sharpest_corner(out.take.left) < 0.005);
}

TEST_CASE(
    "streaming: a pack plays as its files do, from the disk and through the C API's reads, and its damage is "
    "found") {
  const Folder folder;
  write_encoded(folder.path("a.ogg"), {noise_of(1, 16 * bar_frames)});
  write_noise(folder, "b.wav", 2, 16 * bar_frames);
  const ScoreRender loose =
      render_score(folder, "music: {tempo: 120}\nlayers: {a: {clip: a.ogg}, b: {clip: b.wav}}", 3);
  REQUIRE(folder
              .run("crosstown pack score.yaml && rm a.ogg b.wav && crosstown render score.crosstown "
                   "--duration 3 --format float -o packed.wav")
              .status == 0);
  CHECK(read_take(folder.path("packed.wav")) == loose.take);

  GameDisk disk(folder);
  PartReader reader = disk.options(false).read_part;
  crosstown_options options;
  crosstown_default_options(&options, sizeof options);
  options.context = &reader;
  options.has_thread = 0;
  options.file_size = [](void* context, const char* path) {
    return static_cast<PartReader*>(context)->size(path);
  };
  options.read_part = [](void* context, const char* path, int64_t from, void* bytes,
                         size_t count) -> int32_t {
    return static_cast<PartReader*>(context)->read(path, from, static_cast<char*>(bytes), count) ? 1 : 0;
  };
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create("score.crosstown", &options, &engine) == CROSSTOWN_OK);
  crosstown_start(engine);
  std::vector<float> block(2 * 48'000);
  crosstown_render_offline(engine, block.data(), 48'000);
  crosstown_destroy(engine);
  ScoreRender heard;
  append_interleaved(heard.take, block);
  CHECK(heard.has(0, loose.take.left, 0, 48'000));
  CHECK(disk.bytes_read["score.crosstown"] < std::ssize(disk.files["score.crosstown"]) / 3);

  std::string damaged = disk.files["score.crosstown"];
  damaged[damaged.size() / 2] ^= 1;
  folder.write("score.crosstown", damaged);
  check_has(folder.run("crosstown render score.crosstown --duration 32").errors, "the pack is damaged");
}

TEST_CASE("streaming: a game that was built with the first, shorter structs still runs") {
  crosstown_options options;
  std::memset(&options, 0xFF, sizeof options);
  REQUIRE(crosstown_default_options(&options, offsetof(crosstown_options, file_size)) == CROSSTOWN_OK);
  crosstown_engine* engine = nullptr;
  REQUIRE(crosstown_create("free-flow", &options, &engine) == CROSSTOWN_OK);
  crosstown_status status{.size = offsetof(crosstown_status, clip_gaps), .clip_gaps = 7};
  CHECK(crosstown_get_status(engine, &status) == CROSSTOWN_OK);
  CHECK(status.clip_gaps == 7);
  crosstown_destroy(engine);
}

TEST_CASE("streaming: a clip plays on through an edit and a save, and fades at a change of scenario") {
  const Folder folder;
  const std::vector<float> clip = write_noise(folder, "a.wav", 1, 8 * bar_frames);
  const std::string text = "city: false\nmusic: {tempo: 120}\nlayers: {a: {clip: a.wav}}\n";
  const std::string path = folder.write("score.yaml", text);
  folder.write("quiet.yaml", "city: false");
  Engine edited(path);
  edited.start();
  pull(edited, 1000);
  edited.edit(text + "description: edited");
  CHECK(ScoreRender{pull(edited, std::size_t{3} * bar_frames)}.has(0, clip, 1000, 3 * bar_frames));
  edited.change_scenario("quiet.yaml");
  const Take left = pull(edited, std::size_t{2} * bar_frames);
  CHECK(peak(stretch_of(left.left, bar_frames + 30'000, 1000)) > 0.05);
  CHECK(peak(stretch_of(left.left, bar_frames + 72'000, 20'000)) == 0);

  Engine first(path, {.record = true});
  first.start();
  pull(first, std::size_t{11} * bar_frames);
  Engine restored(path, {.save = first.save()});
  restored.start();
  CHECK(ScoreRender{pull(restored, bar_frames)}.has(480, clip, 3 * bar_frames + 480, 48'000));
}

}  // namespace crosstown
