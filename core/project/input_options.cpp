#include "core/project/input_options.h"

#include <array>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

using Options = InputOptions;

constexpr auto specs = std::to_array<OptionSpec>({
    {"table", &Options::table, "Inputs", "PATH", "An existing zipper table"},
    {"dimension", &Options::dimension, "Inputs", "PATH", "The source table at the end of the load day"},
    {"verify", &Options::verify, "Inputs", "PATH", "A later dump of the source, to check that the log lost nothing"},
    {"verify-on", &Options::verifyOn, "Days", "DAY", "The day of that dump"},
    {"ids", &Options::ids, "Inputs", "all|sample", "Whether the table has all the source's ids (default: inferred)"},
    {"loaded-on", &Options::loadedOn, "Days", "DAY",
     "The day of the dimension (default: the day before the first change)"},
    {"until", &Options::until, "Days", "DAY", "The last day to run a job for (default: the last change's day)"},
    {"time-zone", &Options::timeZone, "Days", "ZONE",
     "Where days are cut in a log of instants: Asia/Shanghai or +08:00"},
    {"key", &Options::key, "Columns", "A,B", "The key (default: the column named id)"},
    {"track", &Options::track, "Columns", "A,B", "The columns whose change opens a version (default: all)"},
    {"ignore", &Options::ignore, "Columns", "A,B", "Columns whose change opens no version"},
    {"order-by", &Options::orderBy, "Columns", "A,B", "What orders a day's changes, or 'input' for file order"},
    {"time-column", &Options::timeColumn, "Columns", "NAME",
     "The column with each change's day (default: pt_days, dt, ...)"},
    {"type-column", &Options::typeColumn, "Columns", "NAME",
     "The column that says insert, update or delete, or 'none'"},
    {"deleted-when", &Options::deletedWhen, "Columns", "COL=VALUE", "Read rows with this value as deletes"},
    {"start-column", &Options::startColumn, "Columns", "NAME",
     "The zipper table's start column (default: start_date, ...)"},
    {"end-column", &Options::endColumn, "Columns", "NAME", "The zipper table's end column (default: end_date, ...)"},
    {"layout", &Options::layout, "Conventions", "monthly|continuous",
     "Whether rows are cut on each 1st (default: monthly)"},
    {"end-date", &Options::endDate, "Conventions", "exclusive|inclusive",
     "Whether a row is valid on its end date (default: exclusive)"},
    {"open-end", &Options::openEnd, "Conventions", "TEXT", "The end of an open row, or 'null' (default: 9999-12-31)"},
    {"encoding", &Options::encoding, "Text", "NAME", "The inputs' encoding, such as GB18030 (default: UTF-8)"},
    {"delimiter", &Options::delimiter, "Text", "CHAR",
     "The inputs' delimiter: a character, 'tab' or '\\x01' (default: recognised)"},
    {"date-format", &Options::dateFormat, "Text", "FORMAT", "For dates with the year last: dd/MM/yyyy or MM/dd/yyyy"},
    {"null", &Options::nullMarker, "Text", "TEXT", "How NULL is read and written (default: \\N)"},
});

[[noreturn]] void refuse(const char* name, const QString& value, const QString& remedy) {
  throw UserError(say("--%1: %2 is not understood. %3", std::string_view(name), cited(value.toStdString()), remedy));
}

template <class Choice>
std::optional<Choice> choose(const char* name, const Options::Text& text, QStringView first, QStringView second) {
  if (!text) return std::nullopt;
  if (first.compare(*text, Qt::CaseInsensitive) == 0) return static_cast<Choice>(0);
  if (second.compare(*text, Qt::CaseInsensitive) == 0) return static_cast<Choice>(1);
  refuse(name, *text, say("Give %1 or %2.", first.toString(), second.toString()));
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
  all += changes + corrected;
  if (verify) all << *verify;
  if (otherTable) all << *otherTable;
  return all;
}

std::span<const OptionSpec> optionSpecs() { return specs; }

TextOptions textOptionsOf(const InputOptions& options) {
  TextOptions text;
  text.encoding = options.encoding.value_or(QString()).toStdString();
  if (options.delimiter) text.delimiter = parseDelimiter(*options.delimiter);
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

std::optional<Layout> layoutOf(const InputOptions& options) {
  return choose<Layout>("layout", options.layout, u"monthly", u"continuous");
}

std::optional<EndDate> endDateOf(const InputOptions& options) {
  return choose<EndDate>("end-date", options.endDate, u"exclusive", u"inclusive");
}

std::optional<bool> tableIsSampleOf(const InputOptions& options) {
  return choose<bool>("ids", options.ids, u"all", u"sample");
}

std::optional<Value> openEndOf(const InputOptions& options) {
  if (!options.openEnd) return std::nullopt;
  return options.openEnd->compare(u"null", Qt::CaseInsensitive) == 0 ? Value() : Value(options.openEnd->toStdString());
}

QTimeZone timeZoneOf(const InputOptions& options) {
  if (!options.timeZone) return {};
  const std::optional<ParsedTime> sample = parseTime("2000-01-01 00:00" + options.timeZone->toStdString());
  QTimeZone zone = sample && sample->offset ? QTimeZone(*sample->offset) : QTimeZone(options.timeZone->toUtf8());
  if (!zone.isValid() || options.timeZone->isEmpty()) {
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
