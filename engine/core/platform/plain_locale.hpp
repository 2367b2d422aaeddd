// While it lives, this thread orders text and reads and writes numbers as the "C" locale does.
#pragma once

#include <clocale>
#include <string>

namespace crosstown::platform {

class PlainLocale {
 public:
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;

#ifdef _WIN32
  // With a C library that has no locale for each thread, the game's own is left alone.
  PlainLocale() {
    if (earlier_mode_ != refused) std::setlocale(LC_ALL, "C");
  }
  ~PlainLocale() {
    if (earlier_mode_ == refused) return;
    std::setlocale(LC_ALL, earlier_.c_str());
    _configthreadlocale(earlier_mode_);
  }

 private:
  static constexpr int refused = -1;
  int earlier_mode_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  std::string earlier_ = std::setlocale(LC_ALL, nullptr);
#else
  PlainLocale() = default;
  ~PlainLocale() { uselocale(earlier_); }

 private:
  static locale_t plain() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t earlier_ = uselocale(plain());
#endif
};

}  // namespace crosstown::platform
