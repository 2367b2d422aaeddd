// The decoded pages of one clip. The streamer puts them in and takes them out, while the audio thread reads.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <vector>

#include "clips/clip_decoder.hpp"

namespace crosstown::clips {

inline constexpr Frames page_frames{4096};

struct Page {
  std::array<float, page_frames.count> left;
  std::array<float, page_frames.count> right;
};

class ClipStream {
 public:
  ClipStream(const score::ClipAudio& audio, SampleRate rate)
      : file_(audio.file),
        decoder_(audio, rate),
        table_(round_up(audio.length_at(rate), page_frames) / page_frames) {}

  std::int64_t pages() const { return std::ssize(table_); }
  /// Real-time safe. Null for one that has not been decoded.
  const Page* page(std::int64_t index) const { return table_[index]; }

  /// Real-time safe. Whoever took a hold of it from the streamer will not look at it again.
  void let_go() { --holds_; }

  // For the streamer.
  void hold() { ++holds_; }
  bool is_held() const { return holds_ > 0; }
  const instruments::ClipFile& file() const { return *file_; }

  void load(std::int64_t index) {
    auto page = std::make_unique<Page>();
    decoder_.decode(page_frames * index, page_frames, {page->left.data(), page->right.data()});
    table_[index] = (held_[index] = std::move(page)).get();
  }

  /// The audio thread may still be reading those that it hands over.
  void keep_only(const auto& is_wanted, std::vector<std::unique_ptr<Page>>& others) {
    for (auto next = held_.begin(); next != held_.end();) {
      const auto entry = next++;
      if (is_wanted(entry->first)) continue;
      table_[entry->first] = nullptr;
      others.push_back(std::move(held_.extract(entry).mapped()));
    }
  }

  void close() { decoder_.close(); }

 private:
  instruments::SharedClipFile file_;
  std::atomic<int> holds_ = 0;
  ClipDecoder decoder_;
  std::map<std::int64_t, std::unique_ptr<Page>> held_;
  std::vector<std::atomic<const Page*>> table_;
};

}  // namespace crosstown::clips
