#include "dsp/pages.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crosstown::dsp {

Pages::Pages(Signal signal, Frames head, std::optional<Lap> lap, std::shared_ptr<PageCache> cache)
    : signal_(std::move(signal)),
      lap_(lap),
      cache_(std::move(cache)),
      slots_(signal_.length().count / page_frames + 1),
      head_(std::min<std::int64_t>(std::ssize(slots_), head.count / page_frames + 1)) {}

Pages::~Pages() {
  for (const Slot& slot : slots_) std::default_delete<Page>()(slot.page);
  cache_->loaded_ -= loaded_;
}

Pages::Page* Pages::load(std::int64_t page) {
  const std::scoped_lock lock(loading_);
  if (Page* const known = slots_[page].page) return known;
  auto fresh = std::make_unique<Page>();
  signal_.read({page * page_frames - lead}, *fresh);
  if (page >= head_) {
    ++loaded_;
    ++cache_->loaded_;
  }
  return slots_[page].page = fresh.release();
}

void Pages::expect(std::int64_t page, float speed) {
  const Frames now = cache_->now_.load(std::memory_order_relaxed);
  Slot& slot = slots_[std::clamp<std::int64_t>(page, 0, std::ssize(slots_) - 1)];
  // Of the voices that are on a page at once, the quickest counts.
  if (slot.played_at.load(std::memory_order_relaxed) != now ||
      std::abs(speed) > std::abs(slot.speed.load(std::memory_order_relaxed)))
    slot.speed.store(speed, std::memory_order_relaxed);
  slot.played_at.store(now, std::memory_order_relaxed);
  played_at_.store(now, std::memory_order_relaxed);
}

void Pages::expect_as(const Pages& other) {
  for (std::int64_t page = 0; page < std::ssize(other.slots_); ++page) {
    const Slot& slot = other.slots_[page];
    if (slot.played_at.load() >= cache_->followed_since_.load()) expect(page, 2 * slot.speed);
  }
}

const float* Pages::play(std::int64_t page, float speed) {
  expect(page, speed);
  const Page* found = slots_[page].page;
  if (found == nullptr && cache_->waits_) found = cache_->load(*this, page);
  if (found == nullptr) cache_->has_missed_ = true;
  return found != nullptr ? &(*found)[lead] : nullptr;
}

std::optional<std::int64_t> Pages::next(std::int64_t page, bool is_backward) const {
  if (lap_ && page == (is_backward ? lap_->first : lap_->last)) return is_backward ? lap_->last : lap_->first;
  page += is_backward ? -1 : 1;
  return page >= 0 && page < std::ssize(slots_) ? std::optional(page) : std::nullopt;
}

std::shared_ptr<Pages> PageCache::add(Signal signal, Frames head, std::optional<Pages::Lap> lap) {
  auto pages = std::make_shared<Pages>(std::move(signal), head, lap, shared_from_this());
  for (std::int64_t page = 0; page < pages->head_; ++page) pages->load(page);
  const std::scoped_lock lock(mutex_);
  samples_.push_back(pages);
  has_any_ = true;
  return pages;
}

std::vector<std::shared_ptr<Pages>> PageCache::all() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Pages>> living;
  std::erase_if(samples_, [](const std::weak_ptr<Pages>& sample) { return sample.expired(); });
  for (const std::weak_ptr<Pages>& sample : samples_) {
    if (std::shared_ptr<Pages> pages = sample.lock()) living.push_back(std::move(pages));
  }
  return living;
}

std::string PageCache::take_fault() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(fault_, {});
}

Pages::Page* PageCache::load(Pages& pages, std::int64_t page) {
  try {
    return pages.load(page);
  } catch (const std::exception& fault) {
    const std::scoped_lock lock(mutex_);
    fault_ = fault.what();
    return nullptr;
  }
}

void PageCache::begin_block(bool waits) {
  waits_ = waits;
  ++block_edges_;
}

void PageCache::end_block(Frames reached) {
  const bool is_missing = has_missed_.exchange(false);
  if (!std::exchange(was_missing_, is_missing) && is_missing) ++gaps_;
  now_ = reached;
  ++block_edges_;
}

void PageCache::find_needs(Pages& pages, Frames lead, std::vector<Need>& needs) const {
  const Frames since = followed_since_;
  for (std::int64_t start = 0; pages.played_at_.load() >= since && start < std::ssize(pages.slots_);
       ++start) {
    if (pages.slots_[start].played_at.load() < since) continue;
    const float speed = pages.slots_[start].speed;
    const double frames_a_page = Pages::page_frames / std::max(0.01, std::abs(double{speed}));
    // The voice may be at the very end of its page.
    double away = -frames_a_page;
    for (std::optional page = start; page && away < static_cast<double>(lead.count);
         page = pages.next(*page, speed < 0), away += frames_a_page) {
      pages.slots_[*page].wanted_at = now_;
      if (pages.slots_[*page].page == nullptr) needs.push_back({away, &pages, *page});
    }
  }
}

bool PageCache::read_ahead(Frames lead, std::size_t most) {
  const Frames now = now_;
  const std::vector<std::shared_ptr<Pages>> samples = all();
  std::vector<Need> needs;
  for (const auto& pages : samples) find_needs(*pages, lead, needs);
  followed_since_ = now - rate_.frames(seconds(0.25));
  std::ranges::stable_sort(needs, {}, &Need::frames_away);
  std::size_t done = 0;
  for (auto need = needs.begin(); need != needs.end() && done < most; ++need) {
    if (need->pages->slots_[need->page].page == nullptr && load(*need->pages, need->page) != nullptr) ++done;
  }
  return done == most;
}

// A page is freed only when any block that may have seen it is over.
void PageCache::free_unused() {
  constexpr std::int64_t bytes_to_spare = 12 << 20;
  const Frames now = now_;
  if (now < freed_at_ + rate_.frames(one_second)) return;
  freed_at_ = now;
  std::erase_if(retired_, [&](const auto& page) { return page.second != block_edges_; });
  if (bytes() < bytes_to_spare) return;
  const Frames stale = now - rate_.frames(seconds(10));
  for (const auto& pages : all()) {
    for (std::int64_t page = pages->head_; pages->loaded_ > 0 && page < std::ssize(pages->slots_); ++page) {
      Pages::Slot& slot = pages->slots_[page];
      if (slot.page == nullptr || std::max(slot.played_at.load(), slot.wanted_at) >= stale) continue;
      std::unique_ptr<Pages::Page> unused(slot.page.exchange(nullptr));
      --pages->loaded_;
      --loaded_;
      if (const std::uint64_t edges = block_edges_; edges % 2 == 1)
        retired_.emplace_back(std::move(unused), edges);
    }
  }
}

}  // namespace crosstown::dsp
