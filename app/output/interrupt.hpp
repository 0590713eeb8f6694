#pragma once
#include <functional>
#include <list>

namespace tilewright::app {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP run `tidy` on a thread of their own, and then end the program
/// at once, whatever it is doing. `tidy` may wait for a step that must not be cut in two.
class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> tidy);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace tilewright::app
