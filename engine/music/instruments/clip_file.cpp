#include "instruments/clip_file.hpp"

#include "core/limits.hpp"
#include "instruments/audio_reader.hpp"

namespace crosstown::instruments {

ClipFile::ClipFile(Assets its_assets, std::filesystem::path its_path, const Warn& warn)
    : assets(std::move(its_assets)), path(std::move(its_path)) {
  AudioReader reader(assets, path, warn);
  stamp = assets.stamp_of(path);
  rate = reader.rate();
  length = reader.length();
  at_place({"cannot play " + in_quotes(path.string())}, [&] {
    reader.require_playable();
    if (length <= Frames{}) fail("it holds no audio");
    if (length > rate.frames(limits::audio_length)) fail("it is past the limit of 24 h");
    tags = read_sampler_data(*assets.open(path), length);
    if (tags.loop) fit_loop(*tags.loop, length);
  });
}

}  // namespace crosstown::instruments
