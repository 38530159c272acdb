#pragma once

#include <QStringList>
#include <vector>

namespace zl {

struct OptionHelp {
  /// With their dashes. A positional argument has none.
  QStringList names;
  QString valueName;
  QString text;
  /// Empty unless commands share it.
  QString group;
};

/// A program or one of its subcommands, as its options declare it.
struct CommandHelp {
  QString name;
  QString summary;
  QString example;
  std::vector<OptionHelp> options;
  std::vector<CommandHelp> commands;
};

QString manPage(const CommandHelp& program);
QString bashCompletion(const CommandHelp& program);

}  // namespace zl
