#include "runtime/inbox.hpp"
#include "composer/signals.hpp"
#include "core/limits.hpp"

namespace crosstown::runtime {

namespace {

bool knows_signal(const scenario::Scenario& scenario, std::string_view name) {
  if (scenario.signals.find(name)) return true;
  const std::string_view script = scenario.script ? std::string_view(scenario.script->text) : "";
  return !name.empty() && script.find("on_signal") != std::string_view::npos &&
         script.find(name) != std::string_view::npos;
}

// What depends on the section that will be playing is left to the composer.
void try_setting(const scenario::Scenario& scenario, const events::Setting& setting) {
  const composer::ParameterValues values(scenario.parameters);
  composer::ScoreFiles files;
  composer::ScoreScope scope = scenario.scope(values, true);
  scope.files = &files;
  // The scenario's own rooms are not read again.
  scope.impulses = &(files.impulses = scenario.impulses);
  composer::Arrangement trial = static_cast<const composer::Arrangement&>(scenario);
  trial.take(composer::keys_of(setting, {}), scope);
  Mistakes mistakes;
  trial.check_mix(scope, mistakes);
  mistakes.throw_if_any();
}

void require_names(const scenario::Scenario& scenario, const events::Payload& what) {
  const auto require = [](std::string_view kind, const std::string& name,
                          const std::vector<std::string_view>& known) {
    if (known.empty()) fail("the scenario has no {} {}", kind, in_quotes(name));
    require_name(kind, name, known);
  };
  match(
      what,
      [&](const events::Parameter& change) {
        require("parameter", change.name, names_in(scenario.parameters.rows));
      },
      [&](const events::SectionCall& call) { require("section", call.name, names_in(scenario.sections)); },
      [&](const events::TransitionTrial& trial) {
        require("section", trial.to, names_in(scenario.sections));
      },
      [&](const events::Signal& signal) {
        if (!scenario.script) require("signal", signal.name, names_in(scenario.signals));
      });
}

/// Null unless the event only gives one parameter or key a value.
const std::string* name_of_value(const events::Event& event) {
  if (const auto* parameter = event.as<events::Parameter>()) return &parameter->name;
  const auto* setting = event.as<events::Setting>();
  return setting != nullptr && setting->value.kind == Node::Kind::value ? &setting->key : nullptr;
}

std::string packed(const std::deque<events::Event>& events) {
  events::Packer pack;
  for (const events::Event& event : events) pack(event);
  return std::move(pack.bytes);
}

}  // namespace

Inbox::Inbox(ScenarioCache& scenarios, const Options& options)
    : scenarios_(scenarios),
      options_(options),
      latest_(scenarios.share(scenarios.opening())),
      interpreter_(options.warn, events::longest_game) {}

bool Inbox::post(std::string_view line) {
  if (line.size() > limits::log_line_bytes) fail("an event is past the limit of 64 KiB");
  // A C string's terminator is harmless, but the parser would lose anything after it.
  if (line.find_first_not_of('\0', line.find('\0')) != std::string_view::npos)
    fail("an event holds a NUL byte");
  return post_parsed([&](events::Dialect& dialect) { return events::parse_event(line, dialect, false); });
}

bool Inbox::post(double stamp, std::string_view type, events::OwnFields fields) {
  if (!find_name(type, events::event_types()) && knows_signal(*latest(), type))
    fields.emplace_back("name", std::string(std::exchange(type, events::Signal::type)));
  return post_parsed(
      [&](events::Dialect& dialect) { return events::parse_event(type, stamp, fields, dialect); });
}

bool Inbox::post_parsed(const std::function<events::ParsedLine(events::Dialect&)>& parse) {
  const std::scoped_lock posting(posting_);
  events::ParsedLine parsed = parse(interpreter_.dialect);
  if (!parsed.what) fail("{}", unknown_name("event type", parsed.type, events::event_types()));
  if (!has_room(timed_)) return false;
  const events::Payload what = *parsed.what;
  const SharedScenario next = vet(what);
  std::vector<events::Event> events;
  try {
    interpreter_.admit(std::move(parsed), ++posted_, events);
  } catch (const Error&) {
    // The cache would otherwise hold the scenario for a call that never comes.
    if (const auto* call = what.as<events::ScenarioCall>()) scenarios_.take(call->name);
    throw;
  }
  latest_ = next;
  if (events.back().as<events::End>() != nullptr) close();
  const std::scoped_lock lock(mutex_);
  std::erase_if(events, events::is_of_a_live_engine);
  for (events::Event& event : events) enqueue(timed_, std::move(event));
  return true;
}

bool Inbox::post_prompt(events::Payload what, std::optional<events::Payload> preface) {
  const std::scoped_lock posting(posting_);
  require_names(*latest_, what);
  if (!has_room(prompt_)) return false;
  latest_ = vet(what);
  const std::scoped_lock lock(mutex_);
  if (preface) enqueue(prompt_, {{}, ++posted_, std::move(*preface)});
  enqueue(prompt_, {{}, ++posted_, std::move(what)});
  return true;
}

void Inbox::post_end() {
  const std::scoped_lock lock(posting_, mutex_);
  if (!is_closed_.exchange(true)) timed_.push_back({interpreter_.time(), ++posted_, events::End{}});
}

SharedScenario Inbox::latest() const {
  const std::scoped_lock posting(posting_);
  return latest_;
}

SharedScenario Inbox::vet(const events::Payload& what) {
  if (const auto* call = what.as<events::ScenarioCall>())
    return scenarios_.share(scenarios_.find_as_it_is_now(call->name));
  if (const auto* setting = what.as<events::Setting>()) try_setting(*latest_, *setting);
  return latest_;
}

bool Inbox::has_room(const std::deque<events::Event>& queue) {
  if (is_closed_) return false;
  const std::scoped_lock lock(mutex_);
  if (std::ssize(queue) < options_.capacity) return true;
  ++refused_;
  return false;
}

// While the music stands still, a game may go on setting a value at each frame. Once many wait for one
// instant, the newest takes the place of the last, unless something lies between that might tell them apart.
void Inbox::enqueue(std::deque<events::Event>& queue, events::Event event) const {
  constexpr std::ptrdiff_t furthest_back = 1024;
  const std::ptrdiff_t many = std::clamp(options_.capacity / 2, 1, 256);
  const std::string* const name = name_of_value(event);
  const bool is_a_flood =
      name != nullptr && std::ssize(queue) >= many && queue.end()[-many].time == event.time;
  for (std::ptrdiff_t back = 1; is_a_flood && back <= std::min(furthest_back, std::ssize(queue)); ++back) {
    const auto earlier = queue.end() - back;
    const std::string* const other = name_of_value(*earlier);
    if (other == nullptr || earlier->time != event.time) break;
    if (*other != *name || &earlier->what.kind() != &event.what.kind()) continue;
    queue.erase(earlier);
    break;
  }
  queue.push_back(std::move(event));
}

// The allowance keeps a flood of late events from holding the music up for ever.
void Inbox::begin_stretch(Micros from, Micros until) {
  const std::scoped_lock lock(mutex_);
  from_ = from;
  until_ = until;
  allowance_ = 2 * options_.capacity + 1;
}

// Of events that are due at once, the first to be posted is the first to be heard.
std::deque<events::Event>* Inbox::due_queue() {
  if (allowance_ == 0 || std::max(from_, resumes_at_) >= until_) return nullptr;
  const bool is_timed_due = !timed_.empty() && timed_.front().time < until_;
  if (prompt_.empty()) return is_timed_due ? &timed_ : nullptr;
  return is_timed_due && timed_.front().time <= std::max(from_, resumes_at_) &&
                 timed_.front().line < prompt_.front().line
             ? &timed_
             : &prompt_;
}

// What another engine did with its audio has no bearing on this one.
std::optional<events::Event> Inbox::next_fed() {
  std::optional<events::Event> event = replay_ ? replay_->next() : std::nullopt;
  if (event || feed_ == nullptr) return event;
  do {
    event = feed_->next();
  } while (event && events::is_of_a_live_engine(*event));
  return event;
}

std::optional<events::Event> Inbox::next() {
  std::optional<events::Event> event = take_next();
  if (event) logbook_.hear(*event);
  // A simulation cannot be saved, and may use the same ids as the game.
  if (event && feed_ == nullptr) hearing_.readmit(*event);
  if (event && on_heard_) on_heard_(*event);
  return event;
}

std::optional<events::Event> Inbox::take_next() {
  if (!fed_) fed_ = next_fed();
  const std::scoped_lock lock(mutex_);
  std::deque<events::Event>* const queue = due_queue();
  const bool is_fed = fed_ && fed_->time < until_ &&
                      (queue == nullptr || fed_->time <= std::max({from_, resumes_at_, queue->front().time}));
  if (!is_fed && queue == nullptr) return std::nullopt;
  std::optional<events::Event> event = is_fed ? std::exchange(fed_, {}) : std::move(queue->front());
  if (!is_fed) {
    from_ = std::max(from_, resumes_at_);
    late_ += queue == &timed_ && event->time < from_ ? 1 : 0;
    queue->pop_front();
    --allowance_;
  }
  from_ = event->time = std::max(event->time, from_);
  event->line = ++heard_;

  return event;
}

History Inbox::history() const {
  const std::scoped_lock lock(posting_, mutex_);
  return {"",
          packed(timed_),
          packed(prompt_),
          std::max(until_, resumes_at_),
          interpreter_.time(),
          interpreter_.dialect};
}

void Inbox::keep(State& state) {
  state("lines_heard rules", heard_, hearing_);
  if (state.loads()) state.field("rules", interpreter_);
}

// An edit that was waiting is not in the save, and a patch may have taken a scenario away.
bool Inbox::can_follow_again(const events::Event& event) {
  try {
    if (const auto* call = event.as<events::ScenarioCall>())
      latest_ = scenarios_.share(scenarios_.find(call->name));
    return true;
  } catch (const Error& fault) {
    options_.warn(
        fmt::format("the save could not keep a change of scenario that was waiting: {}", fault.what()));
    return false;
  }
}

void Inbox::restore(History told, const scenario::Scenario& latest) {
  latest_ = scenarios_.share(latest);
  const auto readmit = [this](const std::string& bytes, std::deque<events::Event>* queue) {
    events::Unpacker events(bytes);
    while (std::optional<events::Event> event = events.next()) {
      interpreter_.readmit(*event);
      if (!can_follow_again(*event)) continue;
      if (event->as<events::End>() != nullptr) close();
      event->line = ++posted_;
      if (queue != nullptr) queue->push_back(std::move(*event));
    }
  };
  readmit(told.heard, nullptr);
  readmit(told.prompt, &prompt_);
  readmit(told.timed, &timed_);
  interpreter_.dialect = std::move(told.dialect);
  interpreter_.resume_at(told.latest_stamp);
  restored_ = std::move(told.heard);
  replay_.emplace(restored_);
  resumes_at_ = told.composed;
}

}  // namespace crosstown::runtime
