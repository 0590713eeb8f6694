#pragma once

namespace tilewright {

/// Who walks a level, in metres.
struct Agent {
  double radius = 0.25;
  double height = 1.8;
  double climb = 0.4;

  bool operator==(const Agent&) const = default;
};

}  // namespace tilewright
