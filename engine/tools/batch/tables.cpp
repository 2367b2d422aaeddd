#include "batch/tables.hpp"

#include <fmt/format.h>

#include <utf8.h>
#include <xlsxwriter.h>
#include <algorithm>
#include <variant>

#include "core/text_formats.hpp"
#include "core/types.hpp"

namespace crosstown::batch {

namespace {

void write_profile(const Profile& profile, std::optional<tools::Container> audio, report::Page& page) {
  const auto means = mapped(profile.spreads.items, [](const Spread& spread) {
    return spread.runs > 0 ? std::optional(spread.mean) : std::nullopt;
  });
  const Entrant& entrant = *profile.entrant;
  JsonLine()
      .begin("scenario")
      .field("name", entrant.stem)
      .field("description", entrant.description)
      .field("runs", profile.runs.size())
      .field("audio",
             audio ? entrant.run_name(profile.runs.front()->seed) + std::string(name_of(*audio)) : "")
      .field("means", means)
      .field("deviations", mapped(profile.spreads.items, &Spread::deviation))
      .end(page);
}

void write_differing_settings(std::span<const Profile> profiles, report::Page& page) {
  const auto settings = mapped(profiles, [](const Profile& profile) { return &profile.entrant->settings; });
  for (const Difference& difference : differences_of(settings)) {
    JsonLine line;
    line.begin("setting").field("key", difference.key).field("group", difference.group);
    line.field("values", difference.texts).field("twins", difference.twins).end(page);
  }
}

void write_failures(std::span<const Record> records, report::Page& page) {
  for (auto run = records.begin(); run != records.end();) {
    const auto end =
        std::find_if(run, records.end(), [&](const Record& other) { return other.entrant != run->entrant; });
    const auto has_failed = [](const Record& record) { return !record.error.empty(); };
    if (const auto first = std::find_if(run, end, has_failed); first != end) {
      JsonLine line;
      line.begin("failures").field("name", run->entrant->stem).field("runs", end - run);
      line.field("failed", std::count_if(first, end, has_failed)).field("seed", fmt::to_string(first->seed));
      line.field("error", first->error).end(page);
    }
    run = end;
  }
}

std::vector<std::string_view> column_names() {
  std::vector<std::string_view> names{"scenario", "seed", "name"};
  for (const Measure measure : first_measures) names.push_back(name_of(measure));
  names.insert(names.end(), {"ending", "error"});
  for (const Measure measure : later_measures) names.push_back(name_of(measure));
  names.emplace_back("release");
  return names;
}

using Cell = std::variant<std::string, Seed, std::optional<double>>;

std::vector<Cell> row_of(const Record& record) {
  std::vector<Cell> cells{record.entrant->stem, Cell(std::in_place_type<Seed>, record.seed),
                          record.entrant->name};
  for (const Measure measure : first_measures) cells.emplace_back(record.measures[measure]);
  cells.emplace_back(
      std::string(!record.error.empty() ? "failed" : (record.game_over ? "game_over" : "duration")));
  cells.emplace_back(record.error);
  for (const Measure measure : later_measures) cells.emplace_back(record.measures[measure]);
  cells.emplace_back(record.release);
  return cells;
}

void fill_sheet(lxw_worksheet* sheet, std::span<const Record> records) {
  // A spreadsheet's numbers keep 15 digits.
  constexpr Seed largest_number = 999'999'999'999'999;
  lxw_row_t row = 0;
  lxw_col_t column = 0;
  const auto put_text = [&](std::string_view text) {
    worksheet_write_string(sheet, row, column, utf8::replace_invalid(std::string(text)).c_str(), nullptr);
  };
  const auto put_number = [&](double number) { worksheet_write_number(sheet, row, column, number, nullptr); };
  worksheet_freeze_panes(sheet, 1, 0);
  worksheet_set_column(sheet, 0, static_cast<lxw_col_t>(column_names().size()), 21, nullptr);
  for (const std::string_view name : column_names()) put_text(name), ++column;
  for (const Record& record : records) {
    ++row;
    column = 0;
    for (const Cell& cell : row_of(record)) {
      match(
          cell, [&](const std::string& text) { put_text(text); },
          [&](const Seed& seed) {
            if (seed > largest_number) put_text(fmt::to_string(seed));
            else put_number(static_cast<double>(seed));
          },
          [&](const std::optional<double>& number) {
            if (number) put_number(*number);
          });
      ++column;
    }
  }
}

}  // namespace

void write_summary(std::span<const Record> records, ByteSink& file) {
  const auto field_of = [](const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return csv_text(*text);
    if (const auto* seed = std::get_if<Seed>(&cell)) return fmt::to_string(*seed);
    const auto& number = std::get<std::optional<double>>(cell);
    return number ? fmt::to_string(*number) : "";
  };
  file.write(fmt::format("{}\n", fmt::join(column_names(), ",")));
  for (const Record& record : records)
    file.write(fmt::format("{}\n", fmt::join(mapped(row_of(record), field_of), ",")));
}

void write_workbook(std::span<const Record> records, tools::OutputFile& file) {
  file.lend_draft([&](const std::filesystem::path& draft) {
    lxw_workbook_options options{.constant_memory = LXW_TRUE};
    lxw_workbook* const book = workbook_new_opt(draft.string().c_str(), &options);
    // Without a date of its own it would hold the time of writing.
    lxw_doc_properties properties{.created = 946'684'800};
    if (book == nullptr || workbook_set_properties(book, &properties) != LXW_NO_ERROR) file.fail_to_write();
    lxw_worksheet* const sheet = workbook_add_worksheet(book, "summary");
    if (sheet != nullptr) fill_sheet(sheet, records);
    if (workbook_close(book) != LXW_NO_ERROR || sheet == nullptr) file.fail_to_write();
  });
}

void write_comparison(std::span<const Record> records, std::optional<tools::Container> audio,
                      const report::Link& table, ByteSink& file) {
  const std::vector<Profile> profiles = profiles_of(records);
  report::Page page("compare", "Scenarios side by side", {"compare.js"}, file);
  write_failures(records, page);
  JsonLine line;
  line.begin("measures").field("names", std::vector(all_measures.begin(), all_measures.end())).end(page);
  for (const Profile& profile : profiles) write_profile(profile, audio, page);
  write_differing_settings(profiles, page);
  for (const Pair& pair : pairs_of(profiles)) {
    line.begin("pair")
        .field("a", pair.a - profiles.data())
        .field("b", pair.b - profiles.data())
        .field("distance", pair.distance)
        .field("widest", pair.widest)
        .field("is_alike", pair.is_alike())
        .end(page);
  }
  page.finish(table);
}

}  // namespace crosstown::batch
