#include "render/recorder.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/platform/file_system.hpp"

namespace crosstown::tools {

namespace {

float peak_of(std::span<const float> audio) {
  float peak = 0;
  for (const float sample : audio) peak = std::max(peak, std::abs(sample));
  return peak;
}

[[noreturn]] void fail_to_keep_loop() { fail_to("keep the loop in the temporary folder"); }

}  // namespace

LoopTape::LoopTape(Frames length) : file_(platform::open_temporary(), std::fclose), length_(length) {
  if (!file_) fail_to_keep_loop();
}

void LoopTape::record(std::span<const float> interleaved) {
  while (!interleaved.empty()) {
    const Frames at = recorded_ % length_;
    const std::span<float> sum = read(at, {std::ssize(interleaved) / synth::channels});
    std::ranges::transform(sum, interleaved, sum.begin(), std::plus{});
    seek(at);
    if (std::fwrite(sum.data(), sizeof(float), sum.size(), file_.get()) != sum.size()) fail_to_keep_loop();
    recorded_ += Frames{std::ssize(sum) / synth::channels};
    interleaved = interleaved.subspan(sum.size());
  }
}

std::span<float> LoopTape::read(Frames from, Frames most) {
  samples_.assign(std::min(most, length_ - from).count * synth::channels, 0);
  if (from >= recorded_) return samples_;
  seek(from);
  if (std::fread(samples_.data(), sizeof(float), samples_.size(), file_.get()) != samples_.size())
    fail_to_keep_loop();
  return samples_;
}

void LoopTape::seek(Frames frame) {
  constexpr std::int64_t frame_bytes = synth::channels * sizeof(float);
  if (fseeko(file_.get(), frame.count * frame_bytes, SEEK_SET) != 0) fail_to_keep_loop();
}

Recorder::Output::Output(std::optional<std::filesystem::path> file_name, AudioShape file_shape,
                         StemPlan::Stem source)
    : name(std::move(file_name)), shape(std::move(file_shape)), stem(std::move(source)) {
  if (name && !stem.is_optional) file.emplace(*name, shape);
  if (shape.is_loop) loop.emplace(shape.longest);
}

// Only a trial needs the whole peak. For a file it is enough to know of one sound.
void Recorder::Output::write(std::span<const float> audio) {
  static constexpr std::array<float, 4096> zeros{};
  if (!name || is_silent()) peak = std::max(peak, peak_of(audio));
  if (name && !file && peak > 0) {
    file.emplace(*name, shape);
    for (std::size_t done = 0; done < zeros_unwritten; done += zeros.size())
      file->write(std::span(zeros).first(std::min(zeros.size(), zeros_unwritten - done)));
  }
  if (file) file->write(audio);
  else zeros_unwritten += audio.size();
}

Recorder::Recorder(const RenderRequest& request, const scenario::Scenario& scenario, const Extent& extent,
                   const StemPlan& plan, const std::optional<std::filesystem::path>& name,
                   runtime::Renderer& renderer, ThreadPool& pool, Micros pauses)
    : request_(request), extent_(extent), renderer_(renderer), writing_(pool) {
  const Frames latest = request.rate.frames(latest_end(scenario.duration) + pauses + limits::tail);
  AudioShape shape{request.audio->format, request.rate,
                   std::min(latest, extent.to.value_or(latest)) - extent.from, extent.from};
  shape.is_loop = request.is_loop;
  renderer_.synth().listen_from(extent.from);
  if (request.is_metered || request.has_report) loudness_.emplace(request.rate, report::trace_step);
  if (request.has_report) renderer_.synth().take_meters();
  outputs_.emplace_back(name, shape, StemPlan::Stem{.tracks = {0}});
  if (!request.stems) return;
  make_folder(*request.stems);
  for (StemPlan::Stem stem : plan.stems()) {
    stem.is_optional |= request.skips_silent_stems;
    ++shape.track;
    outputs_.emplace_back(*request.stems / fmt::format("{}{}", stem.name, name_of(container_of(*name))),
                          shape, stem);
  }
}

// For a report it stops at each step to read the meters, so that they do not depend on the block.
void Recorder::record(Frames length) {
  const Frames end = position_ + length;
  const Frames unwanted = std::clamp(extent_.from - position_, Frames{}, length);
  if (unwanted > Frames{}) renderer_.pass(unwanted);
  position_ += unwanted;
  const Frames step = request_.rate.frames(report::trace_step);
  while (position_ < end) {
    const Frames part =
        request_.has_report ? std::min(end - position_, step - position_ % step) : end - position_;
    writing_.start([this, tracks = renderer_.render(part), at = position_] { write(tracks, at); });
    position_ += part;
    if (request_.has_report && position_ % step == Frames{}) read_meters();
  }
}

void Recorder::record(std::span<const std::span<float>> tracks) {
  writing_.start([this, tracks, at = position_] { write(tracks, at); });
  position_ += Frames{std::ssize(tracks.front()) / synth::channels};
}

void Recorder::read_meters() {
  const auto tenths = [](double decibels) { return static_cast<std::int16_t>(nearest_whole(10 * decibels)); };
  const std::size_t steps = meters_.empty() ? 1 : meters_.front().levels.size() + 1;
  const std::vector<mixer::Meter> readings = renderer_.synth().take_meters();
  for (const mixer::Meter& reading : readings) {
    auto trace = std::ranges::find(meters_, reading.name, &report::MeterTrace::name);
    if (trace == meters_.end()) trace = meters_.insert(trace, {std::string(reading.name)});
    trace->levels.resize(steps, report::MeterTrace::silence);
    trace->reductions.resize(steps);
    if (reading.peak > 0)
      trace->levels.back() = std::max(trace->levels.back(), tenths(maths::gain_to_decibels(reading.peak)));
    trace->reductions.back() = std::max(trace->reductions.back(), tenths(reading.reduction));
  }
}

void Recorder::write(std::span<const std::span<float>> tracks, Frames at) {
  for (Output& output : outputs_) {
    const std::span<float> audio = tracks[output.stem.tracks.front()];
    for (const std::size_t other : std::span(output.stem.tracks).subspan(1))
      std::ranges::transform(audio, tracks[other], audio.begin(), std::plus{});
    if (request_.fade) fade(audio, at);
    if (output.loop) output.loop->record(audio);
    else deliver(output, audio);
  }
}

void Recorder::deliver(Output& output, std::span<const float> audio) {
  output.write(audio);
  if (&output != &outputs_.front()) return;
  if (loudness_) loudness_->add(audio);
  if (request_.hear) request_.hear(audio);
}

void Recorder::fade(std::span<float> audio, Frames at) const {
  const Frames length = request_.rate.frames(*request_.fade);
  for (std::int64_t sample = 0; sample < std::ssize(audio); ++sample) {
    const Frames frame = at + Frames{sample / synth::channels};
    const Frames from_edge = std::min(frame - extent_.from, *extent_.to - Frames{1} - frame);
    if (from_edge < length) audio[sample] *= static_cast<float>(ratio(from_edge, length));
  }
}

// The tails are added after the limiter. One gain for the whole of every file makes room for them, and keeps
// both the seam and the sum of the stems.
void Recorder::write_loops(const Warn& warn) {
  constexpr Frames block{1 << 14};
  const Frames length = *extent_.to - extent_.from;
  float peak = effects::Limiter::ceiling;
  for (Frames at; at < length; at += block)
    peak = std::max(peak, peak_of(outputs_.front().loop->read(at, block)));
  const float gain = effects::Limiter::ceiling / peak;
  for (Output& output : outputs_) {
    for (Frames at; at < length; at += block) {
      const std::span<float> audio = output.loop->read(at, block);
      for (float& sample : audio) sample *= gain;
      deliver(output, audio);
    }
  }
  if (const double cut = -maths::gain_to_decibels(gain); cut >= 0.1)
    warn(fmt::format("the loop is {:.1f} dB quieter than the piece, to make room for its tails", cut));
  if (const auto& file = outputs_.front().file; file && !file->has_loop_points())
    warn(fmt::format(
        "only a named WAV file holds loop points; set your player to loop all {} frames, from frame 0",
        length.count));
}

std::vector<OutputFile*> Recorder::finish(const Warn& warn) {
  writing_.finish();
  if (request_.is_loop) write_loops(warn);
  std::vector<OutputFile*> finished;
  for (Output& output : outputs_) {
    if (output.stem.is_optional && output.is_silent()) skipped_.push_back(*output.name);
    else if (output.file) finished.push_back(output.file->finish());
  }
  return finished;
}

}  // namespace crosstown::tools
