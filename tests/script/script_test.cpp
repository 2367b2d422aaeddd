#include "support/folder.hpp"
#include "support/staged.hpp"

namespace crosstown::script {
namespace {

struct Scripted {
  Piece piece;
  /// What it printed, a line each.
  std::string printed;

  explicit Scripted(const std::string& lua, const std::string& events = hour_line(0, 0),
                    const std::string& music = "") {
    const Folder folder;
    folder.write("city.lua", lua);
    piece = perform(
        {.scenario = folder.write("city.yaml", "duration: 20\nscript: city.lua\nmusic: {" + music + "}"),
         .event_log = folder.write("game.jsonl", log_header + events)},
        [&](const std::string& message) {
          if (const auto at = message.find("city.lua:"); at != std::string::npos)
            printed += message.substr(message.find(' ', at) + 1) + "\n";
        });
  }
};

/// The body begins on line 2.
std::string on_hour(const std::string& body) {
  return "return { on_hour = function(city, music, rng)\n" + body + "\nend }";
}

void check_script_fails(const std::string& lua, const std::string& message) {
  check_has(error_of([&] { Scripted{lua}; }), message);
}

}  // namespace

TEST_CASE("script: a pasted character that Lua cannot read is named, unless it is in a string or a comment") {
  check_script_fails(on_hour("local\u00A0x = 1"), "city.lua:2: this line has a no-break space (U+00A0)");
  check_script_fails(on_hour("print(1)\u200B"), "city.lua:2: this line has an invisible character (U+200B)");
  check_script_fails(
      on_hour("-- caf\u00E9\nprint(\u201Chi\u201D)"),
      "city.lua:3: this line has the character \"\u201C\" (U+201C); Lua needs straight quotes");
  check_script_fails(on_hour("print(1\u00A0+ 2)"), "a no-break space");
  check_script_fails(on_hour("print(2\xA0)"), "a byte that is not UTF-8");
  CHECK(Scripted(on_hour("print('a\u00A0b') -- \u00A0")).printed == "a\u00A0b\n");
}

TEST_CASE("script: hooks run in their stated order, and read the city") {
  const Scripted run(R"(local hooks = {}
    for _, name in ipairs { "start", "week", "day", "connection", "night", "daybreak", "week_end", "game_over" } do
      hooks["on_" .. name] = function() print(name) end
    end
    function hooks.on_hour(c) print(c.week, c.day, c.hour, c.week_progress, c.groups, c.requests, c.night, c.score) end
    return hooks)",
                     hour_line(0, 0) + busy_destination(0, 3) + line(1, "connection", "'x':1,'y':1") +
                         line(2, "night", "'on':true") + line(2, "delivery", "'destination':0") +
                         hour_line(3, 0, 3, 12) + line(4, "night", "'on':false") +
                         line(5, "screen", "'name':'week_end'") + line(6, "end", "'reason':'game_over'"));
  CHECK(run.printed ==
        "start\nweek\nday\n0 0 0 0.0 5 0 false 0\nconnection\nnight\nday\n0 3 12 0.5 5 2 true "
        "1\ndaybreak\nweek_end\ngame_over\n");
}

TEST_CASE("script: each change lands on its grid") {
  const Piece piece = Scripted(on_hour(R"(
    music:note { note = "C#5", sound = "glass", after = 0.5 }
    music:bass { note = music.window[1], reverse = true }
    music:qualities "Dorian"
    music:change { common_tones = 2 }
    music:transpose { by = 2, at = 8 }
    music:groove { group = 0, rhythm = music:rhythm("son clave"):rotate(1):crop(2):scale(2) }
    music:effects { low_pass = 800, at = "beat" }
    music:drums { from_week = 0, rhythms = "jobim", at = "bar" }
    music:bend { cents = 30 })"),
                               busy_destination(0, 0) + hour_line(1, 0))
                          .piece;
  const auto note = piece.notes("pulse").at(0);
  CHECK(note.beat == beats(2.5));
  CHECK(piece.harmony_at(note.frame).scale.contains(*note.pitch));
  CHECK(std::abs(*note.pitch - 73) <= 1);
  CHECK((piece.notes("bass").at(0).reverse && piece.notes("bass").at(0).beat == beats(2)));
  const auto changes = piece.all<score::HarmonyChange>();
  CHECK((changes.at(1).beat == beats(4) && changes[1].search->asked == 2 &&
         changes[1].scale.name().ends_with("Dorian")));
  CHECK((changes.at(2).beat == beats(4) * 2 && changes[2].scale == changes[1].scale.transposed(2)));
  CHECK(piece.all<score::RhythmChange>().at(1).rhythm == theory::Rhythm({beats(1.5), beats(1.5), beats(1)}));
  CHECK(piece.all<score::Effects>().at(0).beat == beats(2));
  CHECK(piece.notes("drum").at(0).beat == beats(4));
  CHECK(piece.all<score::Bend>().at(0).second() == doctest::Approx(1).epsilon(0.001));
}

