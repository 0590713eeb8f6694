// The system clears each page that it hands out, which can take longer than rendering into it. So large
// buffers are made of huge pages, and are kept for the next image of their size.
#include <algorithm>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <new>

#include "runtime/image/image.hpp"
#include "runtime/platform.hpp"

namespace tilewright {
namespace {

class SpareBuffers {
 public:
  static constexpr std::size_t kSmallest = std::size_t{128} << 10;
  static constexpr std::size_t kMostBytes = std::size_t{64} << 20;

  /// Never destroyed, since a buffer may outlive any other static object.
  static SpareBuffers& all() {
    static auto* const spares = new SpareBuffers;
    return *spares;
  }

  static bool suits(std::size_t size) { return size >= kSmallest && size <= kMostBytes / 4; }

  /// Null if there is none of this size.
  void* take(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(spares_, size, &Spare::size);
    if (found == spares_.end()) return nullptr;
    void* memory = found->memory;
    spares_.erase(found);
    bytes_ -= size;
    return memory;
  }

  void keep(void* memory, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    spares_.push_front({memory, size});
    for (bytes_ += size; bytes_ > kMostBytes; spares_.pop_back()) {
      bytes_ -= spares_.back().size;
      std::free(spares_.back().memory);
    }
  }

 private:
  struct Spare {
    void* memory;
    std::size_t size;
  };

  std::mutex mutex_;
  std::deque<Spare> spares_;  // the latest first
  std::size_t bytes_ = 0;
};

}  // namespace

Buffer::Buffer(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= kHugePage / 2 ? kHugePage : 64;
  const std::size_t size = (std::max<std::size_t>(bytes, 1) + alignment - 1) / alignment * alignment;
  void* memory = SpareBuffers::suits(size) ? SpareBuffers::all().take(size) : nullptr;
  if (memory == nullptr) {
    memory = std::aligned_alloc(alignment, size);
    if (memory == nullptr) throw std::bad_alloc();
    if (alignment == kHugePage) platform::prefer_huge_pages(memory, size);
  }
  memory_ = {memory, Free{size}};
}

void Buffer::Free::operator()(void* memory) const {
  if (SpareBuffers::suits(size)) return SpareBuffers::all().keep(memory, size);
  std::free(memory);
}

}  // namespace tilewright
