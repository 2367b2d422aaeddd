#include "render/session.hpp"

#include <deque>
#include <iostream>

#include "city/events/events.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/platform/file_system.hpp"
#include "events/live_events.hpp"
#include "files/output_file.hpp"
#include "runtime/runtime.hpp"
#include "runtime/scenario_cache.hpp"

namespace crosstown::tools {

namespace {

std::istream& open_input(const Assets& assets, const std::string& name, std::unique_ptr<std::istream>& file) {
  if (name != standard_stream) return *(file = assets.open(name));
  inputs().record("/dev/stdin");
  return std::cin;
}

bool waits_for_clock(const scenario::Scenario& scenario) {
  const auto is_hooked = [&](const char* hook) {
    return scenario.script && scenario.script->text.find(hook) != std::string::npos;
  };
  const auto counts_hours = [](const composer::LayerSettings& layer) {
    return layer.row->is_built_in() && layer.traits().is_enabled;
  };
  return std::ranges::any_of(std::array{"on_hour", "on_day", "on_week"}, is_hooked) ||
         (scenario.has_city &&
          std::any_of(scenario.music.layers.begin(), scenario.music.layers.end(), counts_hours));
}

/// A recording may come with a copy of its scenario as that was at the time.
std::string scenario_for(const SessionRequest& request, const events::LogHeader& header) {
  const bool is_the_one =
      !header.opening.empty() && std::filesystem::path(request.scenario).stem() == header.scenario;
  return is_the_one ? (std::filesystem::path(*request.event_log).parent_path() / header.opening).string()
                    : request.scenario;
}

/// The time of the bar line after the first `bars`, found by composing them unheard. It takes from `events`
/// only as far as that.
Micros length_of_bars(const scenario::Scenario& scenario, events::EventSource& events, int bars) {
  constexpr Frames step{4096};
  conductor::TimeLimit limited(events, events::Duration{limits::audio_length}, ignore_warning);
  runtime::Runtime runtime(scenario, limited, {});
  const Timeline& timeline = runtime.timeline();
  const auto bar_line = [&] { return timeline.bar_numbered(bars + 1).start; };
  while (runtime.compose_block(step) && runtime.position() < timeline.frame_at(bar_line())) {
    if (bar_line() > timeline.first_tick_from(limits::audio_length))
      fail("{} bars at this tempo are past the limit of 24 h", bars);
  }
  // A time that was rounded up would let the next bar's first notes in.
  const Micros time = timeline.time_at(bar_line());
  return timeline.first_tick_from(time) > bar_line() ? time - Micros{1} : time;
}

/// Lets the start of a log be read twice, even from a pipe.
class Rewindable final : public events::EventSource {
 public:
  explicit Rewindable(std::unique_ptr<events::EventSource> source) : source_(std::move(source)) {}

  std::optional<events::Event> next() override {
    if (!is_rewound_) return kept_.emplace_back(source_->next());
    if (kept_.empty()) return source_->next();
    std::optional<events::Event> event = kept_.front();
    kept_.pop_front();
    return event;
  }
  /// Only once.
  void rewind() { is_rewound_ = true; }

