// A watch follows one play-through, and looks for one kind of fault.
#pragma once

#include "playtest/sounding.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::playtest {

using scenario::Fault;
using scenario::FaultName;

struct Finding {
  /// Two with the same name are taken to be one fault.
  FaultName name;
  /// A sentence, with no capital and no full stop.
  std::string cause;
  Micros start;
  /// When it had shown itself.
  Micros seen;
  std::int64_t bar = 1;
  bool needs_audio = false;
};

/// What all the watches of one play-through share.
struct Watched {
  const scenario::ExploreKeys& limits;
  runtime::Runtime& runtime;
  const Sounding& sounding;
  /// With its name, its cause and where it began.
  std::function<void(FaultName, std::string, Frames)> report;

  Frames now() const { return runtime.position(); }
  Frames frames(Micros time) const { return runtime.timeline().rate().frames(time); }
  const std::string& section() const { return runtime.performance().form().place().section; }
  /// For a fault that is known by the section that is playing, if there is any.
  FaultName in_section(Fault kind) const {
    return {kind, section().empty() ? std::vector<std::string>() : std::vector{section()}};
  }
  std::int64_t bar_at(Frames frame) const {
    return runtime.timeline().bar_at(runtime.timeline().tick_at(frame)).number;
  }
};

class Watch : public score::CueSink {
 public:
  void play(const score::Cue& /*cue*/) override {}
  /// After each short step of the music. `tracks` are the mix and the stems, or none without audio.
  virtual void look(std::span<const std::span<float>> tracks) = 0;
};

using Watches = std::vector<std::unique_ptr<Watch>>;

// Each argument must outlive what is made of it.
std::unique_ptr<Watch> watch_silence(const Watched& music);
std::unique_ptr<Watch> watch_flutter(const Watched& music);
std::unique_ptr<Watch> watch_clashes(const Watched& music);
std::unique_ptr<Watch> watch_clicks(const Watched& music, std::vector<std::string> track_names);
/// The limiter, the voices and the memory.
std::unique_ptr<Watch> watch_load(const Watched& music);

}  // namespace crosstown::playtest
