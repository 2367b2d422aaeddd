// Long samples keep only their starts in memory.
#include "instruments/sound_files.hpp"
#include "support/live.hpp"
#include "support/mixing.hpp"
#include "support/real_time.hpp"

namespace crosstown::mixing {
namespace {

/// The whole of what a voice would read, a period at a time.
std::vector<float> played_through(const dsp::Sample& sample) {
  std::vector<float> all(round_up(sample.length() + Frames{1000}, Frames{dsp::period_frames}).count);
  for (int at = 0; at < std::ssize(all); at += dsp::period_frames) {
    const dsp::Course course{.periods = 1, .first = {at - 1}, .offset = {1.5F}, .speed = {1, 1}};
    sample.for_each_run(course, {0, 1},
                        [&](const float* coefficients, const dsp::Course& within, dsp::Periods run) {
                          dsp::resample_course(coefficients, within, run, &all[at]);
                        });
  }
  return all;
}

/// Long notes of a library whose loop is left at their ends, which a bend takes to filtered copies.
struct LongLibrary : Folder {
  LongLibrary() {
    write_wav(path("long.wav"), {white_noise(4 * 44'100, 0.1, 1), white_noise(4 * 44'100, 0.1, 2)}, 44'100);
    write("long.sfz",
          "<region> sample=long.wav loop_mode=loop_sustain loop_start=30000 loop_end=90000 offset=20000 "
          "ampeg_release=1 cutoff=5000");
    write("score.yaml",
          "city: false\nduration: 4\nsounds: {long: {sfz: long.sfz}}\nmusic: {tempo: 60, cadence: none, "
          "phrases: {a: 'C3+C4+G4:3'}}\n"
          "layers: {lead: {sound: long, phrases: a, every: 8}}\n"
          "sections: {one: {bars: 1, next: two, music: {meter: 1/4}}, two: {layers: {lead: {controls: {bend: "
          "1200}}}}}");
  }
};

}  // namespace

TEST_CASE(
    "streaming: pages have the very samples of the whole, however the recording is cut, looped or "
    "converted") {
  const Folder folder;
  write_wav(folder.path("a.wav"), {white_noise(50'000, 0.5, 1), white_noise(50'000, 0.5, 2)}, 44'100);
  write_encoded(folder.path("a.flac"), {white_noise(50'000, 0.5, 1), white_noise(50'000, 0.5, 2)});
  using instruments::SoundFile;
  const dsp::Loop loop{{9000}, {41'000}};
  for (SoundFile file : {SoundFile{},
                         {.loop = loop},
                         {.loop = loop, .start = {12'000}},
                         {.is_reversed = true, .repeats = 2},
                         {.loop = loop, .loop_direction = instruments::LoopDirection::there_and_back}}) {
    for (const char* name : {"a.wav", "a.flac"}) {
      file.path = folder.path(name);
      const instruments::Zone held = load_library_zone(file, {}, nullptr);
      const instruments::Zone streamed =
          load_library_zone(file, {}, std::make_shared<dsp::PageCache>(SampleRate{}));
      CHECK(streamed.sample.bytes() < held.sample.bytes() / 3);
      CHECK(rms(played_through(*held.right)) > 0.1);
      CHECK((played_through(*streamed.right) == played_through(*held.right)));
      CHECK((played_through(streamed.sample.low_passed(0.2, 0.3)) ==
             played_through(held.sample.low_passed(0.2, 0.3))));
    }
  }
}

TEST_CASE("streaming: pages that have been played are freed, so memory does not grow with the sample") {
  const auto cache = std::make_shared<dsp::PageCache>(SampleRate{});
  const dsp::Signal signal({600 * a_second},
                           [](Frames /*from*/, std::span<float> samples) { samples[0] = 1; });
  const std::shared_ptr<dsp::Pages> pages = cache->add(signal, {}, {});
  std::int64_t most = 0;
  for (Frames at; at < signal.length(); at += Frames{dsp::Pages::page_frames}) {
    cache->begin_block(false);
    pages->play(at.count / dsp::Pages::page_frames, 1);
    cache->end_block(at);
    cache->read_ahead({a_second / 2}, 100);
    cache->free_unused();
    most = std::max(most, cache->bytes());
  }
  CHECK(cache->gaps() == 0);
  CHECK(most < 14'000'000);
  cache->begin_block(false);
  CHECK(pages->play(0, 1) != nullptr);
  CHECK(pages->play(100, 1) == nullptr);
  cache->end_block(signal.length());
  CHECK(cache->gaps() == 1);
}

TEST_CASE("streaming: a game's audio thread reads nothing, and has the samples of a render with no gap") {
  const LongLibrary folder;
  REQUIRE(folder.run("crosstown render score.yaml --format float --threads 2 -o a.wav").status == 0);
  Take rendered = read_take(folder.path("a.wav"));
  Engine engine(folder.path("score.yaml"), {.has_thread = false, .simulate = true});
  engine.start();
  Take live;
  int blocked = 0;
  for (std::array<float, 1000> block{}; live.left.size() < 4 * a_second; append_interleaved(live, block)) {
    engine.compose();
    const int before = blocking_calls();
    engine.render(block.data(), 500);
    blocked += blocking_calls() - before;
  }
  CHECK(blocked == 0);
  CHECK(engine.status().clip_gaps == 0);
  CHECK(rms(stretch(live.left, 3.1, 0.1)) > 1e-4);
  rendered.left.resize(live.left.size());
  CHECK((live.left == rendered.left));
}

TEST_CASE(
    "streaming: a file that goes missing as a game plays is a warning and a gap, and the rest plays on") {
  const LongLibrary folder;
  std::string warnings;
  Engine engine(folder.path("score.yaml"),
                {.warn = [&](const std::string& text) { warnings += text; }, .has_thread = false});
  engine.start();
  folder.write("long.wav", "");
  for (std::array<float, 1000> block{}; engine.status().frames_rendered < 2 * a_second;) {
    engine.compose();
    engine.render(block.data(), 500);
  }
  check_has(warnings, "long.wav");
  CHECK(engine.status().clip_gaps > 0);
  CHECK(engine.status().error.empty());
}

}  // namespace crosstown::mixing
