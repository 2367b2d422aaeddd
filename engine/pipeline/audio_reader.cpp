#include "pipeline/audio_reader.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/files.hpp"

namespace crosstown::pipeline {

AudioReader::AudioReader(const std::filesystem::path& path)
    : name_(in_quotes(path.string())), file_(nullptr, sf_close) {
  if (read_start_of(path, 1).empty()) fail("cannot read {}: the file is empty", name_);
  SF_INFO info{};
  file_.reset(sf_open(std::filesystem::absolute(path).c_str(), SFM_READ, &info));
  if (!file_) fail("cannot read {}: it is not audio, or is damaged", name_);
  channels_ = info.channels;
  rate_ = {info.samplerate};
  step_ = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16 ? 0x1p-15 : 0x1p-23;
}

std::vector<double> AudioReader::read(Frames most) {
  std::vector<double> samples(most.count * channels_);
  samples.resize(sf_readf_double(file_.get(), samples.data(), most.count) * channels_);
  if (sf_error(file_.get()) != 0) fail("cannot read {}: {}", name_, sf_strerror(file_.get()));
  if (!std::ranges::all_of(samples, [](double value) { return std::isfinite(value); }))
    fail("{} holds NaN or infinity", name_);
  return samples;
}

}  // namespace crosstown::pipeline
