#include "runtime/progress.hpp"

#include <algorithm>
#include <utility>

namespace tilewright {
namespace {

thread_local Portion* open_portion = nullptr;

}  // namespace

Portion::Portion(Meter* meter, double amount)
    : outer_(std::exchange(open_portion, this)), meter_(meter), whole_(amount), left_(amount) {}

Portion::Portion(double fraction) : Portion(nullptr, 0) {
  if (outer_ == nullptr) return;
  meter_ = outer_->meter_;
  whole_ = left_ = std::min(outer_->left_, outer_->whole_ * fraction);
  outer_->left_ -= whole_;
}

Portion::~Portion() {
  if (meter_ != nullptr) meter_->advance(left_);
  open_portion = outer_;
}

Portion::Share Portion::take_rest() {
  if (open_portion == nullptr || open_portion->left_ == 0) return {};
  return {open_portion->meter_, std::exchange(open_portion->left_, 0)};
}

}  // namespace tilewright
