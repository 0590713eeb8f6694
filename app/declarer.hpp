#pragma once
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/arguments.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {

/// What an option's reader throws. The option's name is put before it.
struct BadValue : Error {
  using Error::Error;
};

/// Declares a command's options. Each is read straight into a typed value, and comes with its reach.
class Declarer {
 public:
  using Reader = std::function<void(const std::string&)>;
  template <class T>
  using Choices = std::vector<std::pair<std::string, T>>;

  Declarer(CLI::App& command, Arguments& arguments) : command_(command), arguments_(arguments) {}

  /// `type` is what the help calls its value.
  CLI::Option* option(const std::string& name, const std::string& type, const Reach& reach,
                      const Reader& read, const std::string& help) {
    const auto read_all = [name, read](const CLI::results_t& texts) {
      try {
        for (const std::string& text : texts) read(text);
      } catch (const BadValue& problem) {
        throw CLI::ValidationError(name, problem.what());
      }
      return true;
    };
    return noted(command_.add_option(name, CLI::callback_t(read_all), help), reach)->type_name(type);
  }

  CLI::Option* repeated(const std::string& name, const std::string& type, const Reach& reach,
                        const Reader& read, const std::string& help) {
    return option(name, type, reach, read, help)->expected(1, -1)->allow_extra_args();
  }

  CLI::Option* flag(const std::string& name, const Reach& reach, bool& value, const std::string& help) {
    return noted(command_.add_flag(name, value, help), reach);
  }

  /// A string or a path.
  template <class Text>
  CLI::Option* text(const std::string& name, const std::string& type, const Reach& reach, Text& value,
                    const std::string& help) {
    return option(name, type, reach, [&value](const std::string& text) { value = text; }, help);
  }

  template <class Value, class T>
  CLI::Option* number(const std::string& name, const Reach& reach, Value& value, T least, T most,
                      const std::string& help) {
    const auto read = [&value, least, most](const std::string& text) {
      const std::optional<T> number = number_from<T>(text);
      const bool is_in_range = number && *number >= least && *number <= most;
      if (!is_in_range)
        throw BadValue(fmt::format("'{}' is not a {}number from {} to {}", text,
                                   std::is_integral_v<T> ? "whole " : "", least, most));
      const T checked = *number;
      value = checked;
    };
    return option(name, "N", reach, read, help);
  }

  CLI::Option* unsigned_number(const std::string& name, const Reach& reach,
                               std::optional<std::uint64_t>& value, const std::string& help) {
    return number(name, reach, value, std::uint64_t{0}, std::numeric_limits<std::uint64_t>::max(), help);
  }

  template <class T, class Value>
  CLI::Option* choice(const std::string& name, const Reach& reach, Value& value, const Choices<T>& choices,
                      const std::string& help) {
    std::vector<std::string> words;
    for (const auto& [word, meaning] : choices) words.push_back(word);
    const auto read = [&value, choices, words](const std::string& text) {
      const auto found = std::ranges::find(words, lower_case(text));
      if (found == words.end())
        throw BadValue(fmt::format("'{}' is not one of {}", text, fmt::join(words, ", ")));
      value = choices[found - words.begin()].second;
    };
    return option(name, fmt::format("{}", fmt::join(words, "|")), reach, read, help);
  }

 private:
  CLI::Option* noted(CLI::Option* option, const Reach& reach) {
    return option->each([&given = arguments_.given, option, &reach](const std::string&) {
      given.push_back({option->get_name(), &reach});
    });
  }

  CLI::App& command_;
  Arguments& arguments_;
};

}  // namespace tilewright::app
