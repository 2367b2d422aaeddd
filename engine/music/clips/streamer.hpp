// Decodes clips a little before they are heard, and frees what has been. It hears of each voice as that is
// composed, and keeps the first moments of whatever the composer says may come next.
//
//   composing thread --voices--> reading thread --pages--> audio thread
//
// With no thread, `read_ahead` or `read_now` does the reading.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "clips/clip_track.hpp"
#include "core/jobs.hpp"
#include "dsp/pages.hpp"

namespace crosstown::clips {

class Streamer final : private Jobs {
 public:
  /// It also reads ahead for the voices of long samples, through their `cache`.
  Streamer(SampleRate rate, std::shared_ptr<dsp::PageCache> cache)
      : rate_(rate), samples_(std::move(cache)) {}
  ~Streamer() override;

  // For the composing thread.
  /// The stream lasts until it has been let go as often, and no voice that was scheduled here plays it.
  ClipStream& hold(const score::ClipAudio& audio);
  /// Whether it may yet open a file that they hold.
  bool reads_from(const Assets& assets);
  void schedule(int layer, Frames at, const ClipTrack::Change& change);
  void keep_ready(const score::ClipsAhead& ahead);
  /// After a voice has been made, which may be of a long sample.
  void follow_samples();

  /// From now on, a file that cannot be read is a warning and a gap, where it would be an Error.
  void forgive(Warn warn) { forgive_ = std::move(warn); }
  /// Starts a thread, once there is a clip or a long sample, which reads ahead until the streamer goes.
  /// That thread first calls any `on_start`.
  void read_in_background(std::function<void()> on_start = {});
  /// Reads all that is heard before `needed`, and a little of what may be after.
  void read_ahead(Frames needed);

  // For the rendering thread.
  void listen_from(ClipTrack::Outset outset);
  /// Reads all that is heard before `end`, and waits for it.
  void read_now(Frames end, JobRunner& runner);
  /// After a block that has waited for its clips and samples.
  void tend();
  /// Real-time safe. Pages are read only between these two, and the second says how far the audio has got.
  void begin_block(bool waits) {
    ++block_edges_;
    samples_->begin_block(waits);
  }
  void end_block(Frames reached, int gaps) {
    position_ = reached;
    gaps_ += gaps;
    ++block_edges_;
    samples_->end_block(reached);
  }

  // Any thread may ask these.
  std::int64_t gaps() const { return gaps_ + samples_->gaps(); }
  std::int64_t pages_decoded() const { return pages_decoded_; }
  /// Of the clips' pages, and of long samples' past their heads.
  std::int64_t bytes() const { return pages_held_ * std::int64_t{sizeof(Page)} + samples_->bytes(); }

 private:
  struct Need {
    ClipStream* stream;
    std::int64_t page;
    /// The last frame, for one that is only kept ready.
    Frames due;
  };

  struct Ready {
    ClipStream* stream;
    std::int64_t page;
    bool moves;
  };

  struct Retired {
    std::vector<std::unique_ptr<Page>> pages;
    std::uint64_t block_edges;
  };

  void start_thread();
  void run();
  // The rest are called under `reading_`.
  /// Lists what is missing before `end`, the soonest first, and frees what is wanted no more.
  void plan(Frames end);
  std::vector<Need> needs_until(Frames end);
  void free_all_but(const std::set<std::pair<ClipStream*, std::int64_t>>& wanted);
  void free_idle_streams();
  /// False if nothing is missing.
  bool read_next();
  /// Returns what has gone wrong, if anything.
  std::string load(const Need& need);
  void report(const Need& need, const std::string& fault);
  void run_job(int index) override;
  /// False if there is no more to read for now.
  bool read_samples(Frames lead, std::size_t most);
  /// Frees what it can, and tells of any fault.
  void tidy_samples();

  SampleRate rate_;
  std::shared_ptr<dsp::PageCache> samples_;
  std::set<std::string> faults_told_;
  Warn forgive_;
  std::function<void()> on_start_;

  /// Nothing slow is done under it, so that the composer never waits for the disk.
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::atomic<bool> is_plan_stale_ = false;
  /// By the file, and by the seam.
  std::map<std::tuple<const instruments::ClipFile*, Frames, Frames>, ClipStream> streams_;
  std::map<int, ClipTrack> tracks_;

  ClipTrack::Outset outset_;
  std::vector<Ready> ready_;
  /// It has a hold of each, for `ready_`.
  std::vector<ClipStream*> ready_streams_;
  std::atomic<bool> has_streams_ = false;
  bool reads_ahead_ = false;
  bool wants_thread_ = false;
  bool is_stopping_ = false;

  std::mutex reading_;
  /// The next to be read is the last.
  std::vector<Need> missing_;
  Frames planned_until_;
  /// Those that have pages, and those among them that will soon need more.
  std::set<ClipStream*> loaded_;
  std::set<ClipStream*> in_use_;
  std::vector<Retired> retired_;
  /// When to try again each stream that has failed.
  std::map<ClipStream*, Frames> failed_;
  /// For `read_now`: each stream's needs, and what has gone wrong with them.
  std::vector<std::pair<std::vector<Need>, std::string>> jobs_;

  /// It is odd while the audio thread may be reading a page.
  std::atomic<std::uint64_t> block_edges_ = 0;
  std::atomic<Frames> position_{};
  std::atomic<std::int64_t> gaps_ = 0;
  std::atomic<std::int64_t> pages_decoded_ = 0;
  std::atomic<std::int64_t> pages_held_ = 0;
  std::thread thread_;
};

}  // namespace crosstown::clips
