#include "runtime/platform.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "grammar/text.hpp"

namespace tilewright::platform {
namespace {

namespace fs = std::filesystem;

std::chrono::nanoseconds duration_of(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Access control lists are among them.
bool copy_attributes(const fs::path& from, const fs::path& to) {
  constexpr std::size_t kMostBytes = 65536;  // Linux's limit, for the names and for a value
  std::string names(kMostBytes, '\0');
  const ssize_t length = listxattr(from.c_str(), names.data(), names.size());
  if (length < 0) return errno == ENOTSUP;
  names.resize(length);
  std::string value(kMostBytes, '\0');
  for (const std::string_view listed : split(names, '\0')) {
    const std::string name(listed);
    if (name.empty()) continue;
    const ssize_t size = getxattr(from.c_str(), name.c_str(), value.data(), value.size());
    if (size < 0 || setxattr(to.c_str(), name.c_str(), value.data(), size, 0) != 0) return false;
  }
  return true;
}

// A signal handler may do little more than post a semaphore.
sem_t signalled;
std::atomic<int> signal_number = 0;

extern "C" void note_signal(int number) {
  signal_number = number;
  std::signal(number, SIG_DFL);
  sem_post(&signalled);
}

}  // namespace

void prefer_huge_pages(void* memory, std::size_t bytes) { madvise(memory, bytes, MADV_HUGEPAGE); }

std::optional<FileStatus> status_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStatus{.is_folder = S_ISDIR(status.st_mode),
                    .device = status.st_dev,
                    .inode = status.st_ino,
                    .size = status.st_size,
                    .modified = duration_of(status.st_mtim),
                    .changed = duration_of(status.st_ctim)};
}

std::chrono::nanoseconds file_time_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return duration_of(now);
}

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool sync_to_disk(const fs::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = fsync(descriptor) == 0;
  close(descriptor);
  return synced;
}

bool make_alike(const fs::path& original, const fs::path& copy) {
  struct stat status{};
  return stat(original.c_str(), &status) == 0 && chmod(copy.c_str(), status.st_mode & ALLPERMS) == 0 &&
         status.st_nlink == 1 && chown(copy.c_str(), status.st_uid, status.st_gid) == 0 &&
         copy_attributes(original, copy);
}

bool is_own_folder(const fs::path& folder) {
  struct stat status{};
  return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

std::error_code make_private_folder(const fs::path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST) return {};
  return {errno, std::generic_category()};
}

fs::path home_folder() {
  const passwd* user = getpwuid(geteuid());
  return user != nullptr ? user->pw_dir : "";
}

fs::path program_path() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown);
}

std::int64_t process_id() { return getpid(); }
bool is_running(std::int64_t process) { return kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH; }
bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }
bool fill_with_random_bytes(std::span<std::uint8_t> bytes) {
  return getentropy(bytes.data(), bytes.size()) == 0;
}
void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

void on_stop_request(std::function<void()> tidy) {
  sem_init(&signalled, 0, 0);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const bool was_ignored = std::signal(number, note_signal) == SIG_IGN;
    if (was_ignored) std::signal(number, SIG_IGN);
  }
  std::thread([tidy = std::move(tidy)] {
    while (sem_wait(&signalled) != 0) continue;
    tidy();
    std::raise(signal_number);
  }).detach();
}

std::error_code become(const fs::path& program, const char* const* arguments) {
  execv(program.c_str(), const_cast<char* const*>(arguments));
  return {errno, std::generic_category()};
}

}  // namespace tilewright::platform
