// A long sample keeps only its start in memory. Voices mark each page that they play, and the cache reads
// those that come next, and frees those that have not been played for a while.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "dsp/segment.hpp"
#include "dsp/signal.hpp"

namespace crosstown::dsp {

class PageCache;

class Pages {
 public:
  static constexpr int page_frames = 8192;

  /// After the last page of a lap comes its first.
  struct Lap {
    std::int64_t first;
    std::int64_t last;
  };

  /// For `PageCache::add`.
  Pages(Signal signal, Frames head, std::optional<Lap> lap, std::shared_ptr<PageCache> cache);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  /// Within a block. A period that begins in the page can be read from it whole. Null if it has not been read
  /// in time. It is real-time safe unless the cache waits.
  const float* play(std::int64_t page, float speed);
  /// Says that a voice will soon be there, moving at that speed. It is real-time safe.
  void expect(std::int64_t page, float speed);
  /// The same for each voice of another version of the sound.
  void expect_as(const Pages& other);

  const Signal& signal() const { return signal_; }
  const std::shared_ptr<PageCache>& cache() const { return cache_; }
  std::int64_t head_bytes() const { return head_ * std::int64_t{sizeof(Page)}; }

 private:
  friend class PageCache;
  static constexpr int lead = 16;
  static constexpr Frames never{-(std::int64_t{1} << 60)};
  using Page = std::array<float, lead + page_frames + (max_speed + 1) * period_frames>;

  struct Slot {
    std::atomic<Page*> page = nullptr;
    std::atomic<Frames> played_at = never;
    std::atomic<float> speed = 0;
    /// When the cache last found that it would be played.
    Frames wanted_at = never;
  };

  Page* load(std::int64_t page);
  /// Empty past either end.
  std::optional<std::int64_t> next(std::int64_t page, bool is_backward) const;

  Signal signal_;
  std::optional<Lap> lap_;
  std::shared_ptr<PageCache> cache_;
  std::vector<Slot> slots_;
  std::int64_t head_;
  std::atomic<Frames> played_at_ = never;
  /// Past the head.
  std::atomic<int> loaded_ = 0;
  std::mutex loading_;
};

class PageCache : public std::enable_shared_from_this<PageCache> {
 public:
  explicit PageCache(SampleRate rate) : rate_(rate) {}

  // Any thread may make these calls.
  /// It reads the first `head` frames now, and keeps them.
  std::shared_ptr<Pages> add(Signal signal, Frames head, std::optional<Pages::Lap> lap);
  bool is_empty() const { return !has_any_; }
  /// How often a page has been missed, with those of one stall counted once.
  std::int64_t gaps() const { return gaps_; }
  /// Of the pages past the heads.
  std::int64_t bytes() const { return loaded_ * std::int64_t{sizeof(Pages::Page)}; }
  /// What has gone wrong with a file since the last call, if anything.
  std::string take_fault();

  // For the rendering thread, and real-time safe. Pages are played only between these two.
  /// If it `waits`, as it does at first, a voice reads what it lacks.
  void begin_block(bool waits);
  void end_block(Frames reached);

  // For one thread at a time, but never a real-time one.
  /// Reads up to `most` of the pages that the voices will reach within `lead`. False if that was all.
  bool read_ahead(Frames lead, std::size_t most);
  /// It costs little to call it often.
  void free_unused();

 private:
  friend class Pages;

  struct Need {
    double frames_away;
    Pages* pages;
    std::int64_t page;
  };

  std::vector<std::shared_ptr<Pages>> all();
  void find_needs(Pages& pages, Frames lead, std::vector<Need>& needs) const;
  /// Null after a fault.
  Pages::Page* load(Pages& pages, std::int64_t page);

  SampleRate rate_;
  std::atomic<bool> has_any_ = false;
  std::atomic<bool> waits_ = true;
  std::atomic<Frames> now_{};
  /// It is odd while a voice may be reading a page.
  std::atomic<std::uint64_t> block_edges_ = 0;
  std::atomic<bool> has_missed_ = false;
  bool was_missing_ = false;
  std::atomic<std::int64_t> gaps_ = 0;
  std::atomic<std::int64_t> loaded_ = 0;
  /// Voices that were at a page since then are still followed.
  std::atomic<Frames> followed_since_{};
  Frames freed_at_;
  /// Each with the edge at which it was taken away.
  std::vector<std::pair<std::unique_ptr<Pages::Page>, std::uint64_t>> retired_;

  std::mutex mutex_;
  std::vector<std::weak_ptr<Pages>> samples_;
  std::string fault_;
};

}  // namespace crosstown::dsp
