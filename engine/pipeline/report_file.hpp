#pragma once

// A render's HTML page. It stands between the play and the composer, to see the events go by.
#include "pipeline/output_file.hpp"
#include "pipeline/output_names.hpp"
#include "pipeline/play.hpp"
#include "report/city_page.hpp"

namespace crosstown::pipeline {

class ReportFile final : public events::EventSource {
 public:
  /// Refuses a play that is too long for a browser.
  ReportFile(Play& play, const OutputNames& names, SampleRate rate);

  std::optional<events::Event> next() override;
  report::CityPage& page() { return page_; }
  OutputFile* file() { return &file_; }

 private:
  Play& play_;
  OutputFile file_;
  report::CityPage page_;
};

}  // namespace crosstown::pipeline
