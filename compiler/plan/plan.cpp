#include "compiler/plan/plan.hpp"
#include "compiler/ir/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilewright {
namespace {

std::vector<std::string> check_program(const Plan& plan, const Dispatch& dispatch) {
  std::vector<std::string> problems = ir::verify(dispatch.program);
  if (!problems.empty()) return problems;
  for (const ir::Node& node : dispatch.program) {
    if (node.op == ir::Op::External || class_of(node.op) == ir::OpClass::Image) {
      problems.push_back(fmt::format("has '{}' in a per-pixel program", spec_of(node.op).name));
    } else if (node.type == ir::Type::Image) {
      const std::vector<int>& declared = node.op == ir::Op::Input ? dispatch.inputs : dispatch.outputs;
      if (node.bits >= plan.images.size() || std::ranges::count(declared, static_cast<int>(node.bits)) == 0) {
        problems.push_back(fmt::format("uses image {} without declaring it", node.bits));
      }
    }
  }
  return problems;
}

std::vector<std::string> check_dispatch(const Plan& plan, const Dispatch& dispatch,
                                        std::vector<bool>& written) {
  std::vector<std::string> problems;
  const auto exists = [&](int image) {
    const bool found = image >= 0 && image < std::ssize(plan.images);
    if (!found) problems.push_back(fmt::format("names image {}, which does not exist", image));
    return found;
  };
  const ir::OpSpec& spec = spec_of(dispatch.op);
  if (dispatch.op == ir::Op::Store) {
    problems = check_program(plan, dispatch);
  } else if (class_of(dispatch.op) != ir::OpClass::Image || dispatch.inputs.size() != spec.operands.size() ||
             dispatch.outputs.size() != spec.results.size() || !suits(dispatch.op, dispatch.attributes)) {
    problems.push_back(fmt::format("is no valid use of '{}'", spec.name));
  }
  if (dispatch.outputs.empty()) problems.emplace_back("writes nothing");
  for (const int image : dispatch.inputs) {
    if (exists(image) && !written[image] && !plan.images[image].external) {
      problems.push_back(fmt::format("reads image {} before it is written", image));
    }
  }
  for (const int image : dispatch.outputs) {
    if (!exists(image)) continue;
    if (plan.images[image].external) problems.push_back(fmt::format("writes the external image {}", image));
    if (written[image]) problems.push_back(fmt::format("writes image {} a second time", image));
    written[image] = true;
  }
  return problems;
}

std::string print_images(std::span<const int> images) {
  return images.empty() ? "nothing" : fmt::format("@{}", fmt::join(images, ", @"));
}

}  // namespace

std::int64_t Plan::peak_bytes() const {
  std::vector<std::size_t> last_use(images.size());
  for (std::size_t stage = 0; stage < dispatches.size(); ++stage) {
    for (const int image : dispatches[stage].inputs) last_use[image] = stage;
    for (const int image : dispatches[stage].outputs) last_use[image] = stage;
  }
  for (const int image : outputs) last_use[image] = dispatches.size();

  std::vector<std::int64_t> freed_after(dispatches.size() + 1);
  std::int64_t held = 0;
  std::int64_t peak = 0;
  for (std::size_t stage = 0; stage < dispatches.size(); ++stage) {
    for (const int index : dispatches[stage].outputs) {
      const PlanImage& image = images[index];
      const std::int64_t bytes = std::int64_t{image.width} * image.height * texel_bytes(image.format);
      held += bytes;
      freed_after[last_use[index]] += bytes;
    }
    peak = std::max(peak, held);
    held -= freed_after[stage];
  }
  return peak;
}

bool Plan::reads(int image) const {
  return std::ranges::any_of(dispatches, [image](const Dispatch& dispatch) {
    return std::ranges::count(dispatch.inputs, image) != 0;
  });
}

std::vector<std::string> validate(const Plan& plan) {
  std::vector<std::string> problems;
  std::vector<bool> written(plan.images.size());
  for (std::size_t i = 0; i < plan.dispatches.size(); ++i) {
    for (const std::string& problem : check_dispatch(plan, plan.dispatches[i], written)) {
      problems.push_back(fmt::format("dispatch {} {}", i, problem));
    }
  }
  for (const int image : plan.outputs) {
    if (image < 0 || image >= std::ssize(written) || !written[image]) {
      problems.push_back(fmt::format("output image {} is never written", image));
    }
  }
  return problems;
}

std::string print(const Plan& plan) {
  std::string text = fmt::format("plan {}x{}, level offset {}, frames {}\n", plan.base_width,
                                 plan.base_height, plan.bake_level_offset, plan.frames);
  for (std::size_t i = 0; i < plan.images.size(); ++i) {
    const PlanImage& image = plan.images[i];
    const bool is_output = std::ranges::count(plan.outputs, static_cast<int>(i)) != 0;
    text += fmt::format("image @{}: {} {}x{}{}\n", i, name_of(image.format), image.width, image.height,
                        image.external ? " external"
                        : is_output    ? " output"
                                       : "");
  }
  for (std::size_t i = 0; i < plan.dispatches.size(); ++i) {
    const Dispatch& dispatch = plan.dispatches[i];
    text += fmt::format("dispatch {}: {}{} {} -> {}\n{}", i,
                        dispatch.op == ir::Op::Store ? "program" : spec_of(dispatch.op).name,
                        ir::print(dispatch.attributes), print_images(dispatch.inputs),
                        print_images(dispatch.outputs), ir::print(dispatch.program));
  }
  return text;
}

}  // namespace tilewright
