#include "core/project/column_roles.h"

#include "core/base/error.h"
#include "core/model/key_order.h"

namespace zl {
namespace {

/// Whether most of the first rows pass the test.
template <class Test>
bool mostly(const FileLayout& file, std::size_t column, Test test) {
  const auto passing =
      std::ranges::count_if(file.preview, [&](const Names& row) { return static_cast<bool>(test(row[column])); });
  return static_cast<std::size_t>(passing) * 2 > file.preview.size();
}

bool holdsChangeTypes(const FileLayout& file, std::size_t column) { return mostly(file, column, parseChangeType); }

bool holdsTimes(const FileLayout& file, std::size_t column) {
  return mostly(file, column, [](const std::string& value) {
    return value.size() >= 10 && parseTime(value).value_or(ParsedTime()).sinceMidnight > 0;
  });
}

class LogRoleFinder {
 public:
  LogRoleFinder(const FileLayout& log, const Names& knownData, const InputOptions& options)
      : log_(&log), knownData_(&knownData), options_(&options) {}

  std::optional<std::size_t> type() const {
    if (options_->typeColumn == u"none") return std::nullopt;
    if (const auto& name = options_->typeColumn)
      return namedColumn(log_->columns, name->toStdString(), *log_, "--type-column");
    const Columns byName = spare(Purpose::Type);
    Columns convincing = byName;
    std::erase_if(convincing, [&](std::size_t column) { return !holdsChangeTypes(*log_, column); });
    if (!byName.empty()) return onlyOne(*log_, convincing.empty() ? byName : convincing, "--type-column");
    for (std::size_t column = 0; column < log_->columns.size(); ++column) {
      const auto isWord = [](const std::string& value) { return value.size() > 1 && parseChangeType(value); };
      if (!isData(column) && (knownData_->empty() ? mostly(*log_, column, isWord) : holdsChangeTypes(*log_, column))) {
        refuseColumns(*log_, say("%1 seems to hold change types. Give --type-column %1, or --type-column none.",
                                 log_->columns[column]));
      }
    }
    return std::nullopt;
  }

  std::size_t time(Grain grain, bool isIncrement) const {
    if (const auto& name = options_->timeColumn)
      return namedColumn(log_->columns, name->toStdString(), *log_, "--time-column");
    Columns days = spare(Purpose::Day).empty() ? columnsFor(Purpose::Day, log_->columns) : spare(Purpose::Day);
    const Columns events = spare(Purpose::EventTime);
    const Columns modified = columnsFor(Purpose::ModifyTime, log_->columns);
    if (days.empty() || (grain == Grain::Instant && !events.empty())) days = events;
    // A delete would carry the time of the row before it, but an increment has none.
    if (days.empty() && isIncrement) days = modified;
    const std::optional<std::size_t> column = onlyOne(*log_, days, "--time-column");
    if (!column)
      refuseColumns(*log_, say("no column gives each change's day. Add pt_days, or name one with --time-column."));
    if (grain == Grain::Instant && !modified.empty() && !holdsTimes(*log_, *column) &&
        holdsTimes(*log_, modified.front())) {
      refuseColumns(*log_, say("%1 has only days, and %2 has times. Say with --time-column when each version starts.",
                               log_->columns[*column], log_->columns[modified.front()]));
    }
    return *column;
  }

  /// A column named "position" may be a job title, so only a log file's name or a dimension without it vouches for it.
  Columns position() const {
    Columns offsets = spare(Purpose::Position);
    const Columns files = spare(Purpose::LogFile);
    std::erase_if(offsets, [&](std::size_t column) {
      const QString name = foldedName(log_->columns[column]);
      return knownData_->empty() && files.empty() && (name == u"pos" || name == u"position");
    });
    if (offsets.empty()) return {};
    const auto seq =
        std::ranges::find_if(offsets, [&](std::size_t column) { return foldedName(log_->columns[column]) == u"seq"; });
    if (seq != offsets.end()) return {*seq};
    const std::size_t offset = onlyOne(*log_, offsets, "--order-by").value_or(0);
    return files.empty() ? Columns{offset} : Columns{files.front(), offset};
  }

