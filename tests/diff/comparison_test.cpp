#include "diff/comparison.hpp"

#include <sstream>

#include "diff/account.hpp"
#include "goldens/golden_folder.hpp"
#include "support/property.hpp"

namespace crosstown::tools {

TEST_CASE("comparison: it says what changed, where, and what did not") {
  Account was;
  Account now;
  was.add(Aspect::harmony, {14, "harmony"}, {"G Lydian; beat 3"});
  now.add(Aspect::harmony, {14, "harmony"}, {"G Dorian; beat 3", 54, "day"});
  now.add(Aspect::harmony, {14, "pad"}, {"Bb3", 54});
  CHECK(compare(was, now, std::array{Aspect::harmony, Aspect::horns, Aspect::rhythm}).headline() ==
        "bar 14 beat 3 (0:45.0): harmony went to G Dorian, was G Lydian (cause: day); horns and rhythm "
        "unchanged");
}

TEST_CASE("comparison: one insertion or loss anywhere in a row is one difference") {
  check_property(200, [] {
    std::vector<Item> shorter(any_between(0, 20));
    for (Item& item : shorter) item.value = std::to_string(any_between(0, 3));
    std::vector<Item> longer = shorter;
    longer.insert(longer.begin() + any_between(0, static_cast<int>(shorter.size())), {"2"});
    RC_ASSERT(align(shorter, longer).size() == 1U);
    RC_ASSERT(align(longer, shorter).at(0).now == nullptr);
  });
}

TEST_CASE("golden text: it reads back, even with a BOM and CRLF, and a newer version is refused") {
  Account account;
  for (int index = 0; index < 60; ++index)
    account.add(Aspect::rhythm, {1 + index / 40, "pulse 2"}, {fmt::format("beat 1.{}", index)});
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : golden_text(Aspect::rhythm, account.aspects[Aspect::rhythm]))
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  Account back;
  back.aspects[Aspect::rhythm] = parse_golden(saved, "rhythm.txt");
  CHECK_FALSE(compare(back, account).first());
  check_has(error_of([] { parse_golden("# crosstown golden 2: rhythm", "r.txt"); }),
            "r.txt:1: the golden has version 2");
  check_has(error_of([] { parse_golden("# crosstown golden 1: rhythm\n<<<<<<< HEAD", "r.txt"); }),
            "r.txt:2: expected a row");
}

TEST_CASE("timing log: each fault names its line") {
  const auto fault = [](const std::string& body) {
    std::istringstream log(R"({"type":"header","format":"crosstown-timing","version":1})" + ("\n" + body));
    return error_of([&] { read_timing_log(log, "log"); });
  };
  check_has(fault(R"({"type":"tempo","beat":0,"bpm":"fast"})"), "log:2: field \"bpm\": expected a number");
  check_has(fault(R"({"type":"note","be)"), "log:2: expected one whole JSON object");
  check_has(fault(R"({"type":"later","beat":1})"), "cut off before its summary");
}

}  // namespace crosstown::tools
