#pragma once

#include <map>

#include "core/project/input_options.h"

namespace zl {

/// A piece of dimensional modelling, as the user wrote it. The command line, the Model view and lessons all make these.
struct ModelTask {
  enum class Kind : std::uint8_t { Keys, Flatten, Split, Rollup };

  Kind kind = Kind::Keys;
  /// By the name of a ModelOption. A flag that is set has one empty value.
  std::map<QString, QStringList> arguments;
  /// How all its files are read. The key is that of the tables, not of the lookups.
  InputOptions reading;

  QStringList all(const QString& name) const;
  std::optional<QString> one(const QString& name) const;
  /// Throws UserError if there is none.
  QStringList required(const QString& name) const;
  bool has(const QString& name) const { return !all(name).isEmpty(); }
  QStringList paths() const;
  /// As words for a POSIX shell.
  QString commandLine() const;
};

inline constexpr std::array allModelTasks{ModelTask::Kind::Keys, ModelTask::Kind::Flatten, ModelTask::Kind::Split,
                                          ModelTask::Kind::Rollup};
const char* commandOf(ModelTask::Kind kind);

struct ModelOption {
  enum class Value : std::uint8_t { Flag, Text, Path, NamedPath, TableColumns, FactColumns };

  const char* name;
  /// The commands that have it.
  std::string_view commands;
  Value value;
  bool repeats;
  const char* valueName;
  const char* label;
  const char* help;

  bool takesPath() const { return value == Value::Path || value == Value::NamedPath; }
};
std::vector<ModelOption> optionsOf(ModelTask::Kind kind);

/// NAME=PATH, or else a path alone.
struct NamedPath {
  QString name;
  QString path;

  static NamedPath of(const QString& text);
  /// The name, or else the file's.
  QString title() const;
};

/// From a command without the program's name, whose paths start at `folder`. Throws UserError.
ModelTask parseModelTask(const QString& command, const QString& folder);

}  // namespace zl