  void chooseOrder(LogRoles& roles) const {
    const Columns times = columnsFor(Purpose::ModifyTime, log_->columns);
    if (options_->orderBy == u"input") return;
    roles.order = options_->orderBy ? namedColumns(log_->columns, options_->orderBy, *log_, "--order-by") : position();
    if (roles.order.empty() && !times.empty()) roles.order = {times.front()};
    const auto isTime = [](const std::string& value) { return !isInteger(value) && parseTime(value); };
    if (roles.order.empty() && holdsTimes(*log_, roles.time)) roles.order = {roles.time};
    roles.orderedByTime = roles.order.size() == 1 && (std::ranges::count(times, roles.order.front()) > 0 ||
                                                      mostly(*log_, roles.order.front(), isTime));
  }

  Columns bookkeeping(std::size_t time, bool isSnapshots) const {
    Columns columns = spare(Purpose::Day);
    if (!options_->timeColumn && std::ranges::count(spare(Purpose::EventTime), time) > 0) columns.push_back(time);
    // Otherwise every row of every snapshot would be a new version.
    if (isSnapshots) columns.push_back(time);
    if (isSnapshots) return columns;
    for (const std::size_t column : position()) columns.push_back(column);
    // As `changes` writes them.
    if (const Columns origin = spare(Purpose::Origin); origin.size() > 1)
      columns.insert(columns.end(), origin.begin(), origin.end());
    if (const auto offset = findName(log_->columns, "offset"); offset && !isData(*offset)) columns.push_back(*offset);
    return columns;
  }

 private:
  bool isData(std::size_t column) const {
    return findName(*knownData_, log_->columns[column]) || findName(namesIn(options_->key), log_->columns[column]);
  }
  Columns spare(Purpose purpose) const {
    Columns columns = columnsFor(purpose, log_->columns);
    std::erase_if(columns, [&](std::size_t column) { return isData(column); });
    return columns;
  }

