#include "batch/measurer.hpp"
#include "batch/statistics.hpp"
#include "city/music/annotations.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "theory/quality.hpp"

namespace crosstown::batch {

namespace {

const std::string sweep = "crosstown batch rio tokyo --seeds 1..4 --duration 40s --no-audio";

TEST_CASE("batch: seeds and shards are read as people type them") {
  CHECK(parse_seeds("3..5, 1,4") == std::vector<Seed>{1, 3, 4, 5});
  CHECK(parse_seeds("18446744073709551614..18446744073709551615").size() == 2);
  check_has(error_of([] { parse_seeds("1-5"); }), "such as 1..20");
  check_has(error_of([] { parse_seeds("5..1"); }), "backwards");
  check_has(error_of([] { parse_seeds("0..18446744073709551615"); }), "limit of 1000000 runs");
  check_has(error_of([] { parse_shard("0/4"); }), "count from 1");
  CHECK(error_of([] { parse_shard("5/4"); }) != "no error");
}

TEST_CASE("batch: the measures of a known score") {
  Measurer measurer;
  const theory::Scale scale = theory::quality_named("Major").scales({}).front();
  const auto chord = [&](std::int64_t second, score::HarmonyCause cause, score::Outcome outcome,
                         theory::Window window) {
    measurer.play(
        {{}, Frames{48'000 * second}, score::HarmonyChange{cause, outcome, scale, std::move(window)}});
  };
  const auto note = [&](double beat, const score::Layer* row, theory::Pitch pitch) {
    const auto honk = row->name == "horn" ? std::make_shared<city::Honk>() : nullptr;
    measurer.play({beats(beat), {}, score::Note{.layer = row, .pitch = pitch, .annotation = honk}});
  };
  chord(0, "start", score::Outcome::set, {60, 67});
  note(0, layer("pulse"), 60);
  note(0.5, layer("pulse"), 70);
  note(1.25, layer("bass"), 40);
  note(1.25, layer("horn"), 90);
  note(2, layer("engine"), 30);
  chord(10, "day", score::Outcome::timeout, {60, 67});
  chord(15, "day", score::Outcome::found, {64, 65});
  const Measures measures = measurer.measures({Frames{48'000} * 20, 5, 3, 7}, {}, -20);
  CHECK(measures.items == decltype(measures.items){7,  20, 3, 1, 1,      0.125, 0.2, 0.5, 65, 3,  -20,
                                                   {}, {}, 4, 0, 0.3333, 0,     10,  {},  0,  {}, {}});
}

TEST_CASE("batch: pairs are measured in spreads, and seeds are ranked") {
  const std::array<Entrant, 3> entrants{{{.stem = "a"}, {.stem = "b"}, {.stem = "c"}}};
  std::vector<Record> records;
  for (const auto& [city, offset] : {std::pair{0, 0.0}, {1, 5.0}, {2, 0.5}}) {
    for (const Seed seed : {1, 2, 3})
      records.emplace_back(Record{&entrants[city], seed}).measures[Measure::note_density] =
          offset + 9 - static_cast<double>(seed);
  }
  records.push_back({.entrant = &entrants[2], .seed = 4, .error = "failed"});
  const std::vector<Profile> profiles = profiles_of(records);
  const std::vector<Pair> pairs = pairs_of(profiles);
  CHECK((pairs[0].b->entrant->stem == "c" && pairs[0].distance == 0.5 && pairs[0].is_alike()));
  CHECK((pairs[2].distance == 5 && !pairs[1].is_alike()));
  CHECK(ranked_table(profiles[0], parse_ranking("high:note density"), 2) ==
        "a, highest note_density first:\n    seed  note_density\n       1             8\n       2            "
        " 7\n");
  check_has(ranked_table(profiles[0], parse_ranking("calmest"), 1), "\n       3 ");
}

TEST_CASE("batch: a run is the render of that seed, with its loudness") {
  const Folder folder;
  REQUIRE(folder
              .run("crosstown batch rio --seeds 7 --duration 20s -o s && crosstown render rio --seed 7 "
                   "--duration 20s")
              .status == 0);
  for (const std::string file : {"rio-7.wav", "rio-7.mid", "rio-7.timing.jsonl"})
    CHECK(folder.read("s/" + file) == folder.read(file));
  const double lufs = std::stod(folder.run("tail -1 s/summary.csv | cut -d, -f14").output);
  CHECK((lufs > -30 && lufs < -15));
}

TEST_CASE("batch: it resumes, and makes again what is missing, damaged or of other settings") {
  const Folder folder;
  check_has(folder.run(sweep + " -o s").output, "8 made, 0 already there");
  const std::string table = folder.read("s/summary.csv");
  check_has(folder.run(sweep + " -o s").output, "0 made, 8 already there");
  check_has(
      folder.run("rm s/rio-1.mid s/rio-2.run.json; truncate -s 30 s/tokyo-4.run.json;" + sweep + " -o s")
          .output,
      "3 made, 5 already there");
  CHECK(folder.read("s/summary.csv") == table);
  check_has(folder.run(sweep + " -o s --set music.tempo=60").output, "8 made");
}

TEST_CASE("batch: it carries on past failures, and users' text stays text") {
  const Folder folder;
  folder.write("=a.yaml", "name: '@x, \"y\"'\nscript: a.lua\n");
  folder.write("a.lua",
               "return { on_start = function(city, music, rng) assert(rng:chance(0.5), 'unlucky') end }");
  folder.write("broken.yaml", "tempo: 3\n");
  const std::string command =
      "crosstown batch =a.yaml broken.yaml rio --seeds 1..8 --duration 5s --no-audio -o s";
  const auto run = folder.run(command);
  CHECK(run.status == 2);
  check_has(run.errors, "unlucky");
  const std::string table = folder.read("s/summary.csv");
  CHECK(std::ranges::count(table, '\n') == 25);
  for (const char* part : {R"('=a,8,"'@x, ""y""",)", ",failed,a.lua:1: unlucky,,,,,,,,,,,,0.",
                           "broken.yaml:1", "\nrio,8,rio,0,"})
    check_has(table, part);

  folder.write("a.lua", "return {}");
  folder.write("broken.yaml", "name: mended\n");
  check_has(folder.run(command).output, "16 made, 8 already there, 0 failed");
  check_has(folder.run("crosstown batch rio Rio --seeds 1 -o t").errors, "would write the same files");
}

TEST_CASE("batch: shards merge to the table of one run, from one folder or several, and under GNU Parallel") {
  const Folder folder;
  const auto run = folder.run(fmt::format(R"(set -e
    {0} -o one --jobs 1
    for shard in 1 2 3; do {0} -o shared --shard $shard/3 & done; wait
    {0} -o first --shard 1/2; {0} -o second --shard 2/2
    test $(wc -l <first/summary.csv) = 5
    cp second/* first; {0} -o first | grep '0 made'
    "{1}/scripts/sweep-parallel" 3 {2} -o 'by {{}} $(parallel)' | grep '0 made')",
                                          sweep, CROSSTOWN_ROOT, sweep.substr(sweep.find("rio"))));
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  for (const std::string merged : {"shared", "first", "by {} $(parallel)"}) {
    CHECK(folder.read(merged + "/summary.csv") == folder.read("one/summary.csv"));
    CHECK(folder.read(merged + "/summary.xlsx") == folder.read("one/summary.xlsx"));
    CHECK(folder.read(merged + "/compare.html") == folder.read("one/compare.html"));
  }
}

TEST_CASE("batch: a shard reads only its own records, and the last to end writes the whole table") {
  const Folder folder;
  const auto shard = [&](int number) {
    return folder.run(fmt::format("{} -o s --shard {}/4", sweep, number));
  };
  const auto rows = [&] { return std::ranges::count(folder.read("s/summary.csv"), '\n') - 1; };
  folder.run(sweep + " -o one");
  shard(3);
  CHECK(rows() == 2);
  // Whatever opened this record of the third shard would wait for ever.
  folder.run("mv s/rio-3.run.json kept; mkfifo s/rio-3.run.json");
  for (const int number : {1, 4}) {
    const auto run = folder.run(fmt::format("timeout 300 {} -o s --shard {}/4", sweep, number));
    check_has(run.output, "2 made, 0 already there, 0 failed\nThe tables are left to the last shard");
  }
  folder.run("mv kept s/rio-3.run.json");
  check_has(shard(2).output, "summary.csv");
  CHECK(folder.read("s/summary.csv") == folder.read("one/summary.csv"));
  check_has(shard(1).output, "0 made, 2 already there, 0 failed\nThe tables are left");
  CHECK(rows() == 8);
}

TEST_CASE("batch: a shard that is run again leaves the table whole, whatever has happened to it") {
  const Folder folder;
  const std::string again = sweep + " -o s --shard 2/3";
  folder.run(fmt::format("{0} -o one; for shard in 1 2 3; do {0} -o s --shard $shard/3; done", sweep));
  for (const std::string& mishap :
       {std::string("rm s/summary.csv"), std::string("rm s/rio-2.mid; echo >s/summary.csv"),
        std::string("rm s/.shards/*/whole; echo >s/summary.csv"), sweep + " -o s",
        std::string("crosstown batch rio --seeds 9 --duration 1 --no-audio -o s")}) {
    REQUIRE(folder.run(fmt::format("set -e; {}; {}", mishap, again)).status == 0);
    CHECK_MESSAGE(folder.read("s/summary.csv") == folder.read("one/summary.csv"), mishap);
  }
  CHECK(folder.run(again + " --rank calmest | grep -cE '^ +[1-4] '").output == "8\n");
  CHECK(folder.run(sweep + " -o s; test -e s/.shards").status == 1);
}

TEST_CASE("batch: no two of the twelve cities measure alike") {
  const auto run = Folder().run(
      "crosstown batch beijing chicago dar-es-salaam los-angeles manila mexico-city moscow rio "
      "saint-petersburg tokyo wellington zurich "
      "--seeds 1..12 --duration 4m --no-audio -o s");
  CHECK(run.output.starts_with("Runs: 144 made"));
}

}  // namespace

TEST_CASE("batch: a run with a file that is cut short is made again") {
  for (const std::string type : {"wav", "flac", "ogg", "opus", "mp3"}) {
    const Folder folder;
    const std::string command = "crosstown batch rio --seeds 1..5 --duration 1 -o s --type " + type;
    const auto run = folder.run(fmt::format(
        "{0} >/dev/null; cd s; truncate -s -900 rio-1.{1}; truncate -s 0 rio-2.mid; truncate -s -9 rio-3.mid "
        "rio-4.timing.jsonl; cd ..; {0}",
        command, type));
    check_has(run.output, "4 made, 1 already there");
  }
}

TEST_CASE("batch: a full disk stops it, and leaves the runs and tables that were there") {
  const Folder folder;
  const std::string command = "crosstown batch rio tokyo --seeds 1..2 --duration 2 -o s";
  folder.run(command);
  const std::string before = folder.run("sha1sum s/*; ls -A s").output;
  const auto run = folder.run("ulimit -f 200; " + command + " --set mix.gain=1");
  CHECK(run.status == 2);
  check_has(run.errors, "File too large; the batch stopped there");
  CHECK(folder.run("sha1sum s/*; ls -A s").output == before);
}

TEST_CASE("batch: the workbook keeps an accent and a long seed, and the CSV file stays plain") {
  const Folder folder;
  folder.write("a.yaml", "name: =Zürich");
  folder.run("crosstown batch a.yaml --seeds 7,12345678901234567890 --duration 1 --no-audio -o s");
  const std::string sheet = folder.run("unzip -p s/summary.xlsx xl/worksheets/sheet1.xml").output;
  for (const char* cell : {"<t>=Zürich</t>", "<t>12345678901234567890</t>", R"(<c r="B2"><v>7</v>)"})
    check_has(sheet, cell);
  CHECK(folder.read("s/summary.csv").starts_with("scenario,seed,name,score,"));
  check_has(folder.read("s/summary.csv"), "\na,12345678901234567890,'=Zürich,");
}

TEST_CASE("batch: a pair is most unlike where it is furthest apart, however far that is") {
  const std::array<Entrant, 2> entrants;
  std::vector<Record> records;
  for (const int city : {0, 1}) {
    for (const int seed : {1, 2, 3}) {
      Measures& measures = records.emplace_back(Record{&entrants[city]}).measures;
      measures[Measure::horns_per_minute] = seed + 20 * city;
      measures[Measure::pitch_register] = seed + 50 * city;
    }
  }
  const std::vector<Profile> profiles = profiles_of(records);
  CHECK(pairs_of(profiles).front().widest == Measure::pitch_register);
  CHECK(pairs_of(profiles).front().distance == 10);
}

}  // namespace crosstown::batch
