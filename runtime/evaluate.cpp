#include "runtime/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "grammar/diagnostic.hpp"
#include "runtime/filters/filters.hpp"
#include "runtime/parallel.hpp"
#include "runtime/tape/tape.hpp"

namespace tilewright {
namespace {

void run_program(const Tape& tape, PixelBlock where, int width, int height) {
  constexpr int kBlocksPerTicket = 32;
  const int columns = (width + static_cast<int>(kBlockWidth) - 1) / static_cast<int>(kBlockWidth);
  const int rows = (height + static_cast<int>(kBlockHeight) - 1) / static_cast<int>(kBlockHeight);
  const int blocks = columns * rows;
  const int ticket_count = (blocks + kBlocksPerTicket - 1) / kBlocksPerTicket;
  // Blocks are taken down each column of a band of this many rows, and then across it.
  const int band = tape.prefers_columns ? kBlocksPerTicket / 2 : 1;
  parallel_workers(ticket_count, [&](Tickets& tickets) {
    Machine machine(tape, std::int64_t{width} * height / std::min(ticket_count, thread_count()));
    PixelBlock block = where;
    while (const std::optional<std::size_t> ticket = tickets.next()) {
      const int first = static_cast<int>(*ticket) * kBlocksPerTicket;
      for (int index = first; index < std::min(first + kBlocksPerTicket, blocks); ++index) {
        const int top = index / (band * columns) * band;
        const int tall = std::min(band, rows - top);
        const int within = index - top * columns;
        block.x = within / tall * static_cast<int>(kBlockWidth);
        block.y = where.top + (top + within % tall) * static_cast<int>(kBlockHeight);
        machine.run(block);
      }
    }
  });
}

/// A band is small enough to stay in the cache, and large enough to keep each thread busy.
void run_in_bands(const Tape& tape, PixelBlock where, const PlanImage& whole, Image& band,
                  const BandSink& sink) {
  constexpr std::size_t kBytesForThread = std::size_t{2} << 20;
  const std::size_t row_bytes = static_cast<std::size_t>(whole.width) * texel_bytes(whole.format);
  const auto rows = static_cast<int>(
      std::bit_ceil(std::clamp<std::size_t>(kBytesForThread * thread_count() / row_bytes, 256, kMaxSide)));
  for (; where.top < whole.height; where.top += rows) {
    const int height = std::min(rows, whole.height - where.top);
    const Portion portion(1.0 * height / whole.height);
    if (band.height() != height) band = Image(whole.format, whole.width, height);
    run_program(tape, where, whole.width, height);
    sink(band);
  }
}

/// An external is any RGBA image, unless the plan says just what it is.
bool suits(const Image* image, const PlanImage& wanted) {
  if (image == nullptr || image->empty()) return false;
  return wanted.width == 0 ? channels_of(image->format()) == 4 : image->format() == wanted.format;
}

/// In per-pixel operations, roughly.
double cost_of(const Dispatch& dispatch) {
  constexpr double kFilter = 50;
  return dispatch.op == ir::Op::Store ? static_cast<double>(dispatch.program.size()) : kFilter;
}

void run_filter(const Dispatch& dispatch, std::span<const Image* const> inputs, std::span<Image> outputs) {
  const Image& source = *inputs[dispatch.inputs[0]];
  Image& result = outputs[dispatch.outputs[0]];
  if (dispatch.op == ir::Op::Blur) {
    const auto& blur = ir::attributes_of<ir::Blur>(dispatch);
    result = gaussian_blur(source, blur.sigma[0], blur.sigma[1], blur.wrap);
  } else if (dispatch.op == ir::Op::BoxBlur) {
    const auto& box = ir::attributes_of<ir::BoxBlur>(dispatch);
    result = box_blur(source, box.size[0], box.size[1], box.wrap);
  } else if (dispatch.op == ir::Op::Distance) {
    result = distance_transform(source, ir::attributes_of<ir::Distance>(dispatch).wrap);
  } else if (dispatch.op == ir::Op::Islands) {
    const auto& islands = ir::attributes_of<ir::Islands>(dispatch);
    std::ranges::move(label_islands(source, islands.diagonals_connect, islands.wrap), &result);
  } else if (dispatch.op == ir::Op::Unpack) {
    const auto& wanted = ir::attributes_of<ir::Unpack>(dispatch);
    std::ranges::move(unpack(source, wanted.is_colour, wanted.most_width, wanted.most_height), &result);
  } else if (dispatch.op == ir::Op::Extrema) {
    result = extrema(source);
  } else {
    throw std::logic_error("an image operation has no filter");
  }
}

}  // namespace

Evaluator::Evaluator(const Evaluator& other) = default;
Evaluator::~Evaluator() = default;

Evaluator::Evaluator(const Plan& plan) : plan_(plan), last_reader_(plan.images.size()) {
  if (const std::vector<std::string> problems = validate(plan); !problems.empty()) {
    throw Error("the plan is not valid: " + problems.front());
  }
  for (const Dispatch& dispatch : plan.dispatches) {
    for (const int image : dispatch.outputs) last_reader_[image] = tapes_.size();
    for (const int image : dispatch.inputs) last_reader_[image] = tapes_.size();
    tapes_.push_back(assemble(dispatch.program));
  }
  for (const int image : plan.outputs) last_reader_[image] = tapes_.size();
}

Evaluation Evaluator::run(const Bindings& bindings, int frame) const { return evaluate(bindings, frame, {}); }

void Evaluator::stream(const Bindings& bindings, int frame, const BandSink& sink) const {
  const std::vector<Dispatch>& stages = plan_.dispatches;
  if (!stages.empty() && stages.back().op == ir::Op::Store && stages.back().outputs == plan_.outputs) {
    static_cast<void>(evaluate(bindings, frame, sink));
  } else {
    sink(*run(bindings, frame).outputs.at(0));
  }
}

Evaluation Evaluator::evaluate(const Bindings& bindings, int frame, const BandSink& sink) const {
  std::vector<Image> images(plan_.images.size());
  std::vector<const Image*> inputs;
  for (std::size_t i = 0; i < images.size(); ++i) {
    const bool external = plan_.images[i].external;
    inputs.push_back(!external ? &images[i] : i < bindings.size() ? bindings[i].get() : nullptr);
    if (external && plan_.reads(static_cast<int>(i)) && !suits(inputs[i], plan_.images[i]))
      throw Error(fmt::format("external image {} is not bound to an RGBA image", i));
  }

  Evaluation result;
  int held = 0;
  double whole_cost = 0;
  for (const Dispatch& dispatch : plan_.dispatches) whole_cost += cost_of(dispatch);
  for (std::size_t stage = 0; stage < tapes_.size(); ++stage) {
    const Dispatch& dispatch = plan_.dispatches[stage];
    const Portion portion(cost_of(dispatch) / whole_cost);
    const PixelBlock where{.frame = frame, .inputs = inputs, .outputs = images};
    const PlanImage& size = plan_.images[dispatch.outputs[0]];
    if (sink && stage + 1 == tapes_.size()) {
      run_in_bands(tapes_[stage], where, size, images[dispatch.outputs[0]], sink);
    } else if (dispatch.op == ir::Op::Store) {
      for (const int i : dispatch.outputs) images[i] = Image(plan_.images[i].format, size.width, size.height);
      run_program(tapes_[stage], where, size.width, size.height);
    } else {
      run_filter(dispatch, inputs, images);
    }
    held += static_cast<int>(dispatch.outputs.size());
    result.peak_images = std::max(result.peak_images, held);
    for (const std::vector<int>* touched : {&dispatch.inputs, &dispatch.outputs}) {
      for (const int i : *touched) {
        if (last_reader_[i] != stage || images[i].empty()) continue;
        images[i] = Image();
        --held;
      }
    }
  }

  std::vector<std::shared_ptr<const Image>> kept(images.size());
  for (const int i : plan_.outputs) {
    if (!kept[i]) kept[i] = std::make_shared<const Image>(std::move(images[i]));
    result.outputs.push_back(kept[i]);
  }
  return result;
}

}  // namespace tilewright
