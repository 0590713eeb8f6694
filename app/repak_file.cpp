#include "app/repak_file.hpp"

#include <fmt/format.h>

namespace tilewright::app {

std::vector<repak::Sheet> read_repak_file(Session& session, const std::filesystem::path& file) try {
  const auto read_header = [&](const std::string& path) -> std::optional<std::string> {
    constexpr std::size_t kEnough = 256;
    const std::filesystem::path image = file.parent_path() / path;
    session.depend_on(image);
    return std::filesystem::is_regular_file(image) ? std::optional(read_file(image, kEnough)) : std::nullopt;
  };
  session.depend_on(file);
  Diagnostics problems;
  std::vector<repak::Sheet> sheets =
      repak::read_map(Source(file.string(), read_file(file, kMaxSourceBytes + 3)), read_header, problems);
  for (const Diagnostic& problem : problems.sorted()) session.report(problem);
  return sheets;
} catch (const Error& error) {
  session.report(Code::Io, file.string(), fmt::format("cannot read the map or its images: {}", error.what()));
  return {};
}

}  // namespace tilewright::app
