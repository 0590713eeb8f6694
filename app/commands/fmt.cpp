#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "compiler/editing/format.hpp"
#include "grammar/text.hpp"
#include "pipeline/output/rewrite.hpp"

namespace tilewright::app {

void format(Session& session) {
  std::size_t untidy = 0;
  for (const auto& [file, given] : session.files()) {
    try {
      if (!lower_case(file.string()).ends_with(".recipe")) {
        if (file != given) continue;
        throw Error("only a .recipe can be formatted");
      }
      const Source source(file.string(), read_file(file, kMaxSourceBytes + 3));
      Diagnostics problems;
      const std::optional<std::string> tidy = editing::format_recipe(source, problems);
      for (const Diagnostic& problem : problems.sorted()) session.report(problem);
      if (!tidy || *tidy == source.bytes()) continue;
      if (!session.arguments().check) rewrite_file(file, std::string(source.bytes()), *tidy);
      ++untidy;
      print_out(printable(file.string()) + "\n");
    } catch (const Error& error) {
      session.report(Code::Io, file.string(), error.what());
    }
  }
  if (session.arguments().check && untidy > 0)
    throw Error(
        fmt::format("{} not formatted", untidy == 1 ? "1 file is" : fmt::format("{} files are", untidy)));
}

}  // namespace tilewright::app
