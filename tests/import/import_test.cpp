#include <nlohmann/json.hpp>
#include <sstream>

#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown {
namespace {

using LogLines = std::vector<nlohmann::json>;

std::string fcd_vehicle(const std::string& id, double x, double y, double speed, const char* lane = "a") {
  return fmt::format(R"(<vehicle id="{}" x="{}" y="{}" speed="{}" pos="{}" lane="{}"/>)", id, x, y, speed, x,
                     lane);
}

/// The mesoscopic model shows it at the start of its segment, whatever its speed.
std::string meso_vehicle(const std::string& id, double x, double speed) {
  return fmt::format(R"(<vehicle id="{}" x="{}" y="0" speed="{}" pos="{}" edge="e"/>)", id, x, speed, x);
}

/// One timestep a line, from line 2, and one a second.
std::string fcd_of(int steps, const std::function<std::string(int)>& vehicles_at, int first_second = 0) {
  std::string xml = "<fcd-export>\n";
  for (int step = 0; step < steps; ++step)
    xml += fmt::format("<timestep time=\"{}.00\">{}</timestep>\n", first_second + step, vehicles_at(step));
  return xml + "</fcd-export>\n";
}

/// 40 m east and then 20 m north, at 10 m a second.
std::string fcd_corner(int first_second = 0) {
  const auto at = [](int step) {
    return step > 6 ? "" : fcd_vehicle("car", 10 * std::min(step, 4), 10 * std::max(step - 4, 0), 10);
  };
  return fcd_of(10, at, first_second);
}

std::string imported(const std::string& xml, const std::string& flags = "") {
  const Folder folder;
  folder.write("fcd.xml", xml);
  const auto run = folder.run("crosstown import fcd.xml -o - " + flags);
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return run.output;
}

LogLines lines_typed(const std::string& log, const std::string& type) {
  LogLines lines;
  std::istringstream text(log);
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with(fmt::format(R"({{"type":"{}")", type))) lines.push_back(nlohmann::json::parse(line));
  }
  return lines;
}

/// For example "0,1 2,3" for two lines and two fields.
std::string fields_of(const std::string& log, const std::string& type,
                      const std::vector<std::string>& names) {
  std::string text;
  for (const nlohmann::json& line : lines_typed(log, type)) {
    for (const std::string& name : names) {
      const nlohmann::json& value = line.at(name);
      text += (value.is_string() ? value.get<std::string>() : fmt::format("{}", value.get<double>())) + ",";
    }
    text.back() = ' ';
  }
  return text.substr(0, text.size() - 1);
}

void check_import_refuses(const std::string& xml, const std::string& message, const std::string& flags = "") {
  const Folder folder;
  folder.write("fcd.xml", xml);
  const auto run = folder.run("crosstown import fcd.xml " + flags);
  CHECK(run.status == 2);
  check_has(run.errors, message);
  CHECK(folder.files() == std::vector<std::string>{"fcd.xml"});
}

}  // namespace

TEST_CASE("import: a trip becomes roads, buildings, a request, a car and a delivery, with north at the top") {
  const std::string log = imported(fcd_corner());
  CHECK(fields_of(log, "map", {"width", "height"}) == "5,3");
  CHECK(fields_of(log, "road", {"x", "y", "to_x", "to_y"}) ==
        "0,2,1,2 1,2,2,2 2,2,3,2 3,2,4,2 4,0,4,1 4,1,4,2");
  CHECK(fields_of(log, "house", {"x", "y"}) == "0,2");
  CHECK(fields_of(log, "destination", {"id", "x", "y"}) == "0,4,0");
  CHECK(fields_of(log, "request", {"t", "destination"}) == "0,0");
  CHECK(fields_of(log, "delivery", {"t", "destination", "car"}) == "7,0,0");
  CHECK(fields_of(log, "alias", {"t", "kind", "number", "text"}) == "0,car,0,car");
  CHECK(fields_of(log, "car", {"t", "x", "y"}) == "0,0,2 1,1,2 2,2,2 3,3,2 4,4,2 5,4,1 6,4,0 7,4,0");
  CHECK(lines_typed(log, "car").front()["speed"] == 1);
  CHECK(lines_typed(log, "car").back()["state"] == "gone");
  CHECK(fields_of(log, "hour", {"hour"}) == "0 1 2 3 4 5 6 7 8 9 10 11");
  CHECK(lines_typed(log, "hour").at(6)["t"] == 5);
  CHECK(fields_of(log, "end", {"t"}) == "10");
}

TEST_CASE("import: only a vehicle that stands close behind another in its lane is held") {
  const std::string log = imported(fcd_of(3, [](int) {
    return fcd_vehicle("second", 93, 0, 0) + fcd_vehicle("first", 100, 0, 0) + fcd_vehicle("far", 20, 0, 0) +
           fcd_vehicle("beside", 90, 3, 0, "b") + fcd_vehicle("slow", 85, 0, 2) +
           fcd_vehicle("fast", 0, 0, 12);
  }));
  CHECK(fields_of(log, "car", {"state"}) == "held at_junction at_junction at_junction driving full_speed");
}

