// MinGW's std::filesystem::path gives its text as UTF-8, but takes text by the C locale, so an accent would
// not survive the round trip. The linker's --wrap sends that one conversion here, for every path alike.
#ifdef __MINGW32__

#include <codecvt>
#include <cstdio>
#include <filesystem>

namespace crosstown::platform {

using Conversion = std::codecvt<wchar_t, char, std::mbstate_t>;

std::codecvt_base::result widen_utf8(const Conversion* self, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end,
                                     wchar_t*& to_next) __asm__("__wrap_" CROSSTOWN_PATH_CONVERSION);

std::codecvt_base::result widen_utf8(const Conversion* /*self*/, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace crosstown::platform

// The workbook's zip library opens its file by this call, which would read the name in the system's code
// page.
extern "C" std::FILE* __wrap_fopen64(const char* name, const char* mode) {
  return _wfopen(std::filesystem::path(name).c_str(), std::filesystem::path(mode).c_str());
}
#endif
