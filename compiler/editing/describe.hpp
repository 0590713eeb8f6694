#pragma once
#include "compiler/colour/colour.hpp"
#include "compiler/project/project.hpp"

namespace tilewright::schema {
struct FieldSpec;
}

namespace tilewright::editing {

struct Description {
  Span span;
  std::string markdown;
};

/// What the word at a byte offset of a recipe is.
std::optional<Description> describe_at(Project& project, const Document& recipe, std::uint32_t offset);

/// A field's meaning, type and default, as Markdown.
std::string describe(const schema::FieldSpec& field);

struct Swatch {
  Span span;  ///< Any colour's `#rrggbb` may replace this text.
  Rgba8 colour;
};

/// The colours that are written out in a source of any format, in order.
std::vector<Swatch> swatches_of(const Document& document);

}  // namespace tilewright::editing
