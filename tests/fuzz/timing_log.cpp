#include <sstream>

#include "diff/account.hpp"
#include "diff/comparison.hpp"
#include "target.hpp"

void read_input(const std::string& input) {
  using namespace crosstown::tools;
  std::istringstream log(input);
  const Account account = read_timing_log(log, "log");
  compare(account, {}).headline();
  compare({}, account).details();
}
