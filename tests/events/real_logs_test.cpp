#include <sstream>

#include "diff/account.hpp"
#include "events/event_log.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/staged.hpp"

namespace crosstown {

namespace {

struct Rendered {
  Folder::Run run;
  std::string timing;
};

Rendered render_log(const std::string& log, const std::string& flags = "") {
  const Folder folder;
  folder.write("a.jsonl", log);
  const auto run = folder.run("crosstown render los-angeles --events a.jsonl --no-audio -o a.wav " + flags);
  return {run, run.status == 0 ? folder.read("a.timing.jsonl") : ""};
}

const std::string tidy_log = log_header + line(0, "destination", "'id':0,'x':4,'y':3") +
                             line(2, "request", "'destination':0") + line(2, "request", "'destination':0") +
                             line(8, "end");

}  // namespace

TEST_CASE("real logs: text ids, world coordinates and a time origin give the music of a tidy log") {
  const Rendered own = render_log(
      R"({"type":"header","format":"crosstown-events","version":1,"origin":[5000,900],"scale":25,"y_up":true,)"
      "\"time_origin\":1798300000}\n" +
      line(1798300000, "destination", "'id':'mill','x':5100,'y':825") +
      line(1798300002, "request", "'destination':'mill'") +
      line(1798300002, "request", "'destination':'mill'") + line(1798300008, "end"));
  CHECK_MESSAGE(own.run.errors.empty(), own.run.errors);
  check_has(own.timing, R"("layer":"ui","sound")");
  CHECK(own.timing == render_log(tidy_log).timing);
}

TEST_CASE("real logs: a horn and a message name a car or a building by the game's own id") {
  const auto car = [](const std::string& id, const std::string& state) {
    return line(0, "car", fmt::format("'id':{},'state':'{}','x':5,'y':5", id, state));
  };
  const std::string bystander = log_header + car("'taxi'", "parked");
  for (const std::string name : {"bus-7", "0", "12b"}) {
    const std::string id = name == "0" ? name : json_text(name);
    const std::string timing = render_log(bystander + car(id, "held") + line(6, "end")).timing;
    check_has(timing, fmt::format(R"("car":{},"reason":"tailgating")", id));
    std::istringstream lines(timing);
    const tools::Account account = tools::read_timing_log(lines, "");
    const std::string blamed = account.aspects[tools::Aspect::horns].begin()->second.front().cause;
    CHECK(blamed == fmt::format("car {}, tailgating", name));
  }
  const std::string mill = line(0, "destination", "'id':'mill','x':4,'y':3");
  check_has(render_log(log_header + mill + mill).run.errors, R"(destination "mill" already exists)");
}

TEST_CASE(
    "real logs: a log that is written again keeps text ids, even of a car whose first line was skipped") {
  const std::string log = log_header + line(0, "car", "'id':'taxi','state':'parked','x':5,'y':5") +
                          line(0, "car", "'id':'bus','state':'flying','x':5,'y':5") +
                          line(0, "car", "'id':'bus','state':'held','x':5,'y':5") + line(6, "end");
  std::istringstream input(log);
  events::LogReader reader(input, "", ignore_warning, true);
  StringSink again;
  events::LogWriter writer(again, {});
  while (const auto event = reader.next()) writer.write(*event);
  check_has(again.text, R"({"type":"alias","t":0,"kind":"car","number":1,"text":"bus"})");
  check_has(render_log(again.text).timing, R"("car":"bus")");
}

TEST_CASE("real logs: --lenient repairs epoch times, jitter, a strange ending and a cut line, and says so") {
  const std::string log = log_header + line(1798300000, "destination", "'id':0,'x':4,'y':3") +
                          line(1798300002, "request", "'destination':0") +
                          R"({"type":"request","t":1798300001.999,"destination":0})" +
                          "\n{\"type\":\"requ\n" + line(1798300008, "end", "'reason':'victory'");
  CHECK(render_log(log).run.status == 2);
  const Rendered repaired = render_log(log, "--lenient");
  CHECK(repaired.timing == render_log(tidy_log).timing);
  for (const char* repair : {"seconds from the first event", "ran backwards was held, once, at a.jsonl:4",
                             "a line was skipped", "a wrong \"reason\" was left out"})
    check_has(repaired.run.errors, repair);
}

TEST_CASE("real logs: an id is free once its building is gone, and its requests go with it") {
  const std::string opening = log_header + busy_destination(0, 3);
  const std::string again = line(2, "destination", "'id':0,'x':1,'y':1") + hour_line(3, 0) + line(4, "end");
  check_has(render_log(opening + again).run.errors, "destination 0 already exists");
  check_has(render_log(opening + again, "--lenient").timing, "\"requests\":0");
  check_has(render_log(opening + line(1, "gone", "'destination':0") + again).timing, "\"requests\":0");
  check_has(render_log(opening + hour_line(3, 0)).timing, "\"requests\":3");
}

TEST_CASE("real logs: a near field and a missing clock each warn once") {
  const std::string errors = render_log(log_header + line(0, "house", "'id':0,'x':1,'y':1,'grup':1") +
                                        line(1, "house", "'id':1,'x':2,'y':1,'grup':1") + line(30, "end"))
                                 .run.errors;
  check_has(errors, "did you mean \"group\"");
  check_has(errors, "the log has no clock");
  CHECK(std::ranges::count(errors, '\n') == 2);
}

TEST_CASE("real logs: a change of scenario keeps common tones, and reaches the log, MIDI, stems and report") {
  const Folder folder;
  const std::string events = busy_destination(0, 3) + hour_line(0, 0) + line(5, "scenario", "'name':'tokyo'");
  auto chords = compose(events, 8).all<score::HarmonyChange>();
  std::erase_if(chords, [](const auto& chord) { return chord.cause == "cadence"; });
  REQUIRE(chords.size() >= 2);
  CHECK(chords.back().beat == beats(8));
  CHECK(std::ranges::count_if(chords.back().scale.pitch_classes(), [&](theory::PitchClass tone) {
          return chords[chords.size() - 2].scale.tones().contains(tone);
        }) >= 3);
  folder.write("a.jsonl", log_header + events + line(9, "scenario", "'name':'quest'") + line(16, "end"));
  const auto run =
      folder.run("crosstown render los-angeles --events a.jsonl --stems s --report -o a.wav; ls s");
  CHECK_MESSAGE(run.errors.empty(), run.errors);
  check_has(run.output, "harp");
  check_has(folder.read("a.timing.jsonl"), R"("layer":"harp","sound")");
  check_has(folder.read("a.mid"), "quest");
}

}  // namespace crosstown
