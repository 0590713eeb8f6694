#pragma once
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>

/// All that we need of the operating system and the standard library lacks. `platform.cpp` is the only file
/// that calls POSIX, so a port starts, and should end, there.
namespace tilewright::platform {

// Memory.

/// Asks for large pages, which are quicker to fault in. Only a hint.
void prefer_huge_pages(void* memory, std::size_t bytes);

// Files.

struct FileStatus {
  bool is_folder = false;
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::chrono::nanoseconds modified{};  ///< Its content.
  std::chrono::nanoseconds changed{};   ///< Its content, its name or its mode.
};

/// Through links. Nothing if there is no such file.
std::optional<FileStatus> status_of(const std::filesystem::path& path);

/// By the clock that those times come from, which may lag behind others.
std::chrono::nanoseconds file_time_now();

/// Whether the system lets this process write to a file, or make files in a folder.
bool may_write(const std::filesystem::path& path);

/// Waits until a file's bytes are on the disk. False if they cannot be.
bool sync_to_disk(const std::filesystem::path& file);

/// Gives `copy` the mode, owner and attributes of `original`. False if it still could not take its place
/// unseen, as when that has other hard links.
bool make_alike(const std::filesystem::path& original, const std::filesystem::path& copy);

/// Whether it is a folder, and no link, that belongs to this process's user.
bool is_own_folder(const std::filesystem::path& folder);

/// Makes a folder that only this user can enter. Returns what went wrong, unless that is that it exists.
std::error_code make_private_folder(const std::filesystem::path& folder);

/// From the list of users; empty if it has none.
std::filesystem::path home_folder();

// Processes.

std::filesystem::path program_path();
std::int64_t process_id();
bool is_running(std::int64_t process);
bool errors_go_to_terminal();

/// Unpredictable, for secrets. False if there are none to be had.
bool fill_with_random_bytes(std::span<std::uint8_t> bytes);

/// Makes a write past the limit on file sizes fail, where it would end the process.
void survive_file_size_limit();

/// From now on Ctrl-C and other requests to stop run `tidy` on a thread of their own, and then end the
/// process as they would have. A second request does not wait. Call it once.
void on_stop_request(std::function<void()> tidy);

/// Goes on as another program, with a null-terminated list of arguments. Returns only with what went wrong.
std::error_code become(const std::filesystem::path& program, const char* const* arguments);

}  // namespace tilewright::platform