  const FileLayout* log_;
  const Names* knownData_;
  const InputOptions* options_;
};

Names namesWithout(const FileLayout& file, const Columns& left) {
  Names names;
  for (std::size_t column = 0; column < file.columns.size(); ++column) {
    if (std::ranges::count(left, column) == 0) names.push_back(file.columns[column]);
  }
  return names;
}

}  // namespace

void refuseColumns(const FileLayout& file, const QString& why) {
  throw UserError(file.path, file.headerLine, say("%1 Its columns are: %2.", why, listed(file.columns)));
}

std::size_t namedColumn(const Names& names, std::string_view name, const FileLayout& file, std::string_view option) {
  const std::optional<std::size_t> column = findName(names, name);
  if (!column) refuseColumns(file, say("there is no data column %1, which %2 names.", cited(name), option));
  return *column;
}

Columns namedColumns(const Names& names, const InputOptions::Text& list, const FileLayout& file,
                     std::string_view option) {
  Columns columns;
  for (const std::string& name : namesIn(list)) {
    const std::size_t column = namedColumn(names, name, file, option);
    if (std::ranges::count(columns, column) == 0) columns.push_back(column);
  }
  return columns;
}

std::optional<std::size_t> onlyOne(const FileLayout& file, const Columns& candidates, std::string_view option) {
  for (const std::size_t other : candidates) {
    if (std::ranges::all_of(file.preview, [&](const Names& row) { return row[other] == row[candidates.front()]; }))
      continue;
    refuseColumns(file, say("both %1 and %2 could be meant. Choose one with %3.", file.columns[candidates.front()],
                            file.columns[other], option));
  }
  return candidates.empty() ? std::nullopt : std::optional(candidates.front());
}

LogRoles findLogRoles(const FileLayout& log, const Names& knownData, const InputOptions& options, Grain grain,
                      bool isSnapshots) {
  const LogRoleFinder finder(log, knownData, options);
  LogRoles roles;
  if (!isSnapshots) roles.type = finder.type();
  roles.time = finder.time(isSnapshots ? Grain::Day : grain, !isSnapshots && !roles.type);
  if (!isSnapshots) finder.chooseOrder(roles);
  Columns notData = finder.bookkeeping(roles.time, isSnapshots);
  if (roles.type) notData.push_back(*roles.type);
  roles.dataNames = namesWithout(log, notData);
  return roles;
}

Schema makeSchema(Names names, const FileLayout& origin, const InputOptions& options) {
  Schema schema;
  schema.names = std::move(names);
  for (const std::string& name : schema.names)
    schema.types.push_back(origin.types[findName(origin.columns, name).value_or(0)]);
  schema.key =
      options.key ? namedColumns(schema.names, options.key, origin, "--key") : columnsFor(Purpose::Key, schema.names);
  if (schema.key.empty() || (!options.key && schema.key.size() > 1)) {
    refuseColumns(origin, say("no one column is plainly the key. Name it with --key."));
  }
  const Columns tracked = namedColumns(schema.names, options.track, origin, "--track");
  const Columns ignored = namedColumns(schema.names, options.ignore, origin, "--ignore");
  for (std::size_t column = 0; column < schema.size(); ++column) {
    const bool wanted = !options.track || std::ranges::count(tracked, column) > 0;
    if (wanted && !schema.isKey(column) && std::ranges::count(ignored, column) == 0) schema.tracked.push_back(column);
  }
  const Columns times = columnsFor(Purpose::ModifyTime, schema.names);
  if (!times.empty()) schema.modifyTime = times.front();
  return schema;
}

RecordColumns locateColumns(const Schema& schema, const FileLayout& file, const Columns& mayLack) {
  Columns places;
  for (std::size_t column = 0; column < schema.size(); ++column) {
    const std::optional<std::size_t> place = findName(file.columns, schema.names[column]);
    if (!place && (schema.isKey(column) || std::ranges::count(mayLack, column) == 0)) {
      refuseColumns(file, say("column %1 is missing. Add it here, or remove it from the other files.",
                              cited(schema.names[column])));
    }
    places.push_back(place.value_or(Projection::absent));
  }
  Columns key;
  for (const std::size_t column : schema.key) key.push_back(places[column]);
  bool spellsAlike = true;
  for (std::size_t column = 0; column < schema.comparedAs.size(); ++column) {
    const ColumnType wanted = schema.comparedAs[column];
    if (wanted.isText() || places[column] == Projection::absent) continue;
    spellsAlike = spellsAlike && file.spellsByType && file.types[places[column]] == wanted;
  }
  return {Projection(std::move(places)), std::move(key), {}, spellsAlike ? ColumnTypes() : schema.comparedAs};
}

std::optional<SoftDelete> locateSoftDelete(const FileLayout& file, const InputOptions& options, bool required) {
  if (!options.deletedWhen) return std::nullopt;
  const std::string rule = options.deletedWhen->toStdString();
  const std::size_t equals = rule.find('=');
  if (equals == std::string::npos)
    throw UserError(say("--deleted-when: give a column and a value, like is_deleted=1."));
  if (!required && !findName(file.columns, rule.substr(0, equals))) return std::nullopt;
  return SoftDelete{namedColumn(file.columns, rule.substr(0, equals), file, "--deleted-when"), rule.substr(equals + 1)};
}

bool holdsChangeTypes(const FileLayout& file) {
  return std::ranges::any_of(columnsFor(Purpose::Type, file.columns),
                             [&](std::size_t column) { return holdsChangeTypes(file, column); });
}

}  // namespace zl
