#pragma once
#include <atomic>
#include <list>
#include <mutex>
#include <string>

/// How far a long job has come. The job's owner makes a `Meter` and opens a `Portion` of it. The code that it
/// calls divides that among its own steps, and a parallel loop among its items, without knowing whose job it
/// is part of. Where no Portion is open all of this does nothing.
///
///     Meter meter;                 // another thread may draw meter.done()
///     const Portion job(&meter, 1);
///     { const Portion step(0.8); bake(...); }
///     { const Portion step(0.2); encode_png(...); }
namespace tilewright {

class Meter {
 public:
  /// From 0 to 1.
  [[nodiscard]] double done() const { return done_.load(std::memory_order_relaxed); }
  void advance(double amount) { done_.fetch_add(amount, std::memory_order_relaxed); }

  /// While it lives, the job is busy with something of that name, such as an asset.
  class Activity {
   public:
    Activity(Meter* meter, std::string name);
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity();

   private:
    Meter* meter_;
    std::list<std::string>::iterator entry_;
  };

  /// The name of the oldest activity, or "".
  [[nodiscard]] std::string busy_with() const;

 private:
  std::atomic<double> done_ = 0;
  mutable std::mutex mutex_;
  std::list<std::string> activities_;
};

/// The part of a job that this thread is at while it lives. What its steps leave counts as done at its end.
class Portion {
 public:
  struct Share {
    Meter* meter = nullptr;
    double amount = 0;
  };

  Portion(Meter* meter, double amount);
  /// That fraction of the Portion that is open, as far as any of it is left.
  explicit Portion(double fraction);
  Portion(const Portion&) = delete;
  Portion& operator=(const Portion&) = delete;
  ~Portion();

  /// Takes all that is left of the open Portion, for a loop to hand out.
  static Share take_rest();

 private:
  Portion* outer_;
  Meter* meter_;
  double whole_;
  double left_;
};

}  // namespace tilewright
