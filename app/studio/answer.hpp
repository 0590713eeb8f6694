#pragma once
#include <sstream>

#include "app/live/language.hpp"

namespace tilewright::app::studio {

using language::Json;

/// What `render` sends: a description, and the bytes that it points into.
class Answer {
 public:
  struct Blob {
    std::shared_ptr<const void> owner;
    std::string_view bytes;
  };

  Json head = Json::object();
  std::vector<Blob> blobs;

  /// Each of these returns the offset and the length of what it added.
  Json add(Blob blob) {
    const std::size_t length = blobs.emplace_back(std::move(blob)).bytes.size();
    size_ += length;
    return {size_ - length, length};
  }
  Json add(std::string bytes) {
    const auto kept = std::make_shared<const std::string>(std::move(bytes));
    return add({kept, *kept});
  }
  Json add_written(const std::function<void(std::ostream&)>& write) {
    std::ostringstream out;
    write(out);
    return add(std::move(out).str());
  }

 private:
  std::size_t size_ = 0;
};

}  // namespace tilewright::app::studio
