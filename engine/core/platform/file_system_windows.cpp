#ifdef _WIN32

#include "core/platform/file_system.hpp"

#include <fcntl.h>
#include <io.h>
#include <ext/stdio_filebuf.h>

#include <array>

#include "core/platform/windows.hpp"

namespace crosstown::platform {

namespace fs = std::filesystem;

namespace {

// The C library's own calls would forbid others to rename or remove the file while it is open.
Handle open_shared(const fs::path& path, DWORD access, DWORD creation, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  Handle file = owned(CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr));
  succeeded(file != nullptr);
  return file;
}

int as_descriptor(Handle file, int flags) {
  return file ? _open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), flags | _O_BINARY) : -1;
}

std::FILE* as_stream(Handle file, const char* mode, int flags = 0) {
  const int descriptor = as_descriptor(std::move(file), flags);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, mode);
}

std::optional<BY_HANDLE_FILE_INFORMATION> facts_of_open(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &facts) == 0)
    return std::nullopt;
  return facts;
}

std::optional<BY_HANDLE_FILE_INFORMATION> facts_of(const fs::path& path) {
  if (path == "/dev/stdin") return facts_of_open(GetStdHandle(STD_INPUT_HANDLE));
  if (path == "/dev/stdout") return facts_of_open(GetStdHandle(STD_OUTPUT_HANDLE));
  // To open a named pipe would use up its connection.
  if (path.native().starts_with(LR"(\\.\)")) return std::nullopt;
  const Handle file = open_shared(path, 0, OPEN_EXISTING);
  return file ? facts_of_open(file.get()) : std::nullopt;
}

bool resize(HANDLE file, std::size_t size) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
  return succeeded(SetFileInformationByHandle(file, FileEndOfFileInfo, &end, sizeof end));
}

}  // namespace

std::optional<FileIdentity> identity_of(const fs::path& path) {
  const auto facts = facts_of(path);
  if (!facts) return std::nullopt;
  return FileIdentity{facts->dwVolumeSerialNumber,
                      std::uint64_t{facts->nFileIndexHigh} << 32 | facts->nFileIndexLow};
}

bool has_other_hard_links(const fs::path& path) {
  const auto facts = facts_of(path);
  return facts && facts->nNumberOfLinks > 1;
}

bool may_write(const fs::path& path) { return _waccess(path.c_str(), W_OK) == 0; }
bool means_no_room(int fault) { return fault == ENOSPC || fault == EFBIG; }

std::ifstream open_input(const fs::path& path) {
  std::ifstream file;
  if (const int descriptor = open_descriptor(path); descriptor >= 0) {
    __gnu_cxx::stdio_filebuf<char> opened(descriptor, std::ios::in | std::ios::binary);
    file.rdbuf()->swap(opened);
  }
  if (!file.is_open()) file.setstate(std::ios::failbit);
  return file;
}

int open_descriptor(const fs::path& path) {
  return as_descriptor(open_shared(path, GENERIC_READ, OPEN_EXISTING), _O_RDONLY);
}

std::FILE* open_output(const fs::path& path, Opening opening) {
  if (opening == Opening::at_the_end)
    return as_stream(open_shared(path, GENERIC_WRITE, OPEN_ALWAYS), "ab", _O_APPEND);
  return as_stream(
      open_shared(path, GENERIC_WRITE, opening == Opening::only_if_new ? CREATE_NEW : CREATE_ALWAYS), "wb");
}

std::FILE* open_standard_output() { return _fdopen(_dup(_fileno(stdout)), "wb"); }

// The C library's tmpfile writes in the root of the drive, where few users may.
std::FILE* open_temporary() {
  std::array<wchar_t, MAX_PATH + 1> folder{};
  std::array<wchar_t, MAX_PATH + 1> name{};
  if (!succeeded(GetTempPathW(MAX_PATH, folder.data()) != 0 &&
                 GetTempFileNameW(folder.data(), L"ct", 0, name.data()) != 0))
    return nullptr;
  constexpr DWORD flags = FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE;
  return as_stream(open_shared(name.data(), GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS, flags), "w+b");
}

std::string path_of_temporary(std::FILE* file) {
  std::wstring name(2 * MAX_PATH, L'\0');
  auto* const handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
  name.resize(GetFinalPathNameByHandleW(handle, name.data(), static_cast<DWORD>(name.size()), 0));
  // The standard library does not understand the long form of a path.
  constexpr std::wstring_view on_a_share = LR"(\\?\UNC\)";
  constexpr std::wstring_view on_a_drive = LR"(\\?\)";
  if (name.starts_with(on_a_share)) name.replace(0, on_a_share.size(), LR"(\\)");
  if (name.starts_with(on_a_drive)) name.erase(0, on_a_drive.size());
  return fs::path(name).string();
}

// Virus scanners and indexers hold a new file for a moment, so a refusal is tried again.
bool replace_file(const fs::path& from, const fs::path& to) {
  constexpr int most_tries = 20;
  constexpr DWORD pause_milliseconds = 25;
  for (int tries = 1; !succeeded(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING)); ++tries) {
    if (tries == most_tries || (errno != EACCES && errno != EBUSY)) return false;
    Sleep(pause_milliseconds);
  }
  return true;
}

bool overwrite_file(const fs::path& path, std::string_view bytes) {
  const Handle file = open_shared(path, GENERIC_WRITE, OPEN_EXISTING);
  DWORD written = 0;
  return file && resize(file.get(), bytes.size()) &&
         succeeded(
             WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr)) &&
         written == bytes.size();
}

bool remove_file(const fs::path& path) { return succeeded(DeleteFileW(path.c_str())); }

}  // namespace crosstown::platform

#endif
