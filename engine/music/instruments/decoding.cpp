#include "instruments/decoding.hpp"

#include <list>
#include <mutex>

#include "core/limits.hpp"
#include "instruments/audio_reader.hpp"

namespace crosstown::instruments {

namespace {

/// A file that is open, with the last frames that were read from it. Pages overlap, and each side asks for
/// the same frames.
struct OpenFile {
  std::mutex mutex;
  std::optional<AudioReader> reader;
  Frames start;
  std::vector<double> interleaved;
};

/// A library has more files than may be open at once.
class OpenFiles {
 public:
  std::shared_ptr<OpenFile> find(const void* owner) const {
    constexpr std::size_t most_open = 64;
    const std::scoped_lock lock(*mutex_);
    const auto found = std::ranges::find_if(recent_, [&](const auto& one) { return one.first == owner; });
    if (found != recent_.end()) recent_.splice(recent_.begin(), recent_, found);
    else recent_.emplace_front(owner, std::make_shared<OpenFile>());
    if (recent_.size() > most_open) recent_.pop_back();
    return recent_.front().second;
  }

  void close(const void* owner) const {
    const std::scoped_lock lock(*mutex_);
    recent_.remove_if([&](const auto& one) { return one.first == owner; });
  }

 private:
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
  mutable std::list<std::pair<const void*, std::shared_ptr<OpenFile>>> recent_;
};

class StreamedFile {
 public:
  StreamedFile(const SoundFile& file, int channels)
      : assets_(file.assets),
        path_(file.path),
        channels_(channels),
        files_(assets_.share<OpenFiles>(checksum("open sound files"), [] { return OpenFiles(); })) {}
  StreamedFile(const StreamedFile&) = delete;
  StreamedFile& operator=(const StreamedFile&) = delete;
  ~StreamedFile() { files_->close(this); }

  void read(int channel, Frames from, std::span<float> samples) const {
    constexpr Frames kept_behind{2048};
    const std::shared_ptr<OpenFile> file = files_->find(this);
    const std::scoped_lock lock(file->mutex);
    if (!file->reader || from < file->start || from > file->reader->position()) reopen(*file, from);
    std::vector<double>& held = file->interleaved;
    const Frames dropped = std::max(Frames{}, from - kept_behind - file->start);
    held.erase(held.begin(), held.begin() + dropped.count * channels_);
    file->start += dropped;
    const Frames end = from + Frames{std::ssize(samples)};
    if (end > file->reader->position()) read_on(*file, end);
    const double* const first = &held[(from - file->start).count * channels_ + channel];
    for (std::size_t frame = 0; frame < samples.size(); ++frame)
      samples[frame] = static_cast<float>(first[frame * channels_]);
  }

 private:
  void reopen(OpenFile& file, Frames from) const {
    file.interleaved.clear();
    file.start = last_start;
    if (!file.reader) file.reader.emplace(assets_, path_);
    if (from != file.reader->position()) file.reader->seek(from);
    if (file.reader->channels() != channels_ || file.reader->position() != from) refuse_changed();
    file.start = from;
  }

  void read_on(OpenFile& file, Frames end) const {
    const Frames start = std::exchange(file.start, last_start);
    const std::vector<double> more = file.reader->read(end - file.reader->position());
    const auto is_too_loud = [](double value) { return std::abs(value) > loudest_sample; };
    if (file.reader->position() != end || std::ranges::any_of(more, is_too_loud)) refuse_changed();
    file.interleaved.insert(file.interleaved.end(), more.begin(), more.end());
    file.start = start;
  }

  [[noreturn]] void refuse_changed() const {
    fail("cannot play {}: it has changed since it was loaded", in_quotes(path_.string()));
  }

  /// It stands for the start while a read may fail, so that the next one begins afresh.
  static constexpr Frames last_start{limits::recording_frames + 1};

