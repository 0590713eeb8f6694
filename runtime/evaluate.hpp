#pragma once
#include <functional>
#include <memory>
#include <vector>

#include "compiler/plan/plan.hpp"
#include "runtime/image/image.hpp"

namespace tilewright {

struct Tape;

/// The texels of a plan's externals, by image number.
using Bindings = std::vector<std::shared_ptr<const Image>>;

struct Evaluation {
  std::vector<std::shared_ptr<const Image>> outputs;  ///< In the order of `Plan::outputs`.
  int peak_images = 0;                                ///< The most images held at once, externals aside.
};

/// Takes an image's rows from the top, a band at a time. Each band but the last has a power of two of them.
using BandSink = std::function<void(const Image& band)>;

/// Runs a plan, which must outlive it. Any number of threads may evaluate frames at once.
class Evaluator {
 public:
  /// Throws `Error` for a plan that `validate` refuses.
  explicit Evaluator(const Plan& plan);
  Evaluator(const Evaluator& other);
  Evaluator& operator=(const Evaluator&) = delete;
  ~Evaluator();

  /// Throws `Error` while an external is unbound; black is never substituted.
  [[nodiscard]] Evaluation run(const Bindings& bindings = {}, int frame = 0) const;

  /// For a plan with one output. Where a per-pixel program makes it last, it is never whole in memory.
  void stream(const Bindings& bindings, int frame, const BandSink& sink) const;

 private:
  /// With a sink, the last stage goes to that.
  [[nodiscard]] Evaluation evaluate(const Bindings& bindings, int frame, const BandSink& sink) const;

  const Plan& plan_;
  std::vector<Tape> tapes_;               // one for each dispatch
  std::vector<std::size_t> last_reader_;  // for each image
};

}  // namespace tilewright