 private:
  std::unique_ptr<events::EventSource> source_;
  std::deque<std::optional<events::Event>> kept_;
  bool is_rewound_ = false;
};

}  // namespace

std::shared_ptr<std::FILE> spool(const std::string& name) {
  std::unique_ptr<std::istream> file;
  std::istream& input = open_input(inputs(), name, file);
  std::FILE* const temporary = platform::open_temporary();
  if (temporary == nullptr) fail("cannot make a temporary file: {}", system_reason());
  std::shared_ptr<std::FILE> copy(temporary, std::fclose);
  for (std::istreambuf_iterator<char> next(input), end; next != end; ++next) std::fputc(*next, temporary);
  if (std::fflush(temporary) != 0 || std::ferror(temporary) != 0)
    fail("cannot keep a copy of the event log: {}", system_reason());
  return copy;
}

Session::Session(const SessionRequest& request, const Warn& warn, const Assets& assets)
    : warn_(warn), would_miss_clock_(request.gives_hints) {
  const std::string log_path =
      request.log_copy ? platform::path_of_temporary(request.log_copy.get()) : request.event_log.value_or("");
  if (request.event_log)
    open_log(open_input(assets, log_path, log_file_),
             *request.event_log == standard_stream ? "standard input" : *request.event_log,
             request.is_lenient);
  const events::LogHeader header = log_ != nullptr ? log_->header() : events::LogHeader{};
  std::vector<std::string> assignments = header.all_assignments();
  assignments.insert(assignments.end(), request.assignments.begin(), request.assignments.end());
  scenario_ = scenario::load(assets, scenario_for(request, header), assignments, warn, request.overrides);
  scenario_.is_lenient = header.is_lenient || request.is_lenient;
  if (header.is_live && !header.duration) scenario_.duration.reset();
  if (request.is_conducted) {
    source_ = conductor::stillness();
  } else if (std::error_code ignored; log_ == nullptr && scenario_.events) {
    own_log_.str(scenario_.events->text);
    open_log(own_log_, scenario_.events->name, request.is_lenient);
    std::istringstream again(scenario_.events->text);
    welcome_later_layers(again);
  } else if (std::filesystem::is_regular_file(log_path, ignored)) {
    welcome_later_layers(*assets.open(log_path));
    measure_live_log(*assets.open(log_path));
  }
  if (request.seed) scenario_.seed = *request.seed;
  if (request.duration) scenario_.duration = request.duration;
  if (request.is_open_ended && !scenario_.duration && log_ == nullptr && (source_ || !scenario_.has_city))
    scenario_.duration = events::Duration{limits::audio_length};
  if (scenario_.duration && scenario_.duration->bars)
    scenario_.duration = events::Duration{time_of(*scenario_.duration->bars)};
  if (!source_) source_ = conductor::own_conductor(scenario_, scenario_.duration.has_value());
  timed_.emplace(*source_, scenario_.duration, warn);
}

Micros Session::time_of(int bars) {
  if (!source_) return length_of_bars(scenario_, *conductor::own_conductor(scenario_, true), bars);
  auto log = std::make_unique<Rewindable>(std::move(source_));
  const Micros time = length_of_bars(scenario_, *log, bars);
  log->rewind();
  source_ = std::move(log);
  return time;
}

std::optional<Micros> Session::length() const {
  const auto& duration = scenario_.duration;
  return duration && !duration->weeks ? std::optional(duration->time) : std::nullopt;
}

void Session::open_log(std::istream& input, const std::string& name, bool is_lenient) {
  auto reader = std::make_unique<events::LogReader>(input, name, warn_, is_lenient);
  log_ = reader.get();
  source_ = std::move(reader);
}

// Stems and reports list their layers before the first note. Any fault is left for the real reading to tell.
void Session::welcome_later_layers(std::istream& log) {
  constexpr std::size_t most_looked_at = 4096;
  std::set<std::string> seen;
  events::LineReader lines(log, "");
  for (bool has_more = true; has_more && seen.size() < most_looked_at;) {
    try {
      const auto line = lines.next();
      has_more = line.has_value();
      if (!line || line->find(events::ScenarioCall::type) == std::string_view::npos) continue;
      events::Dialect dialect;
      const events::ParsedLine parsed = events::parse_event(*line, dialect, true);
      const auto* call = parsed.what ? parsed.what->as<events::ScenarioCall>() : nullptr;
      if (call != nullptr && seen.insert(call->name).second)
        scenario_.mix.welcome(
            runtime::load_later(scenario_.assets, call->name, scenario_, ignore_warning).mix);
    } catch (const Error&) {
      has_more = !lines.is_stuck();
    }
  }
}

// A log that was cut off by a crash may end in part of a line.
void Session::measure_live_log(std::istream& log) {
  if (!is_live()) return;
  const auto read = [](std::string_view line, const auto& take) {
    try {
      events::Dialect dialect;
      take(events::parse_event(line, dialect, true));
    } catch (const Error&) {
      return;  // The real reading tells of it.
    }
  };
  std::array<std::string, 2> last_lines;
  for (std::string line(limits::log_line_bytes + 2, '\0'); log.getline(line.data(), std::ssize(line));) {
    last_lines[0] = std::exchange(last_lines[1], line.c_str());
    if (last_lines[1].find(events::LiveStandstill::type) == std::string::npos) continue;
    read(last_lines[1], [this](const events::ParsedLine& parsed) {
      if (const auto* still = parsed.what ? parsed.what->as<events::LiveStandstill>() : nullptr)
        pauses_ = std::min(limits::audio_length, pauses_ + events::time_within_a_render(still->length));
    });
  }
  Micros end;
  for (const std::string& line : last_lines)
    read(line, [&](const events::ParsedLine& parsed) { end = events::time_within_a_render(parsed.stamp); });
  if (!scenario_.duration)
    scenario_.duration = events::Duration{std::min(end + Micros{1}, limits::audio_length)};
}

std::optional<events::Event> Session::next() {
  constexpr Micros long_enough_to_miss_it = one_second * 10;
  if (log_ != nullptr && log_->header().save_lines > 0 && !has_given_save_)
    fail(
        "this log goes on from a save, so it can only be rendered whole; an excerpt, a loop, a report or a "
        "golden needs a game from its start");
  std::optional<events::Event> event = timed_->next();
  if (!event || log_ == nullptr) return event;
  would_miss_clock_ &= event->as<events::Hour>() == nullptr;
  if (const auto* progress = event->as<events::LiveProgress>()) {
    if (late_blocks_ == 0) first_late_ = event->time;
    late_blocks_ += std::max(0, progress->late_blocks);
  }
  if (event->as<events::End>() == nullptr) return event;
  log_->report_repairs();
  if (late_blocks_ > 0)
    warn_(
        fmt::format("the game had late blocks, {} in all and the first by {}; notes that came late there are "
                    "in time here",
                    late_blocks_, clock_text(first_late_)));
  if (would_miss_clock_ && event->time >= long_enough_to_miss_it && waits_for_clock(scenario_))
    warn_(
        "the log has no clock, so the parts that wait for an hour, a day or a week never played; add "
        "\"hour\" events, or give the scenario \"city: false\"");
  return event;
}

}  // namespace crosstown::tools