  Assets assets_;
  std::filesystem::path path_;
  int channels_;
  std::shared_ptr<const OpenFiles> files_;
};

void check_frames(const std::vector<double>& interleaved, Frames start, int channels) {
  const auto loud =
      std::ranges::find_if(interleaved, [](double value) { return std::abs(value) > loudest_sample; });
  if (loud != interleaved.end())
    fail("frame {} is over 100 dB past full scale", start.count + (loud - interleaved.begin()) / channels);
  if (start.count + std::ssize(interleaved) / channels > limits::recording_frames)
    fail("it is past the limit of {} frames", limits::recording_frames);
}

// The length in a header may be wrong or missing, so the frames are counted as they come. That also finds any
// damage now, and not as it plays.
Recording decode_all(AudioReader& reader, const SoundFile& file, std::optional<Frames> most_held) {
  constexpr Frames block{8192};
  const int channels = reader.channels();
  naming_file(file.path, [&] { reader.require_playable(); });
  std::vector<std::vector<float>> held(channels);
  Recording recording{.rate = reader.rate()};
  Frames length;
  for (auto frames = reader.read(block); !frames.empty(); frames = reader.read(block)) {
    naming_file(file.path, [&] { check_frames(frames, std::exchange(length, reader.position()), channels); });
    recording.is_streamed = most_held && length > *most_held;
    for (int channel = 0; channel < channels && !recording.is_streamed; ++channel) {
      for (std::size_t index = channel; index < frames.size(); index += channels)
        held[channel].push_back(static_cast<float>(frames[index]));
    }
  }
  const auto stream = recording.is_streamed ? std::make_shared<StreamedFile>(file, channels) : nullptr;
  for (int channel = 0; channel < channels; ++channel) {
    const auto read = [stream, channel](Frames from, std::span<float> samples) {
      stream->read(channel, from, samples);
    };
    recording.channels.push_back(stream ? dsp::Signal(length, read) : dsp::Signal(std::move(held[channel])));
  }
  return recording;
}

Recording decoded_from_bank(const SoundFile& file, Frames most_held) {
  const BankSample sample = *file.in_bank;
  const FileStamp stamp = file.assets.stamp_of(file.path);
  const std::string name = fmt::format("bank {} {} {} {}", file.path.string(), stamp.identity, stamp.size,
                                       stamp.written.time_since_epoch().count());
  const auto bank =
      file.assets.share<SharedSource>(checksum(name), [&] { return file.assets.source(file.path); });
  if (sample.first_byte + sample.bytes > (*bank)->size())
    naming_file(file.path, [] { fail("it is cut off within a sample"); });
  const auto bytes_at = [bank, first = sample.first_byte, path = file.path](std::int64_t from,
                                                                            std::size_t count) {
    std::string bytes(count, '\0');
    naming_file(path, [&] { (*bank)->read(first + from, bytes); });
    return bytes;
  };
  if (sample.is_compressed) {
    AudioReader reader(file.path.string(), bytes_at(0, sample.bytes));
    return decode_all(reader, file, std::nullopt);
  }
  const dsp::Signal signal({sample.bytes / 2}, [bytes_at](Frames from, std::span<float> samples) {
    const std::string bytes = bytes_at(2 * from.count, 2 * samples.size());
    for (std::size_t index = 0; index < samples.size(); ++index) {
      const int word =
          static_cast<std::uint8_t>(bytes[2 * index]) | static_cast<std::uint8_t>(bytes[2 * index + 1]) << 8;
      samples[index] = static_cast<std::int16_t>(word) * 0x1p-15F;
    }
  });
  return {.channels = {signal}, .rate = sample.rate, .is_streamed = signal.length() > most_held};
}

}  // namespace

Recording decoded(const SoundFile& file, Frames most_held, const Warn& warn) {
  if (file.in_bank) return decoded_from_bank(file, most_held);
  AudioReader reader(file.assets, file.path, warn);
  return decode_all(reader, file, reader.seeks_exactly() ? std::optional(most_held) : std::nullopt);
}

}  // namespace crosstown::instruments
