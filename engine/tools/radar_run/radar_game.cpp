#include "radar_run/radar_game.hpp"

#include "files/inputs.hpp"
#include "files/output_names.hpp"
#include "instruments/soundfont.hpp"
#include "radar/radar_log.hpp"
#include "radar/soundtrack.hpp"
#include "radar/tracks_file.hpp"
#include "radar_run/score_table.hpp"
#include "report/radar_page.hpp"

namespace crosstown::tools {

namespace {

radar::Chart chart_for(const RadarRequest& request, const Warn& warn) {
  midi::Song song = midi::load_song(inputs(), request.song, warn);
  if (request.replay && request.replay->song != radar::fingerprint(song))
    fail("the key is for another song, or another version of {}", in_quotes(request.song.string()));
  if (request.replay) return {std::move(song), request.replay->tracks};
  std::vector<radar::Track> tracks =
      radar::load_tracks(inputs(), request.tracks_file, request.track_assignments, song, warn);
  for (radar::Track& track : tracks) {
    if (request.chance && track.payload.kind != radar::Payload::Kind::label)
      track.payload = {.number = *request.chance};
  }
  radar::Chart chart(std::move(song), std::move(tracks));
  chart.review(warn);
  return chart;
}

radar::SongPresets presets_for(const RadarRequest& request, const midi::Song& song, const Warn& warn) {
  if (!request.soundfont) return {};
  return {instruments::SoundFont(inputs(), *request.soundfont), song, warn};
}

void record_run(radar::Soundtrack& soundtrack, const RadarRequest& request, AudioFile& file,
                const Observer& observer) {
  ThreadPool pool(request.audio->useful_threads());
  runtime::Renderer renderer({.mix = radar::song_mix(), .rate = request.rate}, &pool);
  for (Frames done; done < soundtrack.length(); done += request.audio->block) {
    const Frames block = std::min(request.audio->block, soundtrack.length() - done);
    soundtrack.play_until(synth::Synth::horizon(done + block), renderer);
    file.write(renderer.render(block).front());
    observer.progress(request.rate.time(done), request.rate.time(soundtrack.length()));
  }
  if (soundtrack.dropped() > 0)
    observer.warn(fmt::format("the audio leaves out {} notes, past its limit of {} at once",
                              soundtrack.dropped(), radar::Soundtrack::most_voices));
}

}  // namespace

RadarResult play_radar(const RadarRequest& request, const Observer& observer) {
  const radar::Chart chart = chart_for(request, observer.warn);
  const radar::SongPresets presets = presets_for(request, chart.song, observer.warn);
  RadarResult result{std::ssize(chart.beats),
                     radar::play(chart, request.replay ? request.replay->attempt : request.attempt)};
  const radar::Run& run = result.run;
  result.key = radar::RunKey::of(chart, run);
  if (request.replay && request.replay->score != run.score) return result;
  result.survey = radar::survey(chart, run.attempt, request.survey_runs);

  const std::string title = request.song.stem().string();
  const OutputNames names = output_names(request.output, fmt::format("{}-{}", title, run.attempt.seed));
  std::optional<OutputFile> scores;
  if (request.scores) scores.emplace(*request.scores, HardLinks::get_the_new_file);
  OutputFile log(names.with_extension(".radar.jsonl"));
  radar::write_log(title, chart, run, request.rate, log);
  std::vector<OutputFile*> files{&log};

  radar::Soundtrack soundtrack(chart, run, presets, request.rate);
  std::optional<AudioFile> audio;
  if (request.audio) {
    audio.emplace(names.audio, AudioShape{request.audio->format, request.rate, soundtrack.length()});
    record_run(soundtrack, request, *audio, observer);
    files.insert(files.begin(), audio->finish());
  }
  std::optional<AudioFile> song_alone;
  std::string song_name;
  if (request.audio && request.has_report) {
    radar::Soundtrack song(chart, {}, presets, request.rate);
    const std::filesystem::path name = names.with_extension(".song" + names.audio.extension().string());
    song_alone.emplace(name, AudioShape{request.audio->format, request.rate, song.length()});
    record_run(song, request, *song_alone, {{}, observer.progress});
    files.push_back(song_alone->finish());
    song_name = name.filename().string();
  }
  std::optional<OutputFile> page;
  if (request.has_report) {
    files.push_back(&page.emplace(names.with_extension(".html")));
    const report::Link link = audio ? page_link_to(*files.front()) : report::Link{};
    report::write_radar_page(title,
                             {chart, run, result.survey, request.rate.time(soundtrack.length()), link,
                              song_name, radar::load_look(tools::inputs(), request.tracks_file)},
                             *page);
  }
  std::optional<ScoreTable> table;
  if (scores) {
    table.emplace(*scores).add(title, result.key, run);
    table->write(*scores);
    files.push_back(&*scores);
    result.ranking = table->text(result.key);
  }
  commit_among(files, names.family({".radar.jsonl"}), observer.warn);
  for (const OutputFile* file : files) result.files.push_back(file->name());
  return result;
}

}  // namespace crosstown::tools
