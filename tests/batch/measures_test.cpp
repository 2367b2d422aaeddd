// The measures of timbre, metre, melody and form, on inputs whose answers are known.
#include "batch/measurer.hpp"
#include "batch/statistics.hpp"
#include "core/maths.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::batch {

namespace {

/// Of a signal that is given as a function of the frame, and plays in both channels.
Measures measures_of_sound(int length_in_seconds, const auto& signal, std::size_t block = 4096) {
  std::vector<float> audio;
  for (int frame = 0; frame < 48'000 * length_in_seconds; ++frame)
    audio.insert(audio.end(), 2, static_cast<float>(signal(frame)));
  SoundMeasures sound({});
  for (std::size_t at = 0; at < audio.size(); at += 2 * block)
    sound.hear(std::span(audio).subspan(at, std::min(2 * block, audio.size() - at)));
  Measures measures;
  sound.fill(measures);
  return measures;
}

double sine_at(double hertz, int frame) { return maths::sin(maths::two_pi * hertz * frame / 48'000); }

struct MeasuredScore {
  void note(double beat, const char* name, theory::Pitch pitch = 60, std::string phrase = "",
            double gain = 1) {
    measurer.play(
        {beats(beat),
         {},
         score::Note{.layer = layer(name), .pitch = pitch, .gain = gain, .phrase = std::move(phrase)}});
  }
  void meter(double beat, std::string_view text) {
    measurer.play({beats(beat), {}, score::MeterChange{parse_meter(text)}});
  }
  std::optional<double> operator[](Measure measure) const {
    return measurer.measures({Frames{48'000}}, {}, {})[measure];
  }

  Measurer measurer;
};

}  // namespace

TEST_CASE("batch: the brightness of a sine is its frequency, and of two is their root mean square") {
  for (const double hertz : {110.0, 2000.0}) {
    const Measures sine = measures_of_sound(1, [&](int frame) { return 0.1 * sine_at(hertz, frame); });
    CHECK(sine[Measure::brightness].value() == doctest::Approx(hertz).epsilon(0.005));
  }
  const auto both = [](int frame) { return sine_at(100, frame) + sine_at(700, frame); };
  CHECK(measures_of_sound(1, both)[Measure::brightness].value() == doctest::Approx(500).epsilon(0.005));
  CHECK(measures_of_sound(1, both).items == measures_of_sound(1, both, 7).items);
  CHECK(measures_of_sound(1, [](int) { return 0; }).items == Measures{}.items);
}

TEST_CASE("batch: clicks are wholly percussive, and a held note is hardly so") {
  const auto bursts_of = [](int length) {
    const auto signal = [&](int frame) { return frame % 24'000 < length ? sine_at(1000, frame) : 0; };
    return measures_of_sound(2, signal)[Measure::percussiveness].value();
  };
  CHECK(bursts_of(480) == doctest::Approx(1));
  CHECK(bursts_of(4 * 960) == doctest::Approx(0.25).epsilon(0.005));
  CHECK(measures_of_sound(4, [](int frame) { return sine_at(55, frame); })[Measure::percussiveness].value() <
        0.02);
}

TEST_CASE("batch: the dynamic range is that of the middle of the piece") {
  const auto range_of = [](std::vector<double> gains) {
    const auto signal = [&](int frame) { return gains[frame / 144'000] * (frame % 2 == 0 ? 1 : -1); };
    return measures_of_sound(3 * static_cast<int>(gains.size()), signal)[Measure::dynamic_range];
  };
  CHECK(range_of({0, 0.5, 0.05, 0.5, 0, 0, 0}).value() == doctest::Approx(20));
  CHECK(range_of({0, 0.5, 0.5, 0.5, 0, 0, 0}).value() == doctest::Approx(0));
  CHECK(range_of({0, 1, 0, 1, 0, 0, 0}).value() == doctest::Approx(70));
  CHECK(!range_of({1, 1}));
}

TEST_CASE("batch: the metre is averaged over time, and its pulses count from its own bar line") {
  MeasuredScore piece;
  piece.meter(0, "3/4");
  piece.note(1, "pulse");
  piece.note(1.5, "pulse");
  piece.meter(9, "9/8 as 2+2+2+3");
  piece.note(13, "pulse");
  piece.note(13.5, "pulse", 60, "", 3);
  piece.note(14.5, "bass", 40, "", 2);
  piece.note(18, "pad");
  CHECK(piece[Measure::bar_length] == 3.75);
  CHECK(piece[Measure::uneven_pulses] == 0.1667);
  CHECK(piece[Measure::on_pulse] == 0.75);
}

TEST_CASE("batch: the melody is the top line of the phrases, and a motif recurs in any key") {
  MeasuredScore piece;
  double beat = 0;
  for (const theory::Pitch pitch : {60, 62, 64, 65, 67, 62, 64, 66, 67, 69}) {
    piece.note(beat, "pulse", 40, "theme");
    piece.note(beat, "pulse", pitch, "theme");
    piece.note(beat, "pulse", 90);
    piece.note(beat, "bass", 30);
    piece.note(beat++, "engine");
  }
  CHECK(piece[Measure::phrase_share] == 0.5);
  CHECK(piece[Measure::melodic_step] == 2.1111);
  CHECK(piece[Measure::recurrence] == 0.1667);
}

TEST_CASE("batch: without phrases the figures are the melody, and another rhythm is another motif") {
  MeasuredScore piece;
  int count = 0;
  for (const double beat : {0, 1, 2, 3, 4, 5, 6, 8}) piece.note(beat, "pulse", 60 + 3 * count++);
  CHECK(piece[Measure::phrase_share] == 0);
  CHECK(piece[Measure::melodic_step] == 3);
  CHECK(piece[Measure::recurrence] == 0.5);
}

TEST_CASE("batch: the form counts changes of section, and the layers that come and go") {
  MeasuredScore piece;
  piece.measurer.play({{}, {}, score::SectionChange{"a", score::SectionCause::start}});
  piece.note(0, "pulse");
  piece.note(1, "bass");
  piece.measurer.play({beats(16), {}, score::SectionChange{"b", score::SectionCause::bars}});
  piece.note(16, "pulse");
  piece.note(17, "engine");
  piece.note(32, "pulse");
  piece.note(64, "pad");
  CHECK(piece[Measure::section_changes] == 1);
  // Half leave, then none, then all.
  CHECK(piece[Measure::layer_turnover] == 0.5);
}

TEST_CASE("batch: a metre sets a pair apart, but brings it no nearer if it is shared or has one run") {
  const auto distance_with = [](double other_bar, int measured_runs) {
    const std::array<Entrant, 2> entrants;
    std::vector<Record> records;
    for (const int city : {0, 1}) {
      for (const int seed : {1, 2, 3}) {
        Measures& measures = records.emplace_back(Record{&entrants[city]}).measures;
        measures[Measure::note_density] = seed + 2 * city;
        if (seed <= measured_runs) measures[Measure::bar_length] = city == 0 ? 4 : other_bar;
      }
    }
    const std::vector<Profile> profiles = profiles_of(records);
    return pairs_of(profiles).front().distance;
  };
  CHECK(distance_with(4, 3) == 2);
  CHECK(distance_with(3, 1) == 2);
  CHECK(distance_with(3, 3) == doctest::Approx(std::sqrt((4.0 + 100) / 2)));
}

TEST_CASE("batch: the measures reach every table, and only those of the sound need audio") {
  const Folder folder;
  folder.write("waltz.yaml", "music: {meter: 3/4}\n");
  const std::string command =
      "crosstown batch waltz.yaml rio --seeds 1 --duration 15s --rank high:brightness";
  check_has(folder.run(command + " -o heard").output, "highest brightness first");
  folder.run(command + " -o unheard --no-audio");
  const auto cells = [&](const std::string& name, const char* columns) {
    return folder.run(fmt::format("sed -n 2p {}/summary.csv | cut -d, -f{}", name, columns)).output;
  };
  CHECK(cells("unheard", "17-20,27") == ",,3,0,\n");
  CHECK(cells("heard", "19-26") == cells("unheard", "19-26"));
  CHECK(std::stod(cells("heard", "17")) > 100);
  CHECK(std::stod(cells("heard", "27")) > 0);
  const std::string sheet = folder.run("unzip -p heard/summary.xlsx xl/worksheets/sheet1.xml").output;
  check_has(sheet, R"(<c r="S2"><v>3</v>)");
  for (const Measure measure : later_measures) {
    for (const std::string& table :
         {sheet, folder.read("heard/summary.csv"), folder.read("heard/compare.html")})
      check_has(table, std::string(name_of(measure)));
  }
}

TEST_CASE("batch: a run of release 0.1 keeps its row beside a new one, with the later measures empty") {
  const Folder folder;
  std::filesystem::copy(CROSSTOWN_ROOT "/tests/released/0.1", folder.path(""),
                        std::filesystem::copy_options::recursive);
  const std::string before = folder.read("sweep/summary.csv");
  check_has(folder.run("crosstown batch sampled.yaml --seeds 1..2 --duration 2 --no-audio -o sweep").output,
            "1 made, 1 already there");
  CHECK(folder.run("head -2 sweep/summary.csv | cut -d, -f1-16").output == before);
  CHECK(folder.run("sed -n 2p sweep/summary.csv | cut -d, -f17-").output == ",,,,,,,,,,,\n");
  CHECK(folder.run("cut -d, -f19 sweep/summary.csv").output == "bar_length\n\n4\n");
}

}  // namespace crosstown::batch
