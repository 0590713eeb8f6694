#pragma once
#include <memory>
#include <string>

#include "compiler/outline/pen.hpp"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace tilewright::outline {

class Font {
 public:
  /// From the bytes of its file. Throws `Error`.
  explicit Font(std::string file);

  /// Draws a line of UTF-8 in ems, with y down. The origin lies halfway up the capitals, and `anchor` of the
  /// way along the line. Throws `Error` for a character that the font lacks.
  void draw(std::string_view line, double spacing, double anchor, Pen& pen) const;

 private:
  std::string file_;
  std::shared_ptr<FT_LibraryRec_> library_;
  std::shared_ptr<FT_FaceRec_> face_;
};

}  // namespace tilewright::outline
