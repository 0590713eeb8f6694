#pragma once
#include <memory>
#include <vector>

#include "runtime/platform.hpp"

namespace tilewright {

/// Makes room for so many items. Where that is megabytes, it asks for huge pages: taking small ones a fault
/// at a time can cost more than the work that fills them.
template <class T>
void reserve_large(std::vector<T>& items, std::size_t count) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  items.reserve(count);
  void* start = items.data();
  std::size_t bytes = count * sizeof(T);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    platform::prefer_huge_pages(start, bytes / kHugePage * kHugePage);
}

/// So many default items, in such room.
template <class T>
std::vector<T> large_vector(std::size_t count) {
  std::vector<T> items;
  reserve_large(items, count);
  items.resize(count);
  return items;
}

}  // namespace tilewright
