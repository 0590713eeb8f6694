#include "compiler/document/formulas.hpp"

#include <fmt/format.h>

#include <charconv>
#include <functional>
#include <ranges>

#include "compiler/document/read_field.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

/// Folds terms to constants. `read` gives those that are more than arithmetic.
struct Folder {
  using Reader = std::function<std::optional<ir::Value>(const Term&, std::span<const ir::Value>)>;

  ir::Builder& builder;
  std::uint64_t seed;
  Reader read;

  static constexpr int kMostCalls = 100'000;
  int calls = 0;

  /// `arguments` are those of the Function whose body it is.
  [[nodiscard]] std::optional<ir::Value> fold(const Term& term, std::span<const ir::Value> arguments = {}) {
    if (term.kind == Term::Kind::Argument)
      return term.integer < arguments.size() ? std::optional(arguments[term.integer]) : std::nullopt;
    std::vector<ir::Value> operands;
    operands.reserve(term.operands.size());
    for (const Term& operand : term.operands) {
      const std::optional<ir::Value> value = fold(operand, arguments);
      if (!value) return std::nullopt;
      operands.push_back(*value);
    }
    if (std::optional<ir::Value> value = read(term, operands)) return value;
    if (term.kind == Term::Kind::Call)
      return ++calls > kMostCalls ? std::nullopt : fold(term.body->term, operands);
    if (term.kind == Term::Kind::Number) return builder.f32(term.number);
    if (term.kind == Term::Kind::Negate) return -operands[0];
    if (term.kind == Term::Kind::Function && !operands.empty() && term.function->name != "Wave") {
      const ir::Value zero = builder.f32(0);
      return term.function->lower(operands, {{zero, zero}, zero, builder.u64(seed)});
    }
    if (term.kind != Term::Kind::Chain) return std::nullopt;
    for (std::size_t i = 1; i < operands.size(); ++i)
      operands[0] = schema::apply_operator(term.operands[i].op, operands[0], operands[i]);
    return operands[0];
  }
};

/// The shortest decimal of the float, so that 0.1 * 3 metres snaps where a person expects.
std::optional<double> decimal_of(const std::optional<ir::Value>& value) {
  if (!value || !value->range().bounded()) return std::nullopt;
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value->node().as_float()).ptr;
  double number = 0;
  std::from_chars(digits.data(), end, number);
  return number;
}

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const std::array operands{a ^ b};
  return ir::fold(ir::Op::Hash, operands, nullptr);
}

}  // namespace

std::optional<double> constant_of(const Term& term) {
  ir::Builder builder;
  const auto nothing = [](const Term& /*term*/, std::span<const ir::Value> /*operands*/) {
    return std::nullopt;
  };
  return decimal_of(Folder{builder, 0, nothing}.fold(term));
}

Formulas::Formulas(const Vector3& host, std::uint64_t seed, std::uint64_t id, Diagnostics& diagnostics)
    : host_(host), seed_(mixed(seed, 0)), diagnostics_(diagnostics), frames_{{nullptr, 0, id}} {}

Formulas::~Formulas() = default;

Formulas::Copy::Copy(Formulas& formulas, const Block& block, int index, std::uint64_t seed)
    : formulas_(formulas) {
  // It comes from the name, so that adding a block changes no other's random values.
  std::uint64_t id = mixed(formulas.frames_.back().id, seed);
  for (const char letter : lower_case(block.name))
    id = id * 0x100000001b3 ^ static_cast<std::uint8_t>(letter);
  formulas.frames_.push_back({&block, index, mixed(mixed(id, 0), index)});
}

Formulas::Copy::~Copy() { formulas_.frames_.pop_back(); }

const Formulas::Frame* Formulas::frame_of(const Term& term) {
  if (term.target == nullptr) return &frames_.back();
  for (const Frame& frame : std::views::reverse(frames_)) {
    if (frame.block == term.target) return &frame;
  }
  if (!term.target->holds_solids()) return nullptr;
  diagnostics_.report(Code::Unresolved, term.span,
                      fmt::format("this is read outside the Group '{}'", term.target->name));
  is_reported_ = true;
  return nullptr;
}

std::optional<ir::Value> Formulas::read_value(const Term& use) {
  const auto [entry, added] = values_.try_emplace(use.target);
  if (entry->second) return entry->second;
  // Brackets and references are each limited, but their product must fit the stack too.
  constexpr int kDeepest = 2048;
  const Term& source = (*use.target)[key::value::kSource].term;
  const int depth = depth_of(source);
  if (!added || depth_ + depth > kDeepest) {
    diagnostics_.report(added ? Code::Limit : Code::Cycle, use.span,
                        added ? "expressions and references nest more than 2,048 levels deep in all"
                              : fmt::format("'{}' needs itself", use.target->name));
    is_reported_ = true;
    return std::nullopt;
  }
  depth_ += depth;
  entry->second = Folder{*builder_, seed_, std::bind_front(&Formulas::read, this)}.fold(source);
  depth_ -= depth;
  return entry->second;
}

