#pragma once

#include <QStringList>
#include <QTimeZone>
#include <QVariantMap>
#include <optional>
#include <span>

#include "core/io/column_names.h"
#include "core/io/text_options.h"
#include "core/model/conventions.h"

namespace zl {

/// What to open and how, as the user wrote it. An empty option is recognised from the files, or takes its default.
struct InputOptions {
  using Text = std::optional<QString>;

  Text table, dimension;
  /// In place of all the rest. In an open workspace, it is the file that that came from.
  Text project;
  QStringList changes, snapshots, corrected;
  Text sourceTable, schema, columns;
  /// A table to compare with.
  Text otherTable;
  Text verify, verifyOn, ids;
  Text loadedOn, until, timeZone;
  Text key, track, ignore, deletedWhen, orderBy, timeColumn, typeColumn, startColumn, endColumn, bookkeeping;
  Text layout, endDate, openEnd, partitionBy, grain;
  Text encoding, delimiter, quoting, dateFormat, nullMarker;

  bool hasSource() const { return dimension || !changes.isEmpty() || !snapshots.isEmpty(); }
  /// Of the files that hold rows, and of all files.
  QStringList paths() const;
  QStringList allPaths() const {
    QStringList all = paths();
    for (const Text& path : {schema, project}) all += path ? QStringList(*path) : QStringList();
    return all;
  }
  bool operator==(const InputOptions&) const = default;
};

/// One option that takes a single value. The command line and the window's form are both made from these.
struct OptionSpec {
  const char* name;
  InputOptions::Text InputOptions::* field;
  const char* group;
  const char* valueName;
  const char* help;
  /// For the form: beside the field, and in it while it is empty.
  const char* label = "";
  const char* example = "";

  bool takesPath() const { return std::string_view(valueName) == "PATH"; }
};

std::span<const OptionSpec> optionSpecs();

/// One option that takes any number of paths.
struct PathListSpec {
  const char* name;
  QStringList InputOptions::* field;
  const char* help;
};

std::span<const PathListSpec> pathListSpecs();

/// By the options' names, for storing them.
QVariantMap namedValuesOf(const InputOptions& options);
InputOptions optionsWith(const QVariantMap& values);

/// A value, and the options, as words for a POSIX shell.
QString shellWord(QString value);
QString commandLineOf(const InputOptions& options);

// Each of these throws UserError, naming the option, on a value that it does not understand.
TextOptions textOptionsOf(const InputOptions& options);
std::optional<Day> parseDayOption(const char* name, const InputOptions::Text& text);
/// A day stands for its last moment.
std::optional<Moment> parseMomentOption(const char* name, const InputOptions::Text& text);
std::optional<Layout> parseLayout(const char* name, const InputOptions::Text& text);
std::optional<EndDate> parseEndDate(const char* name, const InputOptions::Text& text);
std::optional<Value> parseOpenEnd(const InputOptions::Text& text);
inline std::optional<Layout> layoutOf(const InputOptions& options) { return parseLayout("layout", options.layout); }
inline std::optional<EndDate> endDateOf(const InputOptions& options) {
  return parseEndDate("end-date", options.endDate);
}
inline std::optional<Value> openEndOf(const InputOptions& options) { return parseOpenEnd(options.openEnd); }
std::optional<Grain> grainOf(const InputOptions& options);
std::optional<PartitionBy> partitionByOf(const InputOptions& options);
std::optional<bool> tableIsSampleOf(const InputOptions& options);
QTimeZone timeZoneOf(const InputOptions& options);
Names namesIn(const InputOptions::Text& list);

}  // namespace zl
