#include "play/growing_log.hpp"

namespace crosstown::tools {

namespace {

/// Spaces leave room for a longer time, and cover one that was there.
std::string padded_line(std::string_view line, std::size_t bytes) {
  return fmt::format("{}{:{}}\n", line.substr(0, line.size() - 1), "", bytes - line.size());
}

}  // namespace

void GrowingLog::add(const events::LogHeader& header, const runtime::Heard& heard) {
  constexpr std::size_t room_for_a_time = 20;
  constexpr std::size_t end_bytes = 64;
  StringSink text;
  events::LogWriter log(text, heard.completed(header));
  if (!file_.is_open()) end_at_ = header_bytes_ = text.text.size() + room_for_a_time;
  const std::string first_line = padded_line(std::exchange(text.text, {}), header_bytes_);
  for (const events::Event& event : heard.events) log.write(event);
  const std::string lines = std::exchange(text.text, {});
  log.write(heard.end);
  const std::string tail = lines + padded_line(text.text, end_bytes);
  if (file_.is_open()) {
    write_at(end_at_, tail);
    write_at(0, first_line);
  } else {
    first_.write(first_line + tail);
    first_.commit();
    file_.open(name(), std::ios::in | std::ios::out | std::ios::binary);
    if (!file_) first_.fail_to_write();
  }
  end_at_ += lines.size();
}

void GrowingLog::write_at(std::size_t place, std::string_view bytes) {
  file_.clear();
  file_.seekp(static_cast<std::streamoff>(place)).write(bytes.data(), std::ssize(bytes)).flush();
  if (!file_) first_.fail_to_write();
}

}  // namespace crosstown::tools
