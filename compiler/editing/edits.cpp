#include "compiler/editing/edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/editing/outline.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {

Edit insertion(const Source& source, std::uint32_t offset, std::string text) {
  return {{&source, offset, offset}, std::move(text)};
}

Edit line_below(Span span, std::string_view line) {
  const Source& source = *span.source;
  const Span above = Span::of(source, source.line(source.line_of(span.end)));
  return insertion(source, above.end, fmt::format("\n{}", line));
}

std::string one_level_deeper(std::string_view indentation) {
  return fmt::format("{}{}", indentation, indentation.ends_with('\t') ? "\t" : "  ");
}

std::string indentation_inside(const syntax::Block& block) {
  const std::string_view outer = indentation_at(block.kind);
  std::vector<Span> members;
  members.reserve(block.fields.size() + block.blocks.size());
  for (const syntax::Field& field : block.fields) members.push_back(field.key);
  for (const syntax::Block& child : block.blocks) members.push_back(child.kind);
  const auto first = std::ranges::min_element(members, {}, [&block](Span member) {
    return member.source == block.kind.source ? member.begin : UINT32_MAX;
  });
  const bool is_indented = first != members.end() && first->source == block.kind.source &&
                           indentation_at(*first).size() > outer.size();
  return is_indented ? std::string(indentation_at(*first)) : one_level_deeper(outer);
}

const syntax::Field* own_field(const syntax::Block& block, std::string_view key) {
  const auto found = std::ranges::find_if(block.fields, [&](const syntax::Field& field) {
    return field.key.source == block.kind.source && same_word(field.key.text(), key);
  });
  return found == block.fields.end() ? nullptr : &*found;
}

Edit set_field(const syntax::Block& block, std::string_view key, std::string value) {
  if (const syntax::Field* field = own_field(block, key)) return {field->whole_value, std::move(value)};
  return line_below(block.kind, fmt::format("{}{} = {}", indentation_inside(block), key, value));
}

Edit remove_field(const syntax::Field& field) {
  const Source& source = *field.key.source;
  const int number = source.line_of(field.key.begin);
  const Span line = Span::of(source, source.line(number));
  const std::size_t rest = Span{&source, field.whole_value.end, line.end}.text().find_first_not_of(" \t");
  if (rest != std::string_view::npos)
    return {{&source, field.key.begin, field.whole_value.end + static_cast<std::uint32_t>(rest)}, ""};
  return {{&source, Span::of(source, source.line(number - 1)).end, line.end}, ""};
}

std::string edited_text(const Source& source, std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  std::string text;
  std::uint32_t done = 0;
  for (const Edit& edit : edits) {
    text.append(Span{&source, done, edit.span.begin}.text()).append(edit.text);
    done = edit.span.end;
  }
  return text.append(source.text().substr(done));
}

}  // namespace tilewright::editing
