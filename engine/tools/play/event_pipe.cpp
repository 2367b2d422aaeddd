#include "play/event_pipe.hpp"

#include <condition_variable>
#include <deque>
#include <fstream>
#include <iostream>
#include <mutex>
#include <thread>

#include "events/line_reader.hpp"
#include "files/output_file.hpp"

namespace crosstown::tools {

struct EventPipe::Lines {
  struct Line {
    std::string text;
    Place place;
    /// The text is why the line could not be read.
    bool is_fault = false;
  };

  void read(const std::string& name) {
    std::ifstream file;
    if (name != standard_stream) file.open(name, std::ios::binary);
    events::LineReader reader(name == standard_stream ? std::cin : file,
                              name == standard_stream ? "standard input" : name);
    for (bool has_more = true; has_more;) {
      try {
        const auto line = reader.next();
        has_more = line.has_value();
        if (line) push({std::string(*line), reader.place()});
      } catch (const Error& fault) {
        has_more = !reader.is_stuck();
        push({fault.what(), {}, true});
      }
    }
    const std::scoped_lock lock(mutex);
    has_ended = true;
  }

  /// A game that runs ahead of the music is held up, as any pipe would hold it.
  void push(Line line) {
    constexpr std::size_t most_waiting = 1024;
    std::unique_lock lock(mutex);
    has_room.wait(lock, [this] { return waiting.size() < most_waiting; });
    waiting.push_back(std::move(line));
  }

  std::optional<Line> first() {
    const std::scoped_lock lock(mutex);
    return waiting.empty() ? std::nullopt : std::optional(waiting.front());
  }

  void pop() {
    const std::scoped_lock lock(mutex);
    waiting.pop_front();
    has_room.notify_one();
  }

  bool is_spent() {
    const std::scoped_lock lock(mutex);
    return has_ended && waiting.empty();
  }

  std::mutex mutex;
  std::condition_variable has_room;
  std::deque<Line> waiting;
  bool has_ended = false;
};

EventPipe::EventPipe(const std::string& name) : lines_(std::make_shared<Lines>()) {
  std::thread([lines = lines_, name] { lines->read(name); }).detach();
}

std::optional<events::LogHeader> EventPipe::header() {
  if (lines_->is_spent()) fail("the event log is empty");
  const auto line = lines_->first();
  if (!line) return std::nullopt;
  if (line->is_fault) throw Error(line->text);
  lines_->pop();
  return at_place(line->place, [&] { return events::parse_header(line->text, dialect_); });
}

void EventPipe::pour_into(runtime::Inbox& inbox, const Warn& warn) {
  constexpr int most_at_once = 4096;
  constexpr int most_warnings = 100;
  for (int count = 0; count < most_at_once; ++count) {
    const auto line = lines_->first();
    if (!line) break;
    try {
      if (line->is_fault) throw Error(line->text);
      if (!inbox.post(line->text) && !inbox.is_closed()) return;
    } catch (const Error& fault) {
      if (++warnings_ <= most_warnings) warn(line->place.before(fmt::format("skipped: {}", fault.what())));
    }
    lines_->pop();
  }
  if (lines_->is_spent()) inbox.post_end();
}

}  // namespace crosstown::tools
