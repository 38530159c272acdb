#pragma once

#include <QStringList>
#include <QTimeZone>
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
  QStringList changes, corrected;
  /// A table to compare with.
  Text otherTable;
  Text verify, verifyOn, ids;
  Text loadedOn, until, timeZone;
  Text key, track, ignore, deletedWhen, orderBy, timeColumn, typeColumn, startColumn, endColumn;
  Text layout, endDate, openEnd;
  Text encoding, delimiter, dateFormat, nullMarker;

  QStringList paths() const;
};

/// One option that takes a single value. The command line and the window's form are both made from these.
struct OptionSpec {
  const char* name;
  InputOptions::Text InputOptions::* field;
  const char* group;
  const char* valueName;
  const char* help;
};

std::span<const OptionSpec> optionSpecs();

// Each of these throws UserError, naming the option, on a value that it does not understand.
TextOptions textOptionsOf(const InputOptions& options);
std::optional<Day> parseDayOption(const char* name, const InputOptions::Text& text);
std::optional<Layout> layoutOf(const InputOptions& options);
std::optional<EndDate> endDateOf(const InputOptions& options);
std::optional<bool> tableIsSampleOf(const InputOptions& options);
std::optional<Value> openEndOf(const InputOptions& options);
QTimeZone timeZoneOf(const InputOptions& options);
Names namesIn(const InputOptions::Text& list);

}  // namespace zl
