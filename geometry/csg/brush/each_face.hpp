#pragma once
#include "geometry/csg/brush/wireframe.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::csg {

/// Each thread calls `make_worker` once, and what that returns with the indices of faces. A very large face
/// is work enough by itself, so those are started first.
template <class MakeWorker>
void for_each_face_in_parallel(const Wireframe& wireframe, const MakeWorker& make_worker) {
  constexpr std::size_t kLarge = 2000;
  constexpr std::size_t kInBlock = 256;
  std::vector<std::uint32_t> large;
  std::vector<std::uint32_t> small;
  for (std::uint32_t i = 0; i < wireframe.faces.size(); ++i)
    (wireframe.faces[i].edges.size() >= kLarge ? large : small).push_back(i);
  parallel_workers(large.size() + (small.size() + kInBlock - 1) / kInBlock, [&](Tickets& tickets) {
    auto worker = make_worker();
    while (const std::optional<std::size_t> ticket = tickets.next()) {
      if (*ticket < large.size()) {
        worker(large[*ticket]);
        continue;
      }
      const std::size_t first = (*ticket - large.size()) * kInBlock;
      for (std::size_t i = first; i < std::min(first + kInBlock, small.size()); ++i) worker(small[i]);
    }
  });
}

}  // namespace tilewright::csg
