#include "runtime/built_in_stems.hpp"

#include "dsp/bus.hpp"
#include "runtime/runtime.hpp"
#include "scenario/built_in.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::runtime {

namespace {

using RenderedStems = std::map<std::string, SharedSource>;

class EndAt final : public events::EventSource {
 public:
  explicit EndAt(Micros time) : time_(time) {}
  std::optional<events::Event> next() override { return events::Event{time_, 2, events::End{}}; }

 private:
  Micros time_;
};

void append_little_endian(std::string& bytes, std::int64_t number, int count) {
  for (int index = 0; index < count; ++index) bytes += static_cast<char>(number >> 8 * index);
}

/// Of 16-bit stereo.
std::string wav_header(Frames length, SampleRate rate) {
  constexpr int frame_bytes = 4;
  std::string bytes = "RIFF";
  append_little_endian(bytes, 36 + length.count * frame_bytes, 4);
  bytes += "WAVEfmt ";
  append_little_endian(bytes, 16, 4);
  for (const int field : {1, synth::channels}) append_little_endian(bytes, field, 2);
  for (const std::int64_t field : {rate.hertz, rate.hertz * frame_bytes})
    append_little_endian(bytes, field, 4);
  for (const int field : {frame_bytes, 16}) append_little_endian(bytes, field, 2);
  bytes += "data";
  append_little_endian(bytes, length.count * frame_bytes, 4);
  return bytes;
}

// Each has the score's duration, and then a tail that fades.
RenderedStems render_stems(const std::string& name) {
  constexpr SampleRate rate;
  constexpr Frames block{4096};
  const std::string file = fmt::format("stems/{}.yaml", name);
  const scenario::Scenario score =
      scenario::from_tree({}, scenario::parse_yaml(std::string(scenario::built_in_file(file)), file));
  const Frames length = rate.frames(score.duration->time + seconds(1.5));
  const Frames fade = rate.frames(seconds(0.5));
  EndAt end(score.duration->time);
  Runtime runtime(score, end, {rate, {{.has_stems = true}}});
  std::map<std::size_t, std::string> files;
  for (const auto& layer : score.mix.layers()) {
    if (!layer->is_built_in())
      (files[layer->index] = wav_header(length, rate)).reserve(4 * length.count + 44);
  }
  std::vector<std::int32_t> wholes(block.count * synth::channels);
  for (Frames done; done < length; done += block) {
    runtime.compose_until(done + block);
    const auto tracks = runtime.renderer().render(std::min(block, length - done));
    for (auto& [layer, bytes] : files) {
      const std::span<float> samples = tracks[layer + 1];
      for (std::int64_t index = 0; done + block > length - fade && index < std::ssize(samples); ++index)
        samples[index] *=
            static_cast<float>(1 - dsp::eased(done + Frames{index / synth::channels}, length - fade, fade));
      dsp::quantise(samples.data(), static_cast<int>(samples.size()), 16, wholes.data());
      for (const std::int32_t value : std::span(wholes).first(samples.size()))
        append_little_endian(bytes, value, 2);
    }
  }
  RenderedStems stems;
  for (auto& [layer, bytes] : files)
    stems[score.mix.strips[layer].layer->name + ".wav"] = source_of(std::move(bytes));
  return stems;
}

}  // namespace

SharedSource open_built_in_stem(const Assets& assets, const std::string& path) {
  const std::filesystem::path file(path);
  const std::string score = file.parent_path().string();
  const auto stems =
      assets.share<RenderedStems>(checksum("stems of " + score), [&] { return render_stems(score); });
  const auto found = stems->find(file.filename().string());
  return found != stems->end() ? SharedSource(stems, found->second.get()) : nullptr;
}

}  // namespace crosstown::runtime
