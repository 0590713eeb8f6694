#pragma once
#include <httplib.h>
#undef _res  // A macro of <resolv.h>, and a name in Eigen.

namespace tilewright::app::studio {

/// Lets in only the page of this run, on this machine.
class Guard {
 public:
  explicit Guard(int port);

  /// The secret that every path starts with, as `/TOKEN/`.
  [[nodiscard]] const std::string& prefix() const { return prefix_; }
  /// Why a request is refused, or "".
  [[nodiscard]] std::string_view objection_to(const httplib::Request& request) const;

  /// For every response: the page runs only its own code, in no frame, and never passes on its address.
  static httplib::Headers headers();

 private:
  std::string port_;
  std::string prefix_;
};

}  // namespace tilewright::app::studio
