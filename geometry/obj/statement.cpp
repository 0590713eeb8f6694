#include "geometry/obj/statement.hpp"

#include "grammar/text.hpp"

namespace tilewright::obj {
namespace {

/// Returns whether the statement goes on in the next line.
bool add_words(std::string_view line, std::vector<std::string_view>& words) {
  line = trim(line.substr(0, line.find('#')));
  const bool goes_on = line.ends_with('\\');
  if (goes_on) line = trim(line.substr(0, line.size() - 1));
  for (; !line.empty(); line = trim(line.substr(words.back().size())))
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  return goes_on;
}

}  // namespace

bool Statement::is(std::string_view name) const { return same_word(keyword, name); }

void for_each_statement(const Source& source, const Diagnostics& diagnostics,
                        const std::function<void(const Statement&)>& visit) {
  Statement statement;
  for (int number = 1; number <= source.line_count() && !diagnostics.full(); ++number) {
    const std::string_view line = trim(source.line(number));
    statement.words.clear();
    while (add_words(source.line(number), statement.words) && number < source.line_count()) ++number;
    if (statement.words.empty()) continue;
    statement.keyword = statement.words.front();
    statement.words.erase(statement.words.begin());
    statement.rest = trim(line.substr(std::min(line.size(), statement.keyword.size())));
    visit(statement);
  }
}

}  // namespace tilewright::obj
