#include "core/project/model_task.h"

#include <QDir>
#include <QProcess>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/table_reader.h"

namespace zl {
namespace {

using Holds = ModelOption::Value;

constexpr auto options = std::to_array<ModelOption>({
    {"table", "keys", Holds::NamedPath, true, "[NAME=]PATH", QT_TRID_NOOP("Table"),
     QT_TRID_NOOP("A plain or a zipper table; repeat it for several sources")},
    {"table", "flatten split rollup", Holds::Path, false, "PATH", QT_TRID_NOOP("Table"),
     QT_TRID_NOOP("A plain or a zipper table")},
    {"join", "flatten", Holds::NamedPath, true, "COLUMN=PATH", QT_TRID_NOOP("Lookups"),
     QT_TRID_NOOP("A lookup, whose key is its column of that name; may be repeated")},
    {"bridge", "flatten", Holds::Flag, false, "", QT_TRID_NOOP("A row may match several (bridge)"),
     QT_TRID_NOOP("Let a row match several rows of a lookup, and add a weight")},
    {"into", "split", Holds::TableColumns, true, "NAME=KEY,COL,...", QT_TRID_NOOP("Move out"),
     QT_TRID_NOOP("A table to move columns into, keyed by the first; may be repeated")},
    {"to", "rollup", Holds::TableColumns, false, "KEY,COL,...", QT_TRID_NOOP("Roll up to"),
     QT_TRID_NOOP("The coarser dimension's columns, its key first")},
    {"against", "rollup", Holds::Path, false, "PATH", QT_TRID_NOOP("Check against"),
     QT_TRID_NOOP("The shared dimension, which the roll-up must conform to")},
    {"facts", "keys", Holds::Path, false, "PATH", QT_TRID_NOOP("Facts"),
     QT_TRID_NOOP("Write these facts, each with the sk valid on its date")},
    {"facts", "rollup", Holds::NamedPath, true, "[NAME=]PATH", QT_TRID_NOOP("Facts"),
     QT_TRID_NOOP("Total these facts at that level; repeat it to put several side by side")},
    {"fact-key", "keys", Holds::FactColumns, false, "COL", QT_TRID_NOOP("Their key"),
     QT_TRID_NOOP("The facts' column with the table's key")},
    {"fact-date", "keys", Holds::FactColumns, false, "COL", QT_TRID_NOOP("Their date"),
     QT_TRID_NOOP("The facts' column with their date")},
    {"fact-key", "rollup", Holds::FactColumns, true, "COL", QT_TRID_NOOP("Their key"),
     QT_TRID_NOOP("The facts' column with the table's key or the level's; one for all, or one each")},
    {"fact-date", "rollup", Holds::FactColumns, true, "COL", QT_TRID_NOOP("Their date"),
     QT_TRID_NOOP("The facts' column with their date; one for all, or one each")},
    {"sum", "rollup", Holds::FactColumns, true, "COL,...", QT_TRID_NOOP("Add up"),
     QT_TRID_NOOP("The columns to total; one list for all, or one each")},
    {"as-is", "rollup", Holds::Flag, false, "", QT_TRID_NOOP("As it is today"),
     QT_TRID_NOOP("Total by each key's latest row, not by that of the fact's date")},
    {"method", "keys", Holds::Text, false, "sequence|hash", QT_TRID_NOOP("Method"),
     QT_TRID_NOOP("How keys are made (default: sequence)")},
    {"registry", "keys", Holds::Path, false, "FILE", QT_TRID_NOOP("Registry"),
     QT_TRID_NOOP("Remembers a sequence's keys (default: zipperlab-keys.sqlite, beside the output)")},
    {"same", "keys", Holds::Path, false, "FILE", QT_TRID_NOOP("Same entities"),
     QT_TRID_NOOP("Lists the records that are one entity")},
    {"special", "keys", Holds::Text, true, "NAME[=KEY]", QT_TRID_NOOP("Special members"),
     QT_TRID_NOOP("not-applicable, not-on-promotion, date-to-be-decided, or your own with a key below -3; 'none' "
                  "leaves out even unknown")},
    {"no-key", "keys", Holds::Text, false, "NAME", QT_TRID_NOOP("Facts with no key"),
     QT_TRID_NOOP("The special member for facts with no key (default: unknown)")},
    {"earlier", "keys", Holds::Path, false, "PATH", QT_TRID_NOOP("Before a rerun"),
     QT_TRID_NOOP("The table before a rerun, for the comparison with plain row numbers")},
});

}  // namespace

const char* commandOf(ModelTask::Kind kind) {
  return std::array{"keys", "flatten", "split", "rollup"}.at(static_cast<std::size_t>(kind));
}

std::vector<ModelOption> optionsOf(ModelTask::Kind kind) {
  std::vector<ModelOption> found;
  std::ranges::copy_if(options, std::back_inserter(found), [&](const ModelOption& option) {
    return option.commands.find(commandOf(kind)) != std::string_view::npos;
  });
  return found;
}

QStringList ModelTask::all(const QString& name) const {
  const auto found = arguments.find(name);
  return found == arguments.end() ? QStringList() : found->second;
}

std::optional<QString> ModelTask::one(const QString& name) const {
  if (all(name).size() > 1) throw UserError(say("--%1 may be given only once.", name));
  return has(name) ? std::optional(all(name).front()) : std::nullopt;
}

QStringList ModelTask::required(const QString& name) const {
  if (has(name)) return all(name);
  const std::vector<ModelOption> own = optionsOf(kind);
  const ModelOption& option = *std::ranges::find(own, name, &ModelOption::name);
  throw UserError(say("Give --%1 %2: %3.", name, QString(option.valueName), say(option.help)));
}

QStringList ModelTask::paths() const {
  QStringList found = reading.allPaths();
  for (const ModelOption& option : optionsOf(kind)) {
    for (const QString& text : option.takesPath() ? all(option.name) : QStringList())
      found << (option.value == Holds::NamedPath ? NamedPath::of(text).path : text);
  }
  return found;
}

QString ModelTask::commandLine() const {
  QStringList words{"zipperlab-cli", commandOf(kind)};
  for (const ModelOption& option : optionsOf(kind)) {
    for (const QString& text : all(option.name)) {
      words << QStringLiteral("--") + option.name;
      if (option.value != Holds::Flag) words << shellWord(text);
    }
  }
  return (words << commandLineOf(reading)).join(u' ').trimmed();
}

NamedPath NamedPath::of(const QString& text) {
  // Hive's folders have an equals sign of their own.
  const qsizetype equals = text.indexOf(u'=');
  if (equals <= 0 || QFileInfo::exists(fileOf(text)) || text.left(equals).contains(u'/')) return {{}, text};
  return {text.left(equals), text.mid(equals + 1)};
}

QString NamedPath::title() const {
  if (!name.isEmpty()) return name;
  return fileOf(path) != path ? path.mid(fileOf(path).size() + 1) : QFileInfo(QDir::cleanPath(path)).baseName();
}

ModelTask parseModelTask(const QString& command, const QString& folder) {
  QStringList words = QProcess::splitCommand(command);
  const auto* const kind = std::ranges::find(allModelTasks, words.value(0), commandOf);
  if (kind == allModelTasks.end()) throw UserError(say("begin with keys, flatten, split or rollup."));
  ModelTask task{*kind};
  const std::vector<ModelOption> own = optionsOf(*kind);
  for (qsizetype at = 1; at < words.size(); ++at) {
    const QString name = words[at].startsWith(u"--") ? words[at].mid(2) : QString();
    const auto option = std::ranges::find(own, name, &ModelOption::name);
    const auto spec = std::ranges::find(optionSpecs(), name, &OptionSpec::name);
    if (option == own.end() && spec == optionSpecs().end())
      throw UserError(say("%1 is not an option of %2.", cited(words[at].toStdString()), words[0]));
    if (option == own.end()) {
      task.reading.*spec->field = spec->takesPath() ? QDir(folder).filePath(words.value(++at)) : words.value(++at);
      continue;
    }
    QString value = option->value == Holds::Flag ? QString() : words.value(++at);
    const NamedPath named = option->value == Holds::NamedPath ? NamedPath::of(value) : NamedPath{{}, value};
    if (option->takesPath())
      value = (named.name.isEmpty() ? "" : named.name + u'=') + QDir::cleanPath(QDir(folder).filePath(named.path));
    task.arguments[name] << value;
  }
  return task;
}

}  // namespace zl
