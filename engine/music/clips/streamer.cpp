#include "clips/streamer.hpp"

#include <chrono>

namespace crosstown::clips {

namespace {

/// A disk may stall for this long, and no gap is heard.
constexpr Micros reading_lead = seconds(1.5);
/// Samples are many, and most are let go before their ends.
constexpr Micros sample_lead = seconds(0.5);

}  // namespace

Streamer::~Streamer() {
  std::unique_lock lock(mutex_);
  is_stopping_ = true;
  has_news_.notify_all();
  lock.unlock();
  if (thread_.joinable()) thread_.join();
}

ClipStream& Streamer::hold(const score::ClipAudio& audio) {
  const dsp::Loop seam = audio.seam.value_or(dsp::Loop{});
  const std::scoped_lock lock(mutex_);
  ClipStream& stream =
      streams_.try_emplace({audio.file.get(), seam.start, seam.end}, audio, rate_).first->second;
  stream.hold();
  has_streams_ = true;
  start_thread();
  return stream;
}

bool Streamer::reads_from(const Assets& assets) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(
      streams_, [&](const auto& entry) { return entry.second.file().assets.holds_files_with(assets); });
}

void Streamer::schedule(int layer, Frames at, const ClipTrack::Change& change) {
  const std::scoped_lock lock(mutex_);
  tracks_[layer].skip_to(position_);
  tracks_[layer].schedule(at, change);
  is_plan_stale_ = true;
  has_news_.notify_all();
}

void Streamer::keep_ready(const score::ClipsAhead& ahead) {
  constexpr std::size_t most_pages = (std::size_t{16} << 20) / sizeof(Page);
  std::vector<Ready> ready;
  std::vector<ClipStream*> streams;
  for (const score::ClipsAhead::Part& part : ahead.parts) {
    ClipStream& stream = *streams.emplace_back(&hold(part.audio));
    const std::int64_t end =
        std::min(stream.pages(), round_up(part.from + part.length, page_frames) / page_frames);
    for (std::int64_t page = part.from / page_frames; page < end && ready.size() < most_pages; ++page)
      ready.push_back({&stream, page, part.moves});
  }
  const std::scoped_lock lock(mutex_);
  ready_ = std::move(ready);
  for (ClipStream* stream : std::exchange(ready_streams_, std::move(streams))) stream->let_go();
  is_plan_stale_ = true;
  has_news_.notify_all();
}

void Streamer::listen_from(ClipTrack::Outset outset) {
  const std::scoped_lock lock(mutex_);
  outset_ = outset;
  is_plan_stale_ = true;
}

void Streamer::read_in_background(std::function<void()> on_start) {
  const std::scoped_lock lock(mutex_);
  on_start_ = std::move(on_start);
  wants_thread_ = reads_ahead_ = true;
  start_thread();
}

void Streamer::start_thread() {
  if (wants_thread_ && (!streams_.empty() || !samples_->is_empty()) && !thread_.joinable())
    thread_ = std::thread([this] { run(); });
}

// The audio thread may not wake another, so this one looks for itself how far that has got.
void Streamer::run() {
  constexpr std::chrono::milliseconds nap{20};
  if (on_start_) on_start_();
  for (bool is_busy = true;;) {
    std::unique_lock lock(mutex_);
    if (!is_busy) has_news_.wait_for(lock, nap, [this] { return is_plan_stale_ || is_stopping_; });
    if (is_stopping_) return;
    lock.unlock();
    const std::scoped_lock reading(reading_);
    const Frames end = position_.load() + rate_.frames(reading_lead);
    if (is_plan_stale_ || end >= planned_until_ + page_frames) plan(end);
    is_busy = read_next();
    is_busy |= read_samples(rate_.frames(sample_lead), 16);
  }
}

void Streamer::read_ahead(Frames needed) {
  constexpr int spare_pages = 8;
  std::unique_lock lock(mutex_);
  if (streams_.empty() && samples_->is_empty()) return;
  reads_ahead_ = true;
  lock.unlock();
  const std::scoped_lock reading(reading_);
  plan(std::max(needed, position_.load() + rate_.frames(reading_lead)));
  while (!missing_.empty() && missing_.back().due < needed) read_next();
  for (int page = 0; page < spare_pages; ++page) read_next();
  read_samples(needed - position_.load() + rate_.frames(sample_lead),
               std::numeric_limits<std::size_t>::max());
}

void Streamer::follow_samples() {
  if (samples_->is_empty()) return;
  const std::scoped_lock lock(mutex_);
  start_thread();
}

bool Streamer::read_samples(Frames lead, std::size_t most) {
  if (samples_->is_empty()) return false;
  const bool has_more = samples_->read_ahead(lead, most);
  tidy_samples();
  return has_more;
}

// Once the last clip has ended, nothing else would plan again and so free its pages.
void Streamer::tend() {
  if (samples_->is_empty() && !has_streams_) return;
  const std::scoped_lock reading(reading_);
  if (has_streams_ && position_.load() > planned_until_) plan(position_.load() + page_frames);
  if (!samples_->is_empty()) tidy_samples();
}

void Streamer::tidy_samples() {
  samples_->free_unused();
  const std::string fault = samples_->take_fault();
  if (fault.empty()) return;
  if (!forgive_) fail("{}", fault);
  if (faults_told_.insert(fault).second) forgive_(fault + "; its notes are cut short until it can be read");
}