TEST_CASE("script: on_note overrides how a note plays, and a late note cannot stretch the tail") {
  const Piece piece = Scripted(R"(return {
    on_note = function(_, note) note.reverse = note.layer == "pad"; note.pan = 1 end,
    on_game_over = function(_, music) music:note { length = 64, sound = "hum" } end })",
                               line(15, "end", "'reason':'game_over'"))
                          .piece;
  for (const auto& note : piece.all<score::Note>())
    CHECK((note.pan == 1 && note.reverse == (note.layer->name == "pad")));
  CHECK(piece.notes("pulse", 15).size() == 1);
  CHECK(piece.summary.length <= SampleRate{}.frames(seconds(25)));
}

TEST_CASE("script: nothing in the library differs between runs") {
  CHECK(Scripted("\xEF\xBB\xBF" + on_hour(R"(local keys = ""
    for key in pairs { zebra = 1, ant = 1, moth = 1, 7, 8 } do keys = keys .. key end
    local ties = {}
    for i = 1, 400 do ties[i] = { rank = i % 2, i = i } end
    table.sort(ties, function(a, b) return a.rank < b.rank end)
    print(keys, ties[1].i, ties[200].i, {}, ("%s"):format(print), 0 / 0, math.pow(2, 10), "2^3") -- 2^3)"))
            .printed == "12antmothzebra 2 400 table function nan 1024.0 2^3\n");
}

TEST_CASE("script: a mistake is told with its file and line") {
  check_script_fails("return {\n  on_huor = function() end }",
                     R"(city.lua:2: unknown hook "on_huor"; did you mean "on_hour"?)");
  check_script_fails("local x = 1\nx = = 2", "city.lua:2: unexpected symbol");
  check_script_fails("local x = 1", "city.lua: a script must end by returning its hooks");
  check_script_fails("return { on_day = 3 }", "on_day must be a function");
  for (const auto& [body, message] :
       {std::pair{"print(city.huor)", R"(unknown member of city "huor"; did you mean "hour"?)"},
        {"city.hour = 1", "city cannot be assigned to"},
        {"music:drums { hats = true }", R"(music.drums: unknown key "hats"; did you mean "hat"?)"},
        {"music:note { gain = 7 }", "music:note.gain: \"7\" is outside the limit"},
        {"music.bass { note = 60 }", "call it with a colon"},
        {"music:set { metro = {} }", "music.metro: it is fixed"},
        {"rng:pick {}", "rng:pick needs a list"},
        {"local t = {}; t.t = t; music:set(t)", "a table holds itself"},
        {"print(2 ^ city.hour)", "a ^ b gives other results"},
        {"math.random()", "math.random is not available to scripts; use rng"},
        {"print(nil + 1)", "attempt to perform arithmetic"}}) {
    check_script_fails(on_hour(body), fmt::format("city.lua:2: {}", message));
  }
}

TEST_CASE("script: it cannot reach the machine or run away") {
  for (const char* name : {"io", "os", "require", "load", "dofile", "debug", "pcall", "setmetatable",
                           "collectgarbage", "coroutine"})
    check_script_fails(on_hour(fmt::format("print({})", name)),
                       fmt::format("city.lua:2: unknown name \"{}\"", name));
  check_script_fails("while true do end", "city.lua:1: this has run past the limit");
  for (const char* body :
       {"while true do end", "while true do music:note {} end", "local function f() return 1 + f() end f()",
        "local t = {} for i = 1, 1e9 do t[i] = { i } end", "local s = 'x' while true do s = s .. s end",
        "print(('x'):rep(1 << 40))", "print(('aaa'):find('a*a*b'))",
        "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end while true do table.insert(t, 1, 0) end"}) {
    check_script_fails(on_hour(body), "city.lua:2: ");
  }
  check_script_fails(std::string((1 << 20) + 1, ' '), "limit of 1 MiB");
}

TEST_CASE("script: a whole power has a whole logarithm, and NaN has one spelling") {
  CHECK(Scripted(
            on_hour(R"(for power = -5, 15 do assert(math.log(tonumber("1e" .. power), 10) == power, power) end
    print(math.log(243, 3), math.log(1001, 10) > 3, ("%d%%pulse"):format(50))
    for _, nan in ipairs { 0 / 0, -(0 / 0) } do
      print(nan .. "|" .. 1 + nan .. "|", #(nan .. ""), ("%.1f %s"):format(nan, nan), table.concat { nan })
    end)"))
            .printed == "5.0 true 50%pulse\nnan|nan| 3 nan nan nan\nnan|nan| 3 nan nan nan\n");
  check_script_fails(on_hour("print(('%%%-5p'):format({}))"), "%p is not available");
}

TEST_CASE("script: only operators are rewritten, never text or comments") {
  CHECK(
      Scripted(on_hour(R"lua(local function all(...) return select("#", ...) .. [==[ ]] .. ^ ]==] end --[[ ^ "
    ]] print(all(1, 2) .. 'a\'..^' .. "\\" .. 2 * 3 - 1, 1 .. 2 == "12", #"a" .. .5) -- ' ^)lua"))
          .printed == "2 ]] .. ^ a'..^\\5 true 10.5\n");
  check_script_fails(on_hour("local a = 'x'\nprint(a .. nil)"), "city.lua:3: attempt to concatenate a nil");
}

}  // namespace crosstown::script
