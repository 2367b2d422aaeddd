// RapidCheck under doctest, with a fixed seed so that a failure repeats.
#pragma once

#include <rapidcheck.h>

#include <sstream>

#include "support/check.hpp"

namespace crosstown {

/// A number from `low` to `high`, drawn evenly whatever RapidCheck's size is.
inline int any_between(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

void check_property(int cases, auto property) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  std::ostringstream account;
  rc::detail::printResultMessage(result, account);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), account.str());
}

}  // namespace crosstown
