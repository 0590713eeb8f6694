#pragma once
#include <cstddef>
#include <vector>

namespace tilewright {

/// Gets memory that is about to be filled ready for that. Megabytes are asked for in huge pages, which all
/// threads fault in: taking small ones one at a time can cost more than the work that fills them. What it
/// held is lost.
void prepare_pages(void* memory, std::size_t bytes);

/// Makes room for so many items in all, and prepares it.
template <class T>
void reserve_large(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
  if (count > items.size()) prepare_pages(items.data() + items.size(), (count - items.size()) * sizeof(T));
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
