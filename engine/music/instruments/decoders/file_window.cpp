#include "instruments/decoders/file_window.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace crosstown::instruments {

FileWindow::FileWindow(std::istream& file) : file_(&file) {
  file.clear();
  size_ = file.seekg(0, std::ios::end).tellg();
  if (size_ < 0) fail("audio must be a file, not a pipe");
}

FileWindow FileWindow::part(std::int64_t start, std::int64_t size) const {
  start = std::clamp<std::int64_t>(start, 0, size_);
  return {*file_, start_ + start, std::clamp<std::int64_t>(size, 0, size_ - start)};
}

std::string_view FileWindow::bytes_at(std::int64_t start, std::int64_t most) {
  constexpr std::int64_t least_read = 4096;
  if (start < 0 || start >= size_ || most <= 0) return {};
  most = std::min(most, size_ - start);
  if (start < buffer_start_ || start + most > buffer_start_ + std::ssize(buffer_)) {
    std::string bytes = std::exchange(buffer_, {});
    bytes.resize(std::min(std::max(most, least_read), size_ - start));
    file_->clear();
    if (file_->tellg() != start_ + start) file_->seekg(start_ + start);
    bytes.resize(file_->read(bytes.data(), std::ssize(bytes)).gcount());
    if (file_->bad()) fail("{}", system_reason());
    buffer_ = std::move(bytes);
    buffer_start_ = start;
  }
  return std::string_view(buffer_).substr(start - buffer_start_, most);
}

std::size_t FileCursor::read(void* bytes, std::size_t most) {
  try {
    const std::string_view found = window.bytes_at(position, static_cast<std::int64_t>(most));
    position += std::ssize(found);
    return found.copy(static_cast<char*>(bytes), most);
  } catch (const Error& error) {
    fault = error.what();
    return 0;
  }
}

void FileCursor::throw_any_fault() {
  if (!fault.empty()) fail("{}", std::exchange(fault, {}));
}

}  // namespace crosstown::instruments
