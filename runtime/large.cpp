#include "runtime/large.hpp"

#include <memory>

#include "runtime/parallel.hpp"
#include "runtime/platform.hpp"

namespace tilewright {

void prepare_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  if (std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  const std::size_t pages = bytes / kHugePage;
  platform::prefer_huge_pages(memory, pages * kHugePage);
  parallel_for(pages, 0,
               [memory](std::size_t page) { static_cast<volatile char*>(memory)[page * kHugePage] = 0; });
}

}  // namespace tilewright
