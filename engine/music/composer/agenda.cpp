#include "composer/agenda.hpp"

namespace crosstown::composer {

void Agenda::at(BeatTicks tick, Task task, Phase phase) {
  tasks_.emplace(std::pair{tick, phase}, Entry{std::move(task)});
}

void Agenda::every(BeatTicks period, Task task, Phase phase) {
  tasks_.emplace(std::pair{next_on(period), phase}, Entry{std::move(task), period});
}

void Agenda::every_bar(Task task, Phase phase) {
  tasks_.emplace(std::pair{next_bar_line(), phase}, Entry{std::move(task), {}, true});
}

void Agenda::run_before(BeatTicks tick) {
  while (!tasks_.empty() && tasks_.begin()->first.first < tick) {
    auto due = tasks_.extract(tasks_.begin());
    now_ = due.key().first;
    due.mapped().task();
    due.key().first = due.mapped().is_on_bars ? timeline_.bar_at(now_).end() : now_ + due.mapped().period;
    if (due.key().first > now_) tasks_.insert(std::move(due));
  }
  now_ = std::max(now_, tick);
}

}  // namespace crosstown::composer
