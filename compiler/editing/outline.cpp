#include "compiler/editing/outline.hpp"

#include <algorithm>

#include "compiler/document/check.hpp"

namespace tilewright::editing {
namespace {

using syntax::Expr;

std::uint32_t begin_of(const Statement& statement) { return statement.start.begin; }

void add_tokens(const Expr& expr, std::vector<Token>& tokens) {
  using enum Token::Role;
  std::span<const Expr> rest = expr.operands;
  switch (expr.kind) {
    case Expr::Kind::Chain:
    case Expr::Kind::List: break;
    case Expr::Kind::Signed:
      tokens.push_back({Sign, {expr.span.source, expr.span.begin, expr.span.begin + 1}, &expr});
      break;
    case Expr::Kind::Call:
      tokens.push_back({Callee, rest[0].span, &expr});
      rest = rest.subspan(1);
      break;
    case Expr::Kind::Member:
      tokens.insert(tokens.end(), {{Name, rest[0].span, &expr}, {Channel, rest[1].span, &expr}});
      return;
    case Expr::Kind::Name: tokens.push_back({Name, expr.span, &expr}); return;
    case Expr::Kind::Operator: tokens.push_back({Operator, expr.span, &expr}); return;
    default: tokens.push_back({Literal, expr.span, &expr}); return;
  }
  for (const Expr& operand : rest) add_tokens(operand, tokens);
}

}  // namespace

Outline::Outline(const Source& source, Diagnostics& diagnostics)
    : file_(syntax::parse_recipe(source, diagnostics)) {
  add_members(file_, nullptr, 0, -1);
}

void Outline::add_members(const syntax::Block& block, const schema::BlockSpec* spec, int depth, int parent) {
  std::vector<Statement> members;
  members.reserve(block.fields.size() + block.rows.size() + block.blocks.size());
  for (const syntax::Field& field : block.fields) {
    members.push_back({Statement::Kind::Field, field.key, field.whole_value.end, depth, parent, &block, spec,
                       &field, spec != nullptr ? spec->field(field.key.text()) : nullptr});
  }
  for (const Span row : block.rows)
    members.push_back(
        {Statement::Kind::Row, {row.source, row.begin - 1, row.begin}, row.end, depth, parent, &block, spec});
  for (const syntax::Block& child : block.blocks)
    members.push_back({Statement::Kind::Header, child.kind, child.name.end, depth, parent, &child});
  std::ranges::sort(members, {}, begin_of);

  int root = -1;  // a block at column 0 that is no root belongs to the one above
  for (Statement& member : members) {
    const auto index = static_cast<int>(statements_.size());
    if (member.kind == Statement::Kind::Header) {
      member.spec = depth == 0 ? root_spec(member.start.text()) : nullptr;
      if (member.spec != nullptr) {
        root = index;
      } else {
        if (depth == 0) member.parent = root;
        const Statement* holder = parent_of(member);
        if (holder != nullptr && holder->spec != nullptr)
          member.spec = holder->spec->child(member.start.text());
      }
    }
    statements_.push_back(member);
    if (member.kind == Statement::Kind::Header) add_members(*member.block, member.spec, depth + 1, index);
  }
}

const Statement* Outline::before(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(statements_, offset, {}, begin_of);
  return after == statements_.begin() ? nullptr : &after[-1];
}

std::vector<Token> tokens_of(const Expr& value) {
  std::vector<Token> tokens;
  add_tokens(value, tokens);
  return tokens;
}

std::string_view indentation_at(Span at) {
  const std::string_view line = at.source->line(at.source->line_of(at.begin));
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace tilewright::editing
