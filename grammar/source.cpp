#include "grammar/source.hpp"

#include <algorithm>

namespace tilewright {

Source::Source(std::string name, std::string text)
    : name_(std::move(name)),
      bytes_(std::move(text)),
      start_(bytes_.starts_with("\xEF\xBB\xBF") ? 3 : 0),
      line_starts_{0} {
  const std::string_view body = this->text();
  for (std::uint32_t i = 0; i < body.size(); ++i) {
    const bool lone_cr = body[i] == '\r' && !body.substr(i + 1).starts_with('\n');
    if (body[i] == '\n' || lone_cr) line_starts_.push_back(i + 1);
  }
}

int Source::line_of(std::uint32_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string_view Source::line(int number) const {
  const auto index = static_cast<std::size_t>(number - 1);
  const std::size_t end = index + 1 < line_starts_.size() ? line_starts_[index + 1] : text().size();
  std::string_view result = text().substr(line_starts_[index], end - line_starts_[index]);
  while (result.ends_with('\n') || result.ends_with('\r')) result.remove_suffix(1);
  return result;
}

Span Span::of(const Source& source, std::string_view part) {
  const auto begin = static_cast<std::uint32_t>(part.data() - source.text().data());
  return {&source, begin, begin + static_cast<std::uint32_t>(part.size())};
}

}  // namespace tilewright
