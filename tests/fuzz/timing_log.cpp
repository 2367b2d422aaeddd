#include <sstream>

#include "analysis/comparison.hpp"
#include "analysis/timing_reader.hpp"
#include "target.hpp"

void read_input(const std::string& input) {
  using namespace crosstown::analysis;
  std::istringstream log(input);
  const Account account = read_timing_log(log, "log");
  compare(account, {}).headline();
  compare({}, account).details();
}
