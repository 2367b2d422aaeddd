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

void Clock::add_routine(Rule rule, Work work, Phase phase, bool is_of_plan) {
  const Routine& routine = routines_.emplace_back(*this, std::move(rule), std::move(work));
  tasks_.emplace(Slot{routine.rule(now_), phase},
                 Entry{.task = routine.action(), .rule = &routine.rule, .is_of_plan = is_of_plan});
}

void Clock::every(BeatTicks grid, Work work, Phase phase) {
  repeat([this, grid](BeatTicks from) { return timeline_.next_on(grid, from); }, std::move(work), phase);
}

void Clock::every_pulse(Work work, Phase phase) {
  repeat([this](BeatTicks from) { return timeline_.next_pulse(from); }, std::move(work), phase);
}

void Clock::every_bar(Work work, Phase phase) {
  repeat([this](BeatTicks from) { return timeline_.next_bar_line(from); }, std::move(work), phase);
}

void Clock::plan_every_bar(Work work, Phase phase) {
  const auto rule = [this](BeatTicks from) { return cut_at_ == from ? from : timeline_.next_bar_line(from); };
  add_routine(rule, std::move(work), phase, true);
}

// A change of harmony that was waiting for the bar line waits for the new one.
void Clock::cut_bar(BeatTicks old_bar_line) {
  cut_at_ = now_;
  std::erase_if(tasks_,
                [](const auto& task) { return task.second.is_of_plan && task.second.rule == nullptr; });
  std::vector<Task> waiting;
  for (auto next = tasks_.begin(); next != tasks_.end();) {
    const auto entry = next++;
    if (entry->second.is_of_plan) entry->second.free_from = now_;
    if (entry->first == std::pair{old_bar_line, Phase::harmony} && entry->second.rule == nullptr)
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
    if (entry->second.rule == nullptr) continue;
    const BeatTicks due = (*entry->second.rule)(std::max(now_, entry->second.free_from));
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
    due.mapped().task.run();
    swing_ = {};
    is_in_plan_ = false;
    if (std::exchange(is_stopping_, false)) return clear();
    if (due.key().second == Phase::tempo) end = timeline_.first_tick_from(time);
    if (due.mapped().rule == nullptr) continue;
    due.mapped().free_from = now_ + BeatTicks{1};
    due.key().first = (*due.mapped().rule)(due.mapped().free_from);
    tasks_.insert(std::move(due));
  }
  now_ = std::max(now_, end);
}

void Clock::keep(State& state) {
  state("opened_at now cut_at tasks", opened_at_, now_, cut_at_, [this](State& tasks) { keep_tasks(tasks); });
}

void Clock::keep_task(State& state, Slot& slot, Entry& entry) const {
  std::string name = state.loads() ? "" : entry.task.action->name;
  state("tick phase action free_from swing is_of_plan", slot.first, slot.second, name, entry.free_from,
        entry.swing, entry.is_of_plan);
  entry.task.action = find(name);
  if (entry.task.action != nullptr)
    state.field("values", [&](State& values) { entry.task.action->keep_values(values, entry.task.values); });
}

// A routine that the save does not know of begins from now.
void Clock::keep_tasks(State& state) {
  const std::size_t count = state.keep_size(tasks_.size());
  if (!state.loads()) {
    std::size_t index = 0;
    for (auto& task : tasks_) {
      State item = state.item(index++);
      Slot slot = task.first;
      keep_task(item, slot, task.second);
    }
    return;
  }
  auto routines = std::exchange(tasks_, {});
  std::erase_if(routines, [](const auto& task) { return task.second.rule == nullptr; });
  for (std::size_t index = 0; index < count; ++index) {
    State item = state.item(index);
    Slot slot;
    Entry entry;
    if (!state.attempt([&] { keep_task(item, slot, entry); }) || entry.task.action == nullptr) continue;
    const auto routine = std::ranges::find(routines, entry.task.action,
                                           [](const auto& task) { return task.second.task.action; });
    if (routine != routines.end()) entry.rule = routines.extract(routine).mapped().rule;
    tasks_.emplace(slot, std::move(entry));
  }
  for (const auto& [slot, entry] : routines) tasks_.emplace(Slot{(*entry.rule)(now_), slot.second}, entry);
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
