#include "app/manual.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace tilewright::app {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string roff(const std::string& text) {
  return "\\&" + replaced(replaced(text, "\\", "\\e"), "-", "\\-");
}
std::string quoted_for_shell(const std::string& text) { return "'" + replaced(text, "'", "'\\''") + "'"; }

std::vector<const CLI::Option*> named_options(const CLI::App& command) {
  return command.get_options([](const CLI::Option* option) { return !option->get_lnames().empty(); });
}

std::string value_name(const CLI::Option& option) {
  return option.get_items_expected_max() == 0 ? "" : option.get_type_name();
}

/// The words that an option takes, separated by spaces, if it is a choice.
std::string choices_of(const CLI::Option& option) {
  const std::string name = value_name(option);
  return name.find('|') == std::string::npos ? "" : replaced(name, "|", " ");
}

std::string bash_script(const CLI::App& app) {
  std::string verbs;
  std::string cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    const std::string& verb = command->get_name();
    std::string options;
    for (const CLI::Option* option : named_options(*command)) {
      options += " --" + option->get_lnames()[0];
      if (const std::string choices = choices_of(*option); !choices.empty())
        cases += fmt::format("    '{} --{} '*) words='{}' ;;\n", verb, option->get_lnames()[0], choices);
    }
    cases += fmt::format("    '{} '*' -'*) words='{}' ;;\n", verb, options.substr(1));
    verbs += verb + " ";
  }
  return fmt::format(R"(_tilewright() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} ${{word:0:1}}" in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _tilewright tilewright
)",
                     cases, verbs);
}

std::string zsh_script(const CLI::App& app) {
  std::string verbs;
  std::string cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    verbs += " " + quoted_for_shell(command->get_name() + ":" + command->get_description());
    cases += fmt::format("  {}) _arguments", command->get_name());
    for (const CLI::Option* option : named_options(*command)) {
      const std::string choices = choices_of(*option);
      const std::string value = !choices.empty()              ? ":value:(" + choices + ")"
                                : value_name(*option).empty() ? ""
                                                              : ":value:_files";
      cases +=
          " \\\n    " + quoted_for_shell(fmt::format("*--{}[{}]{}", option->get_lnames()[0],
                                                     replaced(option->get_description(), ":", "\\:"), value));
    }
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(
      "#compdef tilewright\nlocal -a verbs=({} )\nif ((CURRENT == 2)); then _describe command verbs; return; "
      "fi\n"
      "shift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
      verbs, cases);
}

std::string fish_script(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : app.get_subcommands({})) {
    script += fmt::format("complete -c tilewright -n __fish_use_subcommand -f -a {} -d {}\n",
                          command->get_name(), quoted_for_shell(command->get_description()));
    for (const CLI::Option* option : named_options(*command)) {
      const std::string choices = choices_of(*option);
      script += fmt::format("complete -c tilewright -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n",
                            command->get_name(), option->get_lnames()[0],
                            !choices.empty()              ? " -x -a '" + choices + "'"
                            : value_name(*option).empty() ? ""
                                                          : " -r",
                            quoted_for_shell(option->get_description()));
    }
  }
  return script;
}

}  // namespace

std::string man_page(const CLI::App& app) {
  std::string page = fmt::format(
      ".TH TILEWRIGHT 1\n.SH NAME\ntilewright \\- {}\n.SH SYNOPSIS\n.B tilewright\n.I COMMAND\n.RI [ OPTION "
      "]...\\& [ PATH ]...\n.SH COMMANDS\n",
      app.get_description());
  for (const CLI::App* command : app.get_subcommands({})) {
    page += fmt::format(".SS {}\n{}.\n", command->get_name(), roff(command->get_description()));
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr()) continue;
      page +=
          fmt::format(".TP\n\\fB{}\\fR {}\n{}.\n", roff(replaced(option->get_name(false, true), ",", ", ")),
                      roff(value_name(*option)), roff(option->get_description()));
    }
  }
  return page +
         ".SH ENVIRONMENT\n.TP\n.B TILEWRIGHT_SIMD\nscalar, sse4, avx2 or avx512: caps the instruction set. "
         "The output is the same.\n"
         ".TP\n.B NO_COLOR\nTurns off colour in diagnostics.\n.SH EXIT STATUS\n0 when done, 1 for bad input "
         "or failed output, and 2 for bad usage.\n";
}

std::string completion_script(const CLI::App& app, std::string_view shell) {
  return shell == "bash" ? bash_script(app) : shell == "zsh" ? zsh_script(app) : fish_script(app);
}

}  // namespace tilewright::app
