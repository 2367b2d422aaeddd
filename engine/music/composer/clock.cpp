#include "composer/clock.hpp"

#include <algorithm>
#include <vector>

namespace crosstown::composer {

constexpr auto landing_names = name_array("now", "beat", "pulse", "bar");

void Clock::at(BeatTicks tick, Task task, Phase phase) {
  tasks_.emplace(std::pair{std::max(tick, now_), phase}, Entry{std::move(task)});
}

void Clock::at_swung(BeatTicks tick, BeatTicks swung, Task task) {
  if (swung < now_) return;
  tasks_.emplace(std::pair{swung, Phase::notes},
                 Entry{.task = std::move(task), .swing = swung - tick, .is_of_plan = is_in_plan_});
}

void Clock::repeat(Rule rule, Task task, Phase phase) {
  const BeatTicks first = rule(now_);
  tasks_.emplace(std::pair{first, phase}, Entry{std::move(task), std::move(rule)});
}

void Clock::every(BeatTicks grid, Task task, Phase phase) {
  repeat([this, grid](BeatTicks from) { return timeline_.next_on(grid, from); }, std::move(task), phase);
}

void Clock::every_pulse(Task task, Phase phase) {
  repeat([this](BeatTicks from) { return timeline_.next_pulse(from); }, std::move(task), phase);
}

void Clock::every_bar(Task task, Phase phase) {
  repeat([this](BeatTicks from) { return timeline_.next_bar_line(from); }, std::move(task), phase);
}

void Clock::plan_every_bar(Task task, Phase phase) {
  const auto rule = [this](BeatTicks from) { return cut_at_ == from ? from : timeline_.next_bar_line(from); };
  tasks_.emplace(std::pair{rule(now_), phase},
                 Entry{.task = std::move(task), .rule = rule, .is_of_plan = true});
}

// A change of harmony that was waiting for the bar line waits for the new one.
void Clock::cut_bar(BeatTicks old_bar_line) {
  cut_at_ = now_;
  std::erase_if(tasks_, [](const auto& task) { return task.second.is_of_plan && !task.second.rule; });
  std::vector<Task> waiting;
  for (auto next = tasks_.begin(); next != tasks_.end();) {
    const auto entry = next++;
    if (entry->second.is_of_plan) entry->second.free_from = now_;
    if (entry->first == std::pair{old_bar_line, Phase::harmony} && !entry->second.rule)
      waiting.push_back(std::move(tasks_.extract(entry).mapped().task));
  }
  replan();
  for (Task& task : waiting) at(next_bar_line(), std::move(task), Phase::harmony);
}

// A task that stays where it is keeps its place among its equals.
void Clock::replan() {
  std::vector<decltype(tasks_)::node_type> moved;
  for (auto next = tasks_.begin(); next != tasks_.end();) {
    const auto entry = next++;
    if (!entry->second.rule) continue;
    const BeatTicks due = entry->second.rule(std::max(now_, entry->second.free_from));
    if (due != entry->first.first) moved.emplace_back(tasks_.extract(entry)).key().first = due;
  }
  for (auto& task : moved) tasks_.insert(std::move(task));
}

void Clock::run_before(Micros time) {
  BeatTicks end = timeline_.first_tick_from(time);
  while (!tasks_.empty() && tasks_.begin()->first.first < end) {
    auto due = tasks_.extract(tasks_.begin());
    now_ = due.key().first;
    swing_ = due.mapped().swing;
    is_in_plan_ = due.mapped().is_of_plan;
    due.mapped().task();
    swing_ = {};
    is_in_plan_ = false;
    if (std::exchange(is_stopping_, false)) return clear();
    if (due.key().second == Phase::tempo) end = timeline_.first_tick_from(time);
    if (!due.mapped().rule) continue;
    due.mapped().free_from = now_ + BeatTicks{1};
    due.key().first = due.mapped().rule(due.mapped().free_from);
    tasks_.insert(std::move(due));
  }
  now_ = std::max(now_, end);
}

BeatTicks Landing::next(const Clock& clock) const {
  if (kind == Kind::pulse) return clock.next_pulse();
  return kind == Kind::bar ? clock.next_bar_line() : clock.next_on(grid);
}

void read(const Field& field, Landing& landing) {
  if (field.node.text.find_first_of("0123456789") != std::string::npos) {
    landing.kind = Landing::Kind::grid;
    return read(field, landing.grid, Range{1.0 / 16, 64});
  }
  landing = {static_cast<Landing::Kind>(
      field.parse([](std::string_view name) { return require_name("grid", name, landing_names); }))};
}

void describe(Landing landing, Declaration& key) {
  key.choices.assign(landing_names.begin(), landing_names.end());
  key.value = landing.kind == Landing::Kind::grid
                  ? text_of(landing.grid)
                  : std::string(landing_names[static_cast<std::size_t>(landing.kind)]);
}

}  // namespace crosstown::composer
