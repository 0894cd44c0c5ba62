#include "common/self_description.h"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "common/values.h"
#include "groundwork/core/version.h"

namespace groundwork::cli {
namespace {

std::string replaced(const std::string& text, const std::map<char, std::string>& replacements) {
  std::string result;
  for (const char letter : text)
    result += replacements.contains(letter) ? replacements.at(letter) : std::string{letter};
  return result;
}

// It may start a line.
std::string roff(const std::string& text) {
  return std::string("\\&").append(replaced(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\n', "\n.br\n\\&"}}));
}

// Such as "-o" and "--output"; none for a positional.
std::vector<std::string> names_of(const CLI::Option& flag) {
  std::vector<std::string> names;
  for (const std::string& name : flag.get_snames()) names.push_back("-" + name);
  for (const std::string& name : flag.get_lnames()) names.push_back("--" + name);
  return names;
}

// A switch has none.
std::string value_name_of(const CLI::Option& flag) {
  return flag.get_positional() ? flag.get_name() : flag.get_expected_max() > 0 ? flag.get_type_name() : "";
}

void write_flag(std::ostream& out, const CLI::Option& flag) {
  const std::string names = listed(names_of(flag)), value_name = value_name_of(flag);
  out << ".TP\n\\fB" << roff(names) << (names.empty() || value_name.empty() ? "" : " ") << "\\fI" << roff(value_name)
      << "\\fR\n"
      << roff(flag.get_description()) << "\n";
}

void write_manual(std::ostream& out, const CLI::App& program) {
  const std::vector<const CLI::App*> commands = program.get_subcommands({});
  const auto is_common = [&](const CLI::Option& flag) {
    return !flag.get_positional() && std::ranges::all_of(commands, [&](const CLI::App* command) {
      return std::ranges::any_of(command->get_options(), [&](const CLI::Option* other) {
        return names_of(*other) == names_of(flag) && other->get_description() == flag.get_description();
      });
    });
  };
  out << ".TH " << program.get_name() << " 1 \"\" \"Groundwork " << version() << "\"\n.nh\n.ad l\n.SH NAME\n"
      << program.get_name() << " \\- "
      << roff(program.get_description().substr(0, program.get_description().find('\n'))) << "\n.SH SYNOPSIS\n.B "
      << program.get_name() << "\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.SH DESCRIPTION\n"
      << roff(program.get_description()) << "\n";
  for (const CLI::Option* flag : program.get_options()) {
    if (!value_name_of(*flag).empty()) write_flag(out, *flag);
  }
  out << ".SH OPTIONS OF EVERY COMMAND\n";
  for (const CLI::Option* flag : commands.front()->get_options()) {
    if (is_common(*flag)) write_flag(out, *flag);
  }
  out << ".SH COMMANDS\n";
  for (const CLI::App* command : commands) {
    out << ".SS " << program.get_name() << " " << command->get_name() << "\n"
        << roff(command->get_description()) << "\n";
    for (const CLI::Option* flag : command->get_options()) {
      if (!is_common(*flag)) write_flag(out, *flag);
    }
    out << ".PP\n" << roff(command->get_footer()) << "\n";
  }
  out << ".SH EXIT STATUS\n0: done. 1: a check or a budget failed. 2: wrong usage. 3: bad input.\n"
         "4: could not write, or out of resources.\n";
}

std::vector<std::string> words_after(const CLI::App& command) {
  std::vector<std::string> words;
  for (const CLI::App* next : command.get_subcommands({})) words.push_back(next->get_name());
  for (const CLI::Option* flag : command.get_options()) std::ranges::copy(names_of(*flag), std::back_inserter(words));
  return words;
}

// Where nothing is offered, bash offers files.
void write_bash(std::ostream& out, const CLI::App& program) {
  const std::string function = replaced(program.get_name(), {{'-', "_"}}).insert(0, 1, '_');
  out << "# shellcheck shell=bash\n"
      << function << "() {\n  local word=${COMP_WORDS[COMP_CWORD]} words=\n"
      << "  if ((COMP_CWORD == 1)); then\n    words='" << listed(words_after(program), " ")
      << "'\n  elif [[ $word == -* ]]; then\n    case ${COMP_WORDS[1]} in\n";
  for (const CLI::App* command : program.get_subcommands({})) {
    out << "      " << command->get_name() << ") words='" << listed(words_after(*command), " ") << "' ;;\n";
  }
  out << "    esac\n  fi\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o default -F "
      << function << " " << program.get_name() << "\n";
}

void write_zsh(std::ostream& out, const CLI::App& program) {
  const auto quoted = [](const std::string& text) {
    return replaced(text, {{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
  };
  out << "#compdef " << program.get_name() << "\nif ((CURRENT == 2)); then\n  local -a names=(\n";
  for (const CLI::App* command : program.get_subcommands({}))
    out << "    '" << command->get_name() << ":" << quoted(command->get_description()) << "'\n";
  out << "  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const CLI::App* command : program.get_subcommands({})) {
    out << "  " << command->get_name() << ") _arguments";
    for (const CLI::Option* flag : command->get_options()) {
      for (const std::string& name : names_of(*flag)) {
        out << " \\\n    '*" << name << "[" << quoted(flag->get_description()) << "]";
        if (!value_name_of(*flag).empty())
          out << ":" << quoted(value_name_of(*flag)) << (flag->get_type_name() == "FILE" ? ":_files" : ": ");
        out << "'";
      }
    }
    out << " \\\n    '*:file:_files' ;;\n";
  }
  out << "esac\n";
}

void write_fish(std::ostream& out, const CLI::App& program) {
  const auto quoted = [](const std::string& text) { return replaced(text, {{'\'', "\\'"}, {'\\', "\\\\"}}); };
  for (const CLI::App* command : program.get_subcommands({})) {
    out << "complete -c " << program.get_name() << " -n __fish_use_subcommand -f -a " << command->get_name() << " -d '"
        << quoted(command->get_description()) << "'\n";
    for (const CLI::Option* flag : command->get_options()) {
      if (flag->get_positional()) continue;
      out << "complete -c " << program.get_name() << " -n '__fish_seen_subcommand_from " << command->get_name() << "'";
      for (const std::string& name : flag->get_snames()) out << " -s " << name;
      for (const std::string& name : flag->get_lnames()) out << " -l " << name;
      out << (value_name_of(*flag).empty()      ? ""
              : flag->get_type_name() == "FILE" ? " -r"
                                                : " -x")
          << " -d '" << quoted(flag->get_description()) << "'\n";
    }
  }
}

}  // namespace

std::string describe_program(const CLI::App& program, const std::string& form) {
  constexpr std::array kWriters{write_manual, write_bash, write_zsh, write_fish};
  std::ostringstream text;
  kWriters[choice_of<std::size_t>(form, {"man", "bash", "zsh", "fish"})](text, program);
  return text.str();
}

}  // namespace groundwork::cli
