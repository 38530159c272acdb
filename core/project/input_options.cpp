#include "core/project/input_options.h"

#include <QRegularExpression>
#include <array>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/zone_clock.h"

namespace zl {
namespace {

using Options = InputOptions;

constexpr auto specs = std::to_array<OptionSpec>({
    {"table", &Options::table, "Inputs", "PATH", "An existing zipper table"},
    {"dimension", &Options::dimension, "Inputs", "PATH", "The source table at the end of the load day"},
    {"verify", &Options::verify, "Inputs", "PATH", "A later dump of the source, to check that the log lost nothing"},
    {"verify-on", &Options::verifyOn, "Days", "DAY", QT_TRID_NOOP("The day of that dump"), QT_TRID_NOOP("Verify on")},
    {"schema", &Options::schema, "Inputs", "PATH", "A CREATE TABLE, for types, and for logs and files with no names"},
    {"source-table", &Options::sourceTable, "Inputs", "DB.TABLE",
     QT_TRID_NOOP("Which table of a binary or JSON log to read; * or commas name its shards"),
     QT_TRID_NOOP("Source table"), "database.table"},
    {"ids", &Options::ids, "Inputs", "all|sample",
     QT_TRID_NOOP("Whether the table has all the source's ids (default: inferred)"), QT_TRID_NOOP("Ids")},
    {"loaded-on", &Options::loadedOn, "Days", "DAY",
     QT_TRID_NOOP("The day of the dimension (default: the day before the first change)"), QT_TRID_NOOP("Loaded on")},
    {"until", &Options::until, "Days", "DAY",
     QT_TRID_NOOP("The last day to run a job for (default: the last change's day)"), QT_TRID_NOOP("Until")},
    {"time-zone", &Options::timeZone, "Days", "ZONE",
     QT_TRID_NOOP("Where days are cut in a log of instants: Asia/Shanghai or +08:00"), QT_TRID_NOOP("Time zone"),
     QT_TRID_NOOP("Asia/Shanghai or +08:00")},
    {"key", &Options::key, "Columns", "A,B", QT_TRID_NOOP("The key (default: the column named id)"),
     QT_TRID_NOOP("Key")},
    {"track", &Options::track, "Columns", "A,B",
     QT_TRID_NOOP("The columns whose change opens a version (default: all)"), QT_TRID_NOOP("Track")},
    {"ignore", &Options::ignore, "Columns", "A,B", QT_TRID_NOOP("Columns whose change opens no version"),
     QT_TRID_NOOP("Ignore")},
    {"order-by", &Options::orderBy, "Columns", "A,B",
     QT_TRID_NOOP("What orders a day's changes, or 'input' for file order"), QT_TRID_NOOP("Order by")},
    {"time-column", &Options::timeColumn, "Columns", "NAME",
     QT_TRID_NOOP("The column with each change's day (default: pt_days, dt, ...)"), QT_TRID_NOOP("Time column")},
    {"type-column", &Options::typeColumn, "Columns", "NAME",
     QT_TRID_NOOP("The column that says insert, update or delete, or 'none'"), QT_TRID_NOOP("Type column")},
    {"deleted-when", &Options::deletedWhen, "Columns", "COL=VALUE",
     QT_TRID_NOOP("Read rows with this value as deletes"), QT_TRID_NOOP("Deleted when"), "is_deleted=1"},
    {"start-column", &Options::startColumn, "Columns", "NAME",
     QT_TRID_NOOP("The zipper table's start column (default: start_date, ...)"), QT_TRID_NOOP("Start column")},
    {"end-column", &Options::endColumn, "Columns", "NAME",
     QT_TRID_NOOP("The zipper table's end column (default: end_date, ...)"), QT_TRID_NOOP("End column")},
    {"bookkeeping", &Options::bookkeeping, "Columns", "A,B",
     QT_TRID_NOOP("The zipper table's own flags, numbers and hashes, or 'none' (default: is_current, ...)"),
     QT_TRID_NOOP("Bookkeeping")},
    {"columns", &Options::columns, "Columns", "A,B", QT_TRID_NOOP("The names for a file with no header"),
     QT_TRID_NOOP("Columns")},
    {"layout", &Options::layout, "Conventions", "monthly|continuous",
     QT_TRID_NOOP("Whether rows are cut on each 1st (default: monthly)"), QT_TRID_NOOP("Layout")},
    {"end-date", &Options::endDate, "Conventions", "exclusive|inclusive",
     QT_TRID_NOOP("Whether a row is valid on its end date (default: exclusive)"), QT_TRID_NOOP("End date")},
    {"open-end", &Options::openEnd, "Conventions", "TEXT",
     QT_TRID_NOOP("The end of an open row, or 'null' (default: 9999-12-31)"), QT_TRID_NOOP("Open end")},
    {"partition-by", &Options::partitionBy, "Conventions", "start,end|end|status|none",
     QT_TRID_NOOP("The table's partitions; status is ACTIVE and EXPIRED (default: start,end)"),
     QT_TRID_NOOP("Partition by")},
    {"grain", &Options::grain, "Conventions", "day|instant",
     QT_TRID_NOOP("Whether versions keep their time of day (default: day)"), QT_TRID_NOOP("Grain")},
    {"encoding", &Options::encoding, "Text", "NAME",
     QT_TRID_NOOP("The inputs' encoding, such as GB18030 (default: UTF-8)"), QT_TRID_NOOP("Encoding"), "UTF-8"},
    {"delimiter", &Options::delimiter, "Text", "CHAR",
     QT_TRID_NOOP("The inputs' delimiter: a character, 'tab' or '\\x01' (default: recognised)"),
     QT_TRID_NOOP("Delimiter"), QT_TRID_NOOP("automatic")},
    {"quoting", &Options::quoting, "Text", "quotes|backslash|none",
     QT_TRID_NOOP("How a value holds a delimiter: as in CSV, as mysql -B writes it, or not at all"),
     QT_TRID_NOOP("Quoting")},
    {"date-format", &Options::dateFormat, "Text", "FORMAT",
     QT_TRID_NOOP("For dates with the year last: dd/MM/yyyy or MM/dd/yyyy"), QT_TRID_NOOP("Date format"),
     QT_TRID_NOOP("year first")},
    {"null", &Options::nullMarker, "Text", "TEXT", QT_TRID_NOOP("How NULL is read and written (default: \\N)"),
     QT_TRID_NOOP("NULL marker"), "\\N"},
});

constexpr auto listSpecs = std::to_array<PathListSpec>({
    {"changes", &Options::changes,
     "A table of changes, binary logs, or Canal, Maxwell or Debezium JSON; may be repeated"},
    {"snapshots", &Options::snapshots, "Full copies of the source over time, in place of a log; may be repeated"},
    {"corrected", &Options::corrected, "A log that replaces the days it contains"},
});

[[noreturn]] void refuse(const char* name, const QString& value, const QString& remedy) {
  throw UserError(say("--%1: %2 is not understood. %3", std::string_view(name), cited(value.toStdString()), remedy));
}

template <class Choice>
std::optional<Choice> choose(const char* name, const Options::Text& text, QStringList words) {
  if (!text) return std::nullopt;
  if (const qsizetype place = words.indexOf(text->toLower()); place >= 0) return static_cast<Choice>(place);
  const QString last = words.takeLast();
  refuse(name, *text, say("Give %1 or %2.", words.join(", "), last));
}

char parseDelimiter(const QString& text) {
  if (text == u"tab" || text == u"\\t") return '\t';
  if (text == u"\\x01" || text == u"\\001" || text == u"\\u0001") return '\x01';
  if (text.size() != 1 || text[0].unicode() > 127 || QStringView(u"\"\r\n").contains(text[0])) {
    refuse("delimiter", text, say("Give one ASCII character, tab or \\x01."));
  }
  return text[0].toLatin1();
}

DateOrder parseDateOrder(const QString& format) {
  const auto place = [&](char16_t letter) { return format.indexOf(letter, 0, Qt::CaseInsensitive); };
  const qsizetype year = place(u'y');
  const qsizetype month = place(u'm');
  const qsizetype day = place(u'd');
  if (year >= 0 && year < month && month < day) return DateOrder::YearFirst;
  if (day >= 0 && day < month && month < year) return DateOrder::DayFirst;
  if (month >= 0 && month < day && day < year) return DateOrder::MonthFirst;
  refuse("date-format", format, say("Give dd/MM/yyyy, MM/dd/yyyy or yyyy-MM-dd."));
}

}  // namespace

QStringList InputOptions::paths() const {
  QStringList all;
  if (table) all << *table;
  if (dimension) all << *dimension;
  all += changes + snapshots + corrected;
  if (verify) all << *verify;
  if (otherTable) all << *otherTable;
  return all;
}

std::span<const OptionSpec> optionSpecs() { return specs; }
std::span<const PathListSpec> pathListSpecs() { return listSpecs; }

QVariantMap namedValuesOf(const InputOptions& options) {
  QVariantMap values;
  for (const OptionSpec& spec : specs) {
    if (const InputOptions::Text& value = options.*spec.field) values[spec.name] = *value;
  }
  for (const PathListSpec& spec : listSpecs) values[spec.name] = options.*spec.field;
  return values;
}

InputOptions optionsWith(const QVariantMap& values) {
  InputOptions options;
  for (const OptionSpec& spec : specs) {
    if (values.contains(spec.name)) options.*spec.field = values[spec.name].toString();
  }
  for (const PathListSpec& spec : listSpecs) options.*spec.field = values[spec.name].toStringList();
  return options;
}

QString shellWord(QString value) {
  static const QRegularExpression plain(QStringLiteral(R"(\A[\w/.][\w/.,:=+-]*\z)"),
                                        QRegularExpression::UseUnicodePropertiesOption);
  return plain.match(value).hasMatch() ? value : u'\'' + value.replace("'", "'\\''") + u'\'';
}

QString commandLineOf(const InputOptions& options) {
  QStringList files;
  QStringList others;
  const auto word = [](const char* name, const QString& value) {
    return QStringLiteral("--%1 %2").arg(QLatin1String(name), shellWord(value));
  };
  for (const OptionSpec& spec : specs) {
    if (const auto& value = options.*spec.field) (spec.takesPath() ? files : others) << word(spec.name, *value);
  }
  for (const PathListSpec& spec : listSpecs) {
    for (const QString& path : options.*spec.field) files << word(spec.name, path);
  }
  return (files + others).join(u' ');
}

TextOptions textOptionsOf(const InputOptions& options) {
  TextOptions text;
  text.encoding = options.encoding.value_or(QString()).toStdString();
  if (options.delimiter) text.delimiter = parseDelimiter(*options.delimiter);
  text.quoting = choose<Quoting>("quoting", options.quoting, {"quotes", "backslash", "none"});
  if (options.dateFormat) text.dateOrder = parseDateOrder(*options.dateFormat);
  if (options.nullMarker) {
    text.nullMarker = options.nullMarker->toStdString();
    if (text.nullMarker->find_first_of(",\"\r\n") != std::string::npos) {
      refuse("null", *options.nullMarker, say("The marker cannot hold a comma, a quote or a line break."));
    }
  }
  return text;
}

std::optional<Day> parseDayOption(const char* name, const InputOptions::Text& text) {
  if (!text) return std::nullopt;
  const std::optional<ParsedTime> time = parseTime(text->toStdString());
  if (!time || time->offset || !time->day.isPlausible())
    refuse(name, *text, say("Give a day between 1900 and 2199, like 2019-07-01."));
  return time->day;
}

std::optional<Moment> parseMomentOption(const char* name, const InputOptions::Text& text) {
  const std::optional<Day> day = parseDayOption(name, text);
  if (!day) return std::nullopt;
  const ParsedTime time = parseTime(text->toStdString()).value_or(ParsedTime());
  return time.precision == ParsedTime::noClock ? Moment::endOf(*day) : time.wallClock();
}

std::optional<Layout> parseLayout(const char* name, const InputOptions::Text& text) {
  return choose<Layout>(name, text, {"monthly", "continuous"});
}

std::optional<EndDate> parseEndDate(const char* name, const InputOptions::Text& text) {
  return choose<EndDate>(name, text, {"exclusive", "inclusive"});
}

std::optional<Value> parseOpenEnd(const InputOptions::Text& text) {
  if (!text) return std::nullopt;
  return text->compare(u"null", Qt::CaseInsensitive) == 0 ? Value() : Value(text->toStdString());
}

std::optional<Grain> grainOf(const InputOptions& options) {
  return choose<Grain>("grain", options.grain, {"day", "instant"});
}

std::optional<PartitionBy> partitionByOf(const InputOptions& options) {
  return choose<PartitionBy>("partition-by", options.partitionBy, {"start,end", "end", "status", "none"});
}

std::optional<bool> tableIsSampleOf(const InputOptions& options) {
  return choose<bool>("ids", options.ids, {"all", "sample"});
}

QTimeZone timeZoneOf(const InputOptions& options) {
  if (!options.timeZone) return {};
  QTimeZone zone = zoneNamed(*options.timeZone);
  if (!zone.isValid()) {
    refuse("time-zone", *options.timeZone, say("Give a name like Asia/Shanghai, or an offset like +08:00."));
  }
  return zone;
}

Names namesIn(const InputOptions::Text& list) {
  Names names;
  for (const QString& name : list.value_or(QString()).split(u',', Qt::SkipEmptyParts))
    names.push_back(name.trimmed().toStdString());
  return names;
}

}  // namespace zl