void Streamer::read_now(Frames end, JobRunner& runner) {
  const std::scoped_lock reading(reading_);
  if (is_plan_stale_ || end > planned_until_) plan(end + page_frames);
  jobs_.clear();
  for (; !missing_.empty() && missing_.back().due < end; missing_.pop_back()) {
    const Need& need = missing_.back();
    auto job = std::ranges::find(jobs_, need.stream, [](const auto& one) { return one.first[0].stream; });
    if (job == jobs_.end()) job = jobs_.emplace(job);
    job->first.push_back(need);
  }
  if (!jobs_.empty()) runner.run(*this, static_cast<int>(jobs_.size()));
  for (const auto& [needs, fault] : jobs_) report(needs.front(), fault);
}

void Streamer::run_job(int index) {
  auto& [needs, fault] = jobs_[index];
  for (auto need = needs.begin(); need != needs.end() && fault.empty(); ++need) fault = load(*need);
}

std::vector<Streamer::Need> Streamer::needs_until(Frames end) {
  std::vector<Need> needs;
  const auto note = [&](const ClipTrack::Playing& playing, const ClipTrack::Stretch& stretch) {
    const Frames origin = stretch.start - stretch.from;
    for (std::int64_t page = stretch.from / page_frames; origin + page_frames * page < stretch.end; ++page)
      needs.push_back({playing.voice.stream, page, std::max(stretch.start, origin + page_frames * page)});
  };
  const std::scoped_lock lock(mutex_);
  const Frames now = position_;
  is_plan_stale_ = false;
  for (auto& entry : tracks_) {
    entry.second.skip_to(now);
    ClipTrack(entry.second).advance(now, end, outset_, note);
  }

  std::ranges::stable_sort(needs, {}, &Need::due);
  in_use_.clear();
  for (const Need& need : needs) in_use_.insert(need.stream);
  for (const Ready& part : reads_ahead_ ? std::span(ready_) : std::span<Ready>()) {
    needs.push_back({part.stream, part.page, last_frame});
    if (part.moves) in_use_.insert(part.stream);
  }
  return needs;
}

void Streamer::plan(Frames end) {
  // A plan never shrinks, or a reader that waits would free what the thread has read ahead.
  planned_until_ = std::max(planned_until_, end);
  std::set<std::pair<ClipStream*, std::int64_t>> wanted;
  missing_.clear();
  for (const Need& need : needs_until(planned_until_)) {
    const bool is_resting = failed_.contains(need.stream) && position_.load() < failed_[need.stream];
    if (wanted.emplace(need.stream, need.page).second && need.stream->page(need.page) == nullptr &&
        !is_resting)
      missing_.push_back(need);
  }
  std::ranges::reverse(missing_);
  free_all_but(wanted);
  free_idle_streams();
}

void Streamer::free_idle_streams() {
  decltype(streams_) leaving;
  const std::scoped_lock lock(mutex_);
  for (auto next = streams_.begin(); next != streams_.end();) {
    const auto entry = next++;
    ClipStream& stream = entry->second;
    const auto plays_it = [&](const auto& track) { return track.second.has_voice_of(stream); };
    if (stream.is_held() || loaded_.contains(&stream) || std::ranges::any_of(tracks_, plays_it)) continue;
    failed_.erase(&stream);
    leaving.insert(streams_.extract(entry));
  }
  has_streams_ = !streams_.empty();
}

// A page is freed only when any block that may have seen it is over.
void Streamer::free_all_but(const std::set<std::pair<ClipStream*, std::int64_t>>& wanted) {
  Retired leaving;
  for (ClipStream* const stream : std::exchange(loaded_, {})) {
    stream->keep_only([&](std::int64_t page) { return wanted.contains({stream, page}); }, leaving.pages);
    if (!in_use_.contains(stream)) stream->close();
  }
  for (const auto& page : wanted) loaded_.insert(page.first);
  pages_held_ -= std::ssize(leaving.pages);
  const std::uint64_t edges = leaving.block_edges = block_edges_;
  retired_.push_back(std::move(leaving));
  std::erase_if(retired_, [&](const Retired& one) {
    return one.block_edges % 2 == 0 || one.block_edges != edges || one.pages.empty();
  });
}

bool Streamer::read_next() {
  if (missing_.empty()) return false;
  const Need need = missing_.back();
  missing_.pop_back();
  report(need, load(need));
  const bool has_more = !missing_.empty() && missing_.back().stream == need.stream;
  if (!has_more && !in_use_.contains(need.stream)) need.stream->close();
  return true;
}

std::string Streamer::load(const Need& need) {
  try {
    need.stream->load(need.page);
    ++pages_decoded_;
    ++pages_held_;
    return "";
  } catch (const std::exception& fault) {
    return fault.what();
  }
}

void Streamer::report(const Need& need, const std::string& fault) {
  if (fault.empty()) return;
  if (!forgive_) fail("{}", fault);
  if (failed_.insert_or_assign(need.stream, position_.load() + rate_.frames(seconds(0.5))).second &&
      faults_told_.insert(fault).second)
    forgive_(fault + "; the clip is silent until it can be read");
  std::erase_if(missing_, [&](const Need& other) { return other.stream == need.stream; });
}

}  // namespace crosstown::clips
