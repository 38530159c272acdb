#include "app/help_files.h"

#include <QMap>

#include "core/engine/mistake.h"
#include "core/io/write/table_output.h"

namespace zl {
namespace {

/// As plain text at the start of a line.
QString roff(QString text) { return "\\&" + text.replace(u'\\', "\\e").replace(u'-', "\\-").replace(u'\'', "\\(aq"); }

QString entryOf(const OptionHelp& option) {
  const QString names = option.names.isEmpty() ? QString() : "\\fB" + roff(option.names.join(", ")) + "\\fR ";
  return ".TP\n" + names + "\\fI" + roff(option.valueName) + "\\fR\n" + roff(option.text) + u'\n';
}

QString optionNames(const CommandHelp& command) {
  QStringList names;
  for (const OptionHelp& option : command.options) names += option.names;
  return names.join(u' ');
}

QStringList wordsFor(const OptionHelp& option) {
  QStringList words;
  if (option.names.contains(u"--format")) {
    for (const FormatInfo& format : allFormats()) words << format.name;
  } else if (option.names.contains(u"--mistake")) {
    for (const MistakeInfo& mistake : allMistakes()) words << mistake.name;
  } else if (option.valueName.contains(u'|') && option.valueName.front().isLower()) {
    words = option.valueName.split(u'|');
  }
  return words;
}

/// A case for each option that takes one of some words.
QStringList choicesOf(const CommandHelp& command) {
  QStringList cases;
  for (const OptionHelp& option : command.options) {
    if (const QStringList choices = wordsFor(option); !choices.isEmpty())
      cases << "      " + option.names.join(u'|') + ") words='" + choices.join(u' ') + "' ;;\n";
  }
  for (const CommandHelp& inner : command.commands) cases += choicesOf(inner);
  cases.removeDuplicates();
  return cases;
}

}  // namespace

QString manPage(const CommandHelp& program) {
  QMap<QString, QStringList> shared;
  const auto ownOptions = [&](const CommandHelp& command) {
    QString text;
    for (const OptionHelp& option : command.options) {
      if (option.group.isEmpty()) text += entryOf(option);
      if (!option.group.isEmpty() && !shared[option.group].contains(entryOf(option)))
        shared[option.group] << entryOf(option);
    }
    return text;
  };
  QString page = ".TH " + program.name.toUpper() + " 1 " ZIPPERLAB_RELEASED " \"ZipperLab " ZIPPERLAB_VERSION "\"\n";
  page += ".SH NAME\n" + program.name + " \\- " + program.summary + "\n.SH SYNOPSIS\n.B " + program.name + u'\n';
  page +=
      program.commands.empty() ? "[\\fIOPTION\\fR]... [\\fIPATH\\fR]...\n" : "\\fICOMMAND\\fR [\\fIOPTION\\fR]...\n";
  page +=
      ".SH DESCRIPTION\nA zipper table keeps one row for each version of each id, with the days on which it was "
      "valid.\n"
      "\\fBzipperlab\\fR(1) draws one and steps through the jobs that build it.\n"
      "\\fBzipperlab\\-cli\\fR(1) does the same work on files, for scripts.\n";
  page += ".SH OPTIONS\n" + ownOptions(program);
  if (!program.commands.empty()) page += ".SH COMMANDS\n";
  for (const CommandHelp& command : program.commands) {
    page += ".SS " + command.name + u'\n' + roff(command.summary) + ". For example:\n.IP\n.nf\n" +
            roff(command.example) + "\n.fi\n" + ownOptions(command);
  }
  for (const auto& [group, entries] : shared.asKeyValueRange())
    page += ".SH \"OPTIONS: " + group.toUpper() + "\"\n" + entries.join(QString());
  return page +
         ".SH \"EXIT STATUS\"\n0 if it is done, 1 if a check found something, and 2 for bad usage or input.\n"
         ".SH \"SEE ALSO\"\nThe manual in \\fIshare/doc/zipperlab\\fR.\n";
}

QString bashCompletion(const CommandHelp& program) {
  QStringList commands;
  QString cases;
  for (const CommandHelp& command : program.commands) {
    commands << command.name;
    cases += "      " + command.name + ") words='" + optionNames(command) + "' ;;\n";
  }
  return QStringLiteral(R"(# Completes commands, options and their choices, and otherwise file names.
_%1() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  if [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%2      *) words='%3' ;;
    esac
  elif ((COMP_CWORD == 1)); then
    words='%4'
  else
    case ${COMP_WORDS[COMP_CWORD - 1]} in
%6    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _%1 %5
)")
      .arg(QString(program.name).replace(u'-', u'_'), cases, optionNames(program), commands.join(u' '), program.name,
           choicesOf(program).join(QString()));
}

}  // namespace zl
