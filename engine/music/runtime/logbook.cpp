#include "runtime/logbook.hpp"

#include "synth/synth.hpp"

namespace crosstown::runtime {

events::LogHeader of_a_live_game(events::LogHeader header) {
  header.is_lenient = header.is_live = true;
  return header;
}

void Logbook::hear(const events::Event& event) {
  if (!is_taken_ && !keeps_all_) return;
  const std::scoped_lock lock(mutex_);
  unplayed_.push_back(event);
}

void Logbook::compose_to(Micros time) {
  if (!is_taken_ && !keeps_all_) return;
  const std::scoped_lock lock(mutex_);
  composed_ = time;
  catch_up(seconds(0.1), late_blocks_ > 0);
}

void Logbook::play_to(Frames end, Frames standstill, bool is_late) {
  if (!is_taken_ && !keeps_all_) return;
  if (standstill > Frames{} && std::exchange(standing_at_, end) != end)
    standstills_.try_enqueue({end, stood_still_});
  stood_still_ = stood_still_.load() + standstill;
  if (is_late) ++late_blocks_;
  played_ = end;
}

void Logbook::await_sound(const events::LiveSound& sound, std::shared_ptr<const std::atomic<Frames>> start) {
  if (!is_taken_ && !keeps_all_) return;
  const std::scoped_lock lock(mutex_);
  catch_up(seconds(0.1), false);
  sounds_.push_back({sound, std::move(start)});
}

// A render reads events only as far as its audio needs them. So what the audio thread has done goes in at the
// time of the last line, which is never too late for that.
void Logbook::catch_up(Micros step, bool tells_progress) {
  const Frames played = played_;
  const auto has_sound = [this] { return !sounds_.empty() && sounds_.front().start->load() != last_frame; };
  write_standstills(played, has_sound() ? Micros{} : step);
  for (; has_sound(); sounds_.pop_front()) {
    sounds_.front().line.at = seconds_in(*sounds_.front().start);
    write({time_, 0, sounds_.front().line});
  }
  const Micros reached =
      std::min(composed_, rate_.time(synth::Synth::horizon(played) + Frames{1})) - Micros{1};
  for (; !unplayed_.empty() && unplayed_.front().time <= reached; unplayed_.pop_front())
    write(unplayed_.front());
  const bool has_news = late_blocks_ > 0 ? reached >= told_ + step : reached > time_ + step;
  if (!tells_progress || !has_news) return;
  told_ = std::max(time_, reached);
  write({told_, 0, events::LiveProgress{late_blocks_.exchange(0)}});
}

void Logbook::write_standstills(Frames played, Micros step) {
  const Frames total = stood_still_;
  for (const Standstill* next = standstills_.peek(); next != nullptr && next->earlier < total;
       next = standstills_.peek()) {
    write_standstill_until(next->earlier);
    written_at_ = next->at;
    standstills_.pop();
  }
  if (played > written_at_ || total - written_still_ >= rate_.frames(step)) write_standstill_until(total);
}

void Logbook::write_standstill_until(Frames total) {
  const Frames length = total - std::exchange(written_still_, total);
  if (length > Frames{})
    write({time_, 0, events::LiveStandstill{seconds_in(written_at_), seconds_in(length)}});
}

void Logbook::write(const events::Event& event) {
  if (has_ended_) return;
  has_ended_ = event.as<events::End>() != nullptr;
  time_ = event.time;
  if (is_taken_) untaken_.push_back(event);
  if (keeps_all_) all_(event);
}

std::vector<events::Event> Logbook::take(Micros step) {
  const std::scoped_lock lock(mutex_);
  catch_up(step, true);
  return std::exchange(untaken_, {});
}

std::vector<events::Event> Logbook::whole() {
  std::unique_lock lock(mutex_);
  catch_up({}, late_blocks_ > 0);
  const std::string bytes = all_.bytes;
  const std::deque<events::Event> unplayed = unplayed_;
  const Micros composed = composed_;
  lock.unlock();
  std::vector<events::Event> all;
  for (events::Unpacker packed(bytes); auto event = packed.next();) all.push_back(std::move(*event));
  all.insert(all.end(), unplayed.begin(), unplayed.end());
  if (all.empty() || all.back().as<events::End>() == nullptr)
    all.push_back({std::max(composed, all.empty() ? Micros{} : all.back().time), 0, events::End{}});
  return all;
}

}  // namespace crosstown::runtime