TEST_CASE("import: a vehicle that stands for over five minutes has parked") {
  const std::string log = imported(fcd_of(400, [](int) { return fcd_vehicle("van", 0, 0, 0); }));
  CHECK(fields_of(log, "car", {"t", "state"}) == "0,at_junction 301,parked");
}

TEST_CASE("import: a row of standing vehicles parks as one, but a long wait in a queue is not parking") {
  const auto states_with = [](const std::function<std::string(int)>& first_at) {
    const std::string log =
        imported(fcd_of(400, [&](int step) { return fcd_vehicle("van", 0, 0, 0) + first_at(step); }));
    return fields_of(log, "car", {"t", "id", "state"});
  };
  CHECK(states_with([](int) { return fcd_vehicle("first", 7, 0, 0); }) ==
        "0,0,held 0,1,at_junction 301,0,parked 301,1,parked");
  CHECK(states_with([](int step) { return fcd_vehicle(step < 200 ? "first" : "next", 7, 0, 0); }) ==
        "0,0,held 0,1,at_junction 200,1,gone 200,2,at_junction");
}

TEST_CASE("import: a teleport is part of its trip, and leaves no road, house or destination") {
  const std::string log = imported(fcd_of(10, [](int step) {
    if (step < 2) return fcd_vehicle("car", 0, 0, 0);
    return step == 6 || step == 7 ? fcd_vehicle("car", 10 * (step - 2), 0, 10) : "";
  }));
  CHECK(fields_of(log, "car", {"t", "id", "state"}) ==
        "0,0,at_junction 2,0,parked 6,0,full_speed 7,0,full_speed 8,0,gone");
  CHECK(fields_of(log, "request", {"t"}) == "0");
  CHECK(fields_of(log, "delivery", {"t"}) == "8");
  CHECK(fields_of(log, "house", {"x"}) == "0");
  CHECK(fields_of(log, "destination", {"x"}) == "5");
  CHECK(fields_of(log, "road", {"x", "to_x"}) == "4,5");
}

TEST_CASE("import: in the mesoscopic model, a vehicle that is overdue in its segment is held") {
  const std::string log = imported(fcd_of(31, [](int step) {
    if (step == 30) return meso_vehicle("second", 200, 10);
    return meso_vehicle("second", 100, 10) +
           (step < 25 ? meso_vehicle("first", 100, step < 5 ? 10 : 0) : "") +
           meso_vehicle("upstream", 0, step < 20 ? 4 : 0);
  }));
  CHECK(fields_of(log, "car", {"t", "id", "state", "speed"}) ==
        "0,0,full_speed,1 0,1,full_speed,1 0,2,driving,0.4 5,1,at_junction,0 16,0,held,0 20,2,held,0 "
        "25,1,gone,0 25,0,at_junction,0 30,2,gone,0 30,0,full_speed,1");
}

TEST_CASE("import: a mesoscopic queue whose first vehicle waits until its teleport has not parked") {
  const std::string log = imported(fcd_of(351, [](int step) {
    return meso_vehicle("first", 100, step < 50 ? 10 : 0) + meso_vehicle("second", 100, 10);
  }));
  CHECK(fields_of(log, "car", {"t", "id", "state"}) ==
        "0,0,full_speed 0,1,full_speed 16,0,at_junction 16,1,held");
}

TEST_CASE("import: mesoscopic traffic that flows never waits, and its leaps are roads") {
  const std::string log = imported(fcd_of(28, [](int step) {
    const int segment = step / 14;
    return meso_vehicle("first", 140 * segment, 10) + meso_vehicle("second", 140 * segment, 10);
  }));
  CHECK(fields_of(log, "car", {"state"}) == "full_speed full_speed full_speed full_speed");
  CHECK(lines_typed(log, "road").size() == 14);
}

TEST_CASE("import: mesoscopic vehicles that have speeds and stay put do not make metres into degrees") {
  const std::string log =
      imported(fcd_of(3, [](int) { return meso_vehicle("a", 0, 10) + meso_vehicle("b", 100, 10); }));
  CHECK(fields_of(log, "map", {"width", "height"}) == "11,1");
}

TEST_CASE("import: horns sound on the side of the jam, and only while it lasts") {
  const Folder folder;
  folder.write("fcd.xml", fcd_of(90, [](int step) {
                 std::string vehicles = fcd_vehicle("free", step * 7, 100, 7, "b");
                 for (int car = 0; car < 6 && step >= 30 && step < 60; ++car)
                   vehicles += fcd_vehicle(std::to_string(car), car * 7, 0, 0);
                 return vehicles;
               }));
  const auto run = folder.run(
      "crosstown import fcd.xml && crosstown render los-angeles --events fcd.events.jsonl --no-audio -o "
      "a.wav");
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  LogLines horns = lines_typed(folder.read("a.timing.jsonl"), "note");
  std::erase_if(horns, [](const nlohmann::json& note) { return note["layer"] != "horn"; });
  CHECK(horns.size() >= 4);
  for (const nlohmann::json& horn : horns) {
    CHECK(horn["pan"] < -0.6);
    CHECK((horn["frame"] > 30 * 48'000 && horn["frame"] < 61 * 48'000));
  }
}

