#include "remote/edits.hpp"

#include "scenario/scenario.hpp"

namespace crosstown::remote {

namespace {

/// It counts what an edit would take if every file were new.
void require_edit_size(const Pack& version, std::int64_t most_bytes) {
  std::int64_t bytes = std::ssize(version.scenario) + std::int64_t{2} * number_bytes;
  for (const auto& file : version.files)
    bytes += std::ssize(file.first) + std::ssize(file.second) + std::int64_t{3} * number_bytes;
  if (bytes > most_bytes)
    fail(
        "the score's files take {} bytes, which is past the game's limit of {}; see most_bytes in its live "
        "update's options",
        bytes, most_bytes);
}

void refuse_the_disk(const std::filesystem::path& path) {
  fail("{} is not among the files of the edit", in_quotes(path.string()));
}

}  // namespace

Edit EditWriter::edit_for(const Pack& version) {
  require_edit_size(version, most_bytes_);
  Edit edit{version.scenario};
  const auto before = std::exchange(checksums_, {});
  for (const auto& [path, bytes] : version.files) {
    const std::uint64_t content = checksums_[path] = checksum(bytes);
    const bool is_unchanged = before.contains(path) && before.at(path) == content;
    edit.files.push_back({path, is_unchanged, is_unchanged ? std::string() : bytes});
  }
  return edit;
}

const Pack& EditReader::version_after(Edit edit) {
  Pack before = std::exchange(version_, {std::move(edit.scenario)});
  for (Edit::File& file : edit.files) {
    if (file.is_unchanged && !before.files.contains(file.path))
      fail("{} is said to be unchanged, but was never sent", in_quotes(file.path));
    version_.files[file.path] = std::move(file.is_unchanged ? before.files[file.path] : file.bytes);
  }
  require_edit_size(version_, most_bytes_);
  return version_;
}

void require_self_contained(const std::string& pack) {
  const Mounted sealed = mount_pack(Assets(refuse_the_disk), "edit", source_of(pack));
  scenario::load(sealed.assets, sealed.path.string());
}

}  // namespace crosstown::remote
