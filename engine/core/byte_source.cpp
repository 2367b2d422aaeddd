#include "core/byte_source.hpp"

#include <algorithm>
#include <mutex>

#include "core/assets.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace crosstown {

namespace {

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}

  std::int64_t size() const override { return std::ssize(bytes_); }
  void read(std::int64_t from, std::span<char> bytes) const override {
    bytes_.copy(bytes.data(), bytes.size(), from);
  }
  std::uint64_t version() const override { return checksum(bytes_); }

 private:
  std::string bytes_;
};

class StreamSource final : public ByteSource {
 public:
  explicit StreamSource(std::unique_ptr<std::istream> file)
      : file_(std::move(file)), size_(file_->seekg(0, std::ios::end).tellg()) {
    if (size_ < 0) fail("it must be a file, not a pipe");
  }

  std::int64_t size() const override { return size_; }
  void read(std::int64_t from, std::span<char> bytes) const override {
    const std::scoped_lock lock(mutex_);
    file_->clear();
    if (!file_->seekg(from).read(bytes.data(), std::ssize(bytes)))
      fail("{}", file_->bad() ? system_reason() : "the file has been cut short");
  }

 private:
  mutable std::mutex mutex_;
  std::unique_ptr<std::istream> file_;
  std::int64_t size_;
};

class PartSource final : public ByteSource {
 public:
  PartSource(SharedSource whole, std::int64_t from, std::int64_t size)
      : whole_(std::move(whole)), from_(from), size_(size) {}

  std::int64_t size() const override { return size_; }
  void read(std::int64_t from, std::span<char> bytes) const override { whole_->read(from_ + from, bytes); }

 private:
  SharedSource whole_;
  std::int64_t from_;
  std::int64_t size_;
};

class SourceStream final : private std::streambuf, public std::istream {
 public:
  explicit SourceStream(SharedSource source) : std::istream(this), source_(std::move(source)) {
    exceptions(badbit);
  }

 private:
  std::int64_t place() const { return start_ + (gptr() - eback()); }

  std::streampos seekoff(std::streamoff offset, seekdir from, openmode which) override {
    return seekpos(offset + (from == beg ? 0 : (from == cur ? place() : source_->size())), which);
  }

  std::streampos seekpos(std::streampos wanted, openmode /*which*/) override {
    if (wanted < 0 || wanted > source_->size()) return -1;
    const bool is_held = wanted >= block_start_ && wanted < block_start_ + std::ssize(block_);
    start_ = is_held ? block_start_ : std::int64_t{wanted};
    if (is_held) setg(block_.data(), &block_[std::int64_t{wanted} - start_], block_.data() + block_.size());
    else setg(nullptr, nullptr, nullptr);
    return wanted;
  }

  std::streambuf::int_type underflow() override {
    using Traits = std::streambuf::traits_type;
    const std::int64_t wanted = place();
    if (wanted >= source_->size()) return Traits::eof();
    const std::int64_t first = wanted - wanted % ByteSource::block_bytes;
    block_ = source_->bytes_at(first, ByteSource::block_bytes);
    block_start_ = first;
    seekpos(wanted, in);
    return Traits::to_int_type(*gptr());
  }

  SharedSource source_;
  std::string block_;
  std::int64_t block_start_ = 0;
  /// Where the area that is being read lies in the source.
  std::int64_t start_ = 0;
};

}  // namespace

std::uint64_t ByteSource::version() const {
  return checksum(bytes_at(0, size() <= std::int64_t{limits::yaml_bytes} ? size() : block_bytes));
}

std::string ByteSource::bytes_at(std::int64_t from, std::int64_t most) const {
  std::string bytes(std::max<std::int64_t>(0, std::min(most, size() - from)), '\0');
  if (!bytes.empty()) read(from, bytes);
  return bytes;
}

SharedSource source_of(std::string bytes) { return std::make_shared<MemorySource>(std::move(bytes)); }

SharedSource source_of(std::unique_ptr<std::istream> file) {
  return std::make_shared<StreamSource>(std::move(file));
}

SharedSource part_of(SharedSource whole, std::int64_t from, std::int64_t size) {
  return std::make_shared<PartSource>(std::move(whole), from, size);
}

std::unique_ptr<std::istream> stream_of(SharedSource source) {
  return std::make_unique<SourceStream>(std::move(source));
}

}  // namespace crosstown
