// Turns each version of a score into an edit that holds only the files that have changed, and back again.
// Each end begins anew with each connection.
#pragma once

#include "core/pack.hpp"
#include "remote/messages.hpp"

namespace crosstown::remote {

/// A version that the game would refuse for its size is an Error, and changes nothing.
class EditWriter {
 public:
  explicit EditWriter(std::int64_t most_bytes) : most_bytes_(most_bytes) {}

  Edit edit_for(const Pack& version);

 private:
  std::int64_t most_bytes_;
  std::map<std::string, std::uint64_t> checksums_;
};

class EditReader {
 public:
  explicit EditReader(std::int64_t most_bytes) : most_bytes_(most_bytes) {}

  /// After an Error, the two ends no longer agree, and the connection must be dropped.
  const Pack& version_after(Edit edit);

 private:
  std::int64_t most_bytes_;
  Pack version_;
};

/// Loads a pack with the disk out of reach. It is an Error if it names a file that it does not hold, and so
/// no Error can quote one of the game's.
void require_self_contained(const std::string& pack);

}  // namespace crosstown::remote