TEST_CASE("import: with 100 vehicles on the road, 30 requests are open") {
  const std::string log = imported(fcd_of(30, [](int step) {
    std::string vehicles;
    for (int car = std::max(0, step - 9) * 10; car < (step + 1) * 10; ++car)
      vehicles += fcd_vehicle(std::to_string(car), step * 10 - (car - car % 10), car % 10 * 70, 10);
    return vehicles;
  }));
  CHECK(lines_typed(log, "request").size() == 90);
  CHECK(lines_typed(log, "delivery").size() == 60);
  CHECK(fields_of(log, "destination", {"id", "group"}) == "9,4 5,0 2,2");
}

TEST_CASE("import: degrees give the map that metres would") {
  const std::string log = imported(fcd_of(7, [](int step) {
    return fcd_vehicle("car", 11 + std::min(step, 4) * 0.00018, 60 + std::max(step - 4, 0) * 0.00009, 10);
  }));
  CHECK(fields_of(log, "map", {"width", "height"}) == "5,3");
}

TEST_CASE("import: --from is on SUMO's clock, and the log begins at 0") {
  CHECK(imported(fcd_corner(25'200)) == imported(fcd_corner()));
  const std::string log = imported(fcd_corner(25'200), "--from 7:00:02 --duration 3");
  CHECK(fields_of(log, "car", {"t", "x"}) == "0,0 1,1 2,2");
  CHECK(fields_of(log, "end", {"t"}) == "3");
}

TEST_CASE("import: persons, containers, edges and clock times are understood") {
  const std::string log = imported(R"(<fcd-export><timestep time="23:59:58"/>
    <timestep time="23:59:59"><person id="p" x="900" y="900"/><container id="c"/>
      <vehicle id="v" x="0" y="0" speed="9" pos="0" edge="e"/></timestep>
    <timestep time="1:00:00:01"/></fcd-export>)");
  CHECK(fields_of(log, "map", {"width", "height"}) == "1,1");
  CHECK(fields_of(log, "car", {"t", "state"}) == "0,full_speed 2,gone");
}

TEST_CASE("import: gzip gives the same bytes, a cut one is refused, and the input is never replaced") {
  const Folder folder;
  folder.write("a.xml", fcd_corner());
  REQUIRE(folder.run("gzip -k a.xml && crosstown import a.xml.gz").status == 0);
  CHECK(folder.read("a.events.jsonl") == imported(fcd_corner()));
  check_has(folder.run("head -c -9 a.xml.gz > b.gz; crosstown import b.gz").errors, "gzip data is cut off");
  check_has(folder.run("crosstown import a.xml -o a.xml").errors, "it is an input of this run");
  check_has(folder.run("crosstown import <(cat a.xml)").errors, "save it as a file first");
  CHECK(folder.read("a.xml") == fcd_corner());
}

TEST_CASE("import: the whole part of a cut file can be had with --duration") {
  const std::string cut = fcd_corner().substr(0, fcd_corner().find("time=\"5"));
  check_import_refuses(cut, "fcd.xml:7: the file is cut off");
  CHECK(imported(cut, "--duration 4") == imported(fcd_corner(), "--duration 4"));
}

TEST_CASE("import: bad input is refused with its cause and line, and leaves no file") {
  const auto step_with = [](const std::string& text) { return fcd_of(1, [&](int) { return text; }); };
  const std::string car = fcd_vehicle("v", 0, 0, 0);
  check_import_refuses("", "the file is empty");
  check_import_refuses("time;x;y\n", "fcd.xml:1: not XML");
  check_import_refuses("\n<net/>", "fcd.xml:2: this is a SUMO network");
  check_import_refuses("<routes/>", "this is a SUMO routes file");
  check_import_refuses("<fcd-export/>", "it has no timesteps");
  check_import_refuses("<!DOCTYPE a [<!ENTITY b 'c'>]><fcd-export/>", "a DOCTYPE is not allowed");
  check_import_refuses("<fcd-export><!--" + std::string(5 << 20, 'a'), "past the limit of 4 MiB");
  check_import_refuses(step_with("<person id='p'/>"), "it has no vehicles");
  check_import_refuses(step_with("<vehicle id='v' x='1'/>"), "fcd.xml:2: <vehicle> has no \"y\"");
  check_import_refuses(step_with("<vehicle id='v' x='nan'/>"), "fcd.xml:2: x: expected a number");
  check_import_refuses(step_with(car + car), "is in this timestep twice");
  check_import_refuses(step_with(car + "</timestep>\n<timestep time='-1'>"),
                       "fcd.xml:3: time runs backwards");
  check_import_refuses(step_with(car + "</timestep><timestep time='90000'>"), "past the limit of 24 h");
  check_import_refuses(fcd_corner(), "--from 60 s is past its last timestep, at 9 s", "--from 1m");
}

}  // namespace crosstown