std::optional<ir::Value> Formulas::read(const Term& term, std::span<const ir::Value> operands) {
  ++steps_;
  if (term.kind == Term::Kind::Function && term.function->name == "Hash") has_read_seed_ = true;
  if (term.kind == Term::Kind::Field && term.target->is(BlockKind::Value)) return read_value(term);
  if (term.kind == Term::Kind::Cell && measure_cell)
    return builder_->f32(static_cast<float>(measure_cell(static_cast<CellMeasure>(term.integer))));
  if (term.kind == Term::Kind::Host) {
    has_read_host_ = true;
    return builder_->f32(static_cast<float>(host_.at(term.integer)));
  }
  if (term.kind == Term::Kind::Random && operands[0].node().type == ir::Type::U64) {
    has_read_id_ = has_read_seed_ = true;
    return lerp(operands[1], operands[2],
                schema::random_draw(builder_->u64(seed_), term.integer, operands[0]));
  }
  const Frame* frame =
      term.kind == Term::Kind::Index || term.kind == Term::Kind::Id ? frame_of(term) : nullptr;
  if (frame == nullptr) return std::nullopt;
  return term.kind == Term::Kind::Id ? builder_->u64(frame->id)
                                     : builder_->f32(static_cast<float>(frame->index));
}

std::optional<double> Formulas::evaluate(const Term& term) {
  constexpr std::size_t kMostNodes = 2000;  // so that the builder stays in the cache
  constexpr std::int64_t kMostSteps = 5'000'000;
  if (steps_ > kMostSteps) {
    if (failures_++ == 0)
      diagnostics_.report(Code::Limit, term.span,
                          "the Geometry's expressions take more than 5 million steps");
    return std::nullopt;
  }
  if (!builder_ || builder_->nodes().size() > kMostNodes) builder_ = std::make_unique<ir::Builder>();
  values_.clear();
  is_reported_ = false;
  Folder folder{*builder_, seed_, std::bind_front(&Formulas::read, this)};
  if (const std::optional<double> number = decimal_of(folder.fold(term))) return number;
  ++failures_;
  if (folder.calls > Folder::kMostCalls) {
    diagnostics_.report(Code::Limit, term.span, "working out this number takes more than 100,000 calls");
  } else if (!is_reported_) {
    diagnostics_.report(Code::BadValue, term.span, fmt::format("expected {}", kFixedNumber));
  }
  return std::nullopt;
}

std::array<double, 3> Formulas::numbers(const Field& field, std::size_t count) {
  if (field.formulas.empty()) return field.numbers;
  std::array<double, 3> numbers = field.numbers;
  std::size_t used = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!std::isnan(numbers[i])) continue;
    // One formula may stand for all three.
    const std::optional<double> number =
        used < field.formulas.size() ? evaluate(field.formulas[used++]) : numbers[0];
    if (!number) return default_of(*field.spec).numbers;
    numbers[i] = *number;
  }
  const bool is_pair = field.spec->takes_pair && field.numbers[2] == 0;
  const Field checked =
      field_of_numbers(*field.spec, std::span(numbers).first(is_pair ? 2 : count), field.span, diagnostics_);
  if (checked.given) return checked.numbers;
  ++failures_;
  return default_of(*field.spec).numbers;
}

std::vector<double> Formulas::points(const Field& field) {
  std::vector<double> points = field.points;
  auto formula = field.formulas.begin();
  for (double& number : points) {
    if (!std::isnan(number)) continue;
    const std::optional<double> value = evaluate(*formula);
    if (!value) return {};
    number = *value;
    if (!field_of_numbers(*field.spec, {&number, 1}, (formula++)->span, diagnostics_).given) {
      ++failures_;
      return {};
    }
  }
  return points;
}

std::vector<Override> Formulas::settings(const Block& set) {
  std::vector<Override> settings;
  for (std::size_t i = 0; i < set.settings.size(); ++i) {
    const auto formula = set.formulas.find(i);
    if (formula == set.formulas.end()) {
      settings.push_back(set.settings[i]);
    } else if (const std::optional<double> number = evaluate(formula->second)) {
      settings.emplace_back(set.settings[i]).text = fmt::format("{}", *number);
    }
  }
  return settings;
}

std::vector<Property> Formulas::properties(const Block& block) {
  std::vector<Property> properties = block.properties;
  for (const auto& [index, formula] : block.formulas) properties[index].value = evaluate(formula).value_or(0);
  return properties;
}

}  // namespace tilewright
