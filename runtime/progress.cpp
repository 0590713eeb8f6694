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

Meter::Activity::Activity(Meter* meter, std::string name) : meter_(meter) {
  if (meter_ == nullptr) return;
  const std::scoped_lock lock(meter_->mutex_);
  entry_ = meter_->activities_.insert(meter_->activities_.end(), std::move(name));
}

Meter::Activity::~Activity() {
  if (meter_ == nullptr) return;
  const std::scoped_lock lock(meter_->mutex_);
  meter_->activities_.erase(entry_);
}

std::string Meter::busy_with() const {
  const std::scoped_lock lock(mutex_);
  return activities_.empty() ? "" : activities_.front();
}

}  // namespace tilewright
