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

std::string joined(const std::vector<std::string>& words, const char* between) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : between).append(word);
  return text;
}

// It may start a line.
std::string roff(const std::string& text) {
  return std::string("\\&").append(replaced(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\n', "\n.br\n\\&"}}));
}

void write_flag(std::ostream& out, const FlagDescription& flag) {
  out << ".TP\n\\fB" << roff(joined(flag.names, ", ")) << (flag.names.empty() || flag.value_name.empty() ? "" : " ")
      << "\\fI" << roff(flag.value_name) << "\\fR\n"
      << roff(flag.help) << "\n";
}

void write_manual(std::ostream& out, const CommandDescription& program) {
  const auto is_common = [&](const FlagDescription& flag) {
    return std::all_of(program.commands.begin(), program.commands.end(), [&](const CommandDescription& command) {
      return std::any_of(command.flags.begin(), command.flags.end(), [&](const FlagDescription& other) {
        return !flag.names.empty() && other.names == flag.names && other.help == flag.help;
      });
    });
  };
  out << ".TH " << program.name << " 1 \"\" \"Groundwork " << version() << "\"\n.nh\n.ad l\n.SH NAME\n"
      << program.name << " \\- " << roff(program.summary.substr(0, program.summary.find('\n'))) << "\n.SH SYNOPSIS\n.B "
      << program.name << "\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.SH DESCRIPTION\n"
      << roff(program.summary) << "\n";
  for (const FlagDescription& flag : program.flags) {
    if (!flag.value_name.empty()) write_flag(out, flag);
  }
  out << ".SH OPTIONS OF EVERY COMMAND\n";
  for (const FlagDescription& flag : program.commands.front().flags) {
    if (is_common(flag)) write_flag(out, flag);
  }
  out << ".SH COMMANDS\n";
  for (const CommandDescription& command : program.commands) {
    out << ".SS " << program.name << " " << command.name << "\n" << roff(command.summary) << "\n";
    for (const FlagDescription& flag : command.flags) {
      if (!is_common(flag)) write_flag(out, flag);
    }
    out << ".PP\n" << roff(command.examples) << "\n";
  }
  out << ".SH EXIT STATUS\n0: done. 1: a check or a budget failed. 2: wrong usage. 3: bad input.\n"
         "4: could not write, or out of resources.\n";
}

std::vector<std::string> words_after(const CommandDescription& command) {
  std::vector<std::string> words;
  for (const CommandDescription& next : command.commands) words.push_back(next.name);
  for (const FlagDescription& flag : command.flags) words.insert(words.end(), flag.names.begin(), flag.names.end());
  return words;
}

// Where nothing is offered, bash offers files.
void write_bash(std::ostream& out, const CommandDescription& program) {
  const std::string function = replaced(program.name, {{'-', "_"}}).insert(0, 1, '_');
  out << "# shellcheck shell=bash\n"
      << function << "() {\n  local word=${COMP_WORDS[COMP_CWORD]} words=\n"
      << "  if ((COMP_CWORD == 1)); then\n    words='" << joined(words_after(program), " ")
      << "'\n  elif [[ $word == -* ]]; then\n    case ${COMP_WORDS[1]} in\n";
  for (const CommandDescription& command : program.commands) {
    out << "      " << command.name << ") words='" << joined(words_after(command), " ") << "' ;;\n";
  }
  out << "    esac\n  fi\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o default -F "
      << function << " " << program.name << "\n";
}

void write_zsh(std::ostream& out, const CommandDescription& program) {
  const auto quoted = [](const std::string& text) {
    return replaced(text, {{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
  };
  out << "#compdef " << program.name << "\nif ((CURRENT == 2)); then\n  local -a names=(\n";
  for (const CommandDescription& command : program.commands)
    out << "    '" << command.name << ":" << quoted(command.summary) << "'\n";
  out << "  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const CommandDescription& command : program.commands) {
    out << "  " << command.name << ") _arguments";
    for (const FlagDescription& flag : command.flags) {
      for (const std::string& name : flag.names) {
        out << " \\\n    '*" << name << "[" << quoted(flag.help) << "]";
        if (!flag.value_name.empty()) out << ":" << quoted(flag.value_name) << (flag.takes_path ? ":_files" : ": ");
        out << "'";
      }
    }
    out << " \\\n    '*:file:_files' ;;\n";
  }
  out << "esac\n";
}

void write_fish(std::ostream& out, const CommandDescription& program) {
  const auto quoted = [](const std::string& text) { return replaced(text, {{'\'', "\\'"}, {'\\', "\\\\"}}); };
  for (const CommandDescription& command : program.commands) {
    out << "complete -c " << program.name << " -n __fish_use_subcommand -f -a " << command.name << " -d '"
        << quoted(command.summary) << "'\n";
    for (const FlagDescription& flag : command.flags) {
      if (flag.names.empty()) continue;
      out << "complete -c " << program.name << " -n '__fish_seen_subcommand_from " << command.name << "'";
      for (const std::string& name : flag.names) {
        out << (name.starts_with("--") ? " -l " : " -s ") << name.substr(name.find_first_not_of('-'));
      }
      out << (flag.value_name.empty() ? "" : flag.takes_path ? " -r" : " -x") << " -d '" << quoted(flag.help) << "'\n";
    }
  }
}

}  // namespace

std::string describe_program(const CommandDescription& program, const std::string& form) {
  constexpr std::array kWriters{write_manual, write_bash, write_zsh, write_fish};
  std::ostringstream text;
  kWriters[choice_of<std::size_t>(form, {"man", "bash", "zsh", "fish"})](text, program);
  return text.str();
}

}  // namespace groundwork::cli
