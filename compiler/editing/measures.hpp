#pragma once
#include <array>

#include "compiler/schema/functions.hpp"

namespace tilewright::editing {

/// What may follow `Input.`, `Host.` and `Cell.`.
inline std::array<std::pair<std::string_view, std::span<const schema::HostMeasure>>, 3> measures_by_owner() {
  return {{{"Input", schema::input_measures()},
           {"Host", schema::host_measures()},
           {"Cell", schema::cell_measures()}}};
}

}  // namespace tilewright::editing
