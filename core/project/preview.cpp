#include "core/project/preview.h"

#include "core/base/error.h"
#include "core/project/load_table.h"
#include "core/project/log/log_preview.h"
#include "core/project/table_roles.h"

namespace zl {
namespace {

using enum ColumnRole;

/// The data columns that the table or the dimension has, if either can be read.
Names knownData(InputOpener& opener) {
  const InputOptions& options = opener.options();
  try {
    std::optional<FolderValue> copy;
    if (options.table)
      return findTableRoles(openZipperTable(opener, *options.table, copy)->layout(), opener.peekSource(), options)
          .dataNames;
    return options.dimension ? opener.requireSource().columns : Names();
  } catch (const UserError&) {
    return {};
  }
}

void assignDataRoles(FilePreview& preview, const InputOptions& options) {
  for (std::size_t column = 0; column < preview.columns.size(); ++column) {
    const std::string& name = preview.columns[column];
    const bool isKey =
        options.key ? findName(namesIn(options.key), name).has_value() : !columnsFor(Purpose::Key, {name}).empty();
    const bool isTracked =
        !findName(namesIn(options.ignore), name) && (!options.track || findName(namesIn(options.track), name));
    preview.roles.push_back(isKey ? Key : (isTracked ? Tracked : Untracked));
  }
}

void assignTableRoles(FilePreview& preview, const TableRoles& roles) {
  preview.roles[roles.start] = Start;
  preview.roles[roles.end] = End;
  for (const std::size_t column : roles.bookkeepingPlaces) preview.roles[column] = ColumnRole::Bookkeeping;
}

void assignLogRoles(FilePreview& preview, const LogRoles& roles, const Names& known) {
  for (std::size_t column = 0; column < preview.columns.size(); ++column) {
    if (!findName(known.empty() ? roles.dataNames : known, preview.columns[column])) preview.roles[column] = Unused;
  }
  for (const std::size_t column : roles.order) preview.roles[column] = Order;
  preview.roles[roles.time] = Time;
  if (roles.type) preview.roles[*roles.type] = Type;
}

void showSchema(FilePreview& preview, const QString& path, const InputOptions& options) {
  preview.format = say("CREATE TABLE");
  preview.columns = {"table", "column", "type"};
  for (const DeclaredTable& table : readCreateTables(path, textOptionsOf(options).encoding)) {
    for (std::size_t column = 0; column < table.columns.size(); ++column)
      preview.rows.push_back({table.name, table.columns[column], hiveName(table.types[column])});
  }
}

void fill(FilePreview& preview, const InputOptions& options, const NamedFile& file, Progress& progress) {
  constexpr std::size_t rowsShown = 100;
  if (file.role == FileRole::Schema) return showSchema(preview, file.path, options);
  InputOpener opener(options, progress);
  if ((file.role == FileRole::Changes || file.role == FileRole::Corrected) && isCapturedLog(file.path)) {
    const QStringList paths =
        InputOpener::capturedAmong(file.role == FileRole::Changes ? options.changes : options.corrected);
    InputOptions keyed = options;
    if (const QString key = previewLog(preview, opener, paths, rowsShown); !key.isEmpty() && !keyed.key)
      keyed.key = key;
    assignDataRoles(preview, keyed);
    preview.roles.end()[-2] = Type;
    preview.roles.back() = Time;
    return;
  }
  const bool isLog =
      file.role == FileRole::Changes || file.role == FileRole::Snapshots || file.role == FileRole::Corrected;
  const Names known = file.role == FileRole::Table ? Names() : knownData(opener);
  if (!known.empty()) opener.declare(known);
  std::optional<FolderValue> copy;
  const std::unique_ptr<TableReader> reader = file.role == FileRole::Table
                                                  ? openZipperTable(opener, file.path, copy)
                                                  : opener.open(file.path, isLog ? Role::Changes : Role::Dimension);
  const FileLayout& layout = reader->layout();
  preview = {layout.format, layout.columns, layout.types};
  assignDataRoles(preview, options);
  try {
    for (const std::string& image : reader->firstRows(rowsShown))
      preview.rows.push_back(decodeAll(image, layout.columns.size()));
  } catch (const UserError& error) {
    preview.problem = error.message();
    for (const Names& row : layout.preview) preview.rows.emplace_back(row.begin(), row.end());
  }
  if (file.role == FileRole::Table) assignTableRoles(preview, findTableRoles(layout, opener.peekSource(), options));
  if (isLog)
    assignLogRoles(
        preview,
        findLogRoles(layout, known, options, grainOf(options).value_or(Grain::Day), file.role == FileRole::Snapshots),
        known);
}

}  // namespace

QString toText(ColumnRole role) {
  static constexpr std::array names{
      QT_TRID_NOOP("key"),   QT_TRID_NOOP("tracked"),     QT_TRID_NOOP("not tracked"), QT_TRID_NOOP("start"),
      QT_TRID_NOOP("end"),   QT_TRID_NOOP("bookkeeping"), QT_TRID_NOOP("day or time"), QT_TRID_NOOP("change type"),
      QT_TRID_NOOP("order"), QT_TRID_NOOP("not used")};
  return say(names.at(static_cast<std::size_t>(role)));
}

std::vector<ColumnRole> columnRolesFor(FileRole role) {
  switch (role) {
    case FileRole::Table: return {Key, Tracked, Untracked, Start, End, ColumnRole::Bookkeeping};
    case FileRole::Changes:
    case FileRole::Corrected: return {Key, Tracked, Untracked, Time, Type, Order};
    case FileRole::Snapshots: return {Key, Tracked, Untracked, Time};
    default: return {Key, Tracked, Untracked};
  }
}

FilePreview previewFile(const InputOptions& options, const NamedFile& file, Progress& progress) {
  FilePreview preview;
  try {
    fill(preview, options, file, progress);
  } catch (const UserError& error) {
    preview.problem = error.message();
  }
  return preview;
}

InputOptions withColumnRole(InputOptions options, const FilePreview& file, std::size_t column, ColumnRole role) {
  const QString name = toText(file.columns[column]);
  const ColumnRole before = file.roles[column];
  const auto list = [&](InputOptions::Text& option, bool belongs) {
    QStringList names;
    for (const std::string& other : namesIn(option)) {
      if (foldedName(other) != foldedName(file.columns[column])) names << toText(other);
    }
    if (belongs) names << name;
    option = names.isEmpty() ? InputOptions::Text() : names.join(u',');
  };
  const auto one = [&](InputOptions::Text& option, ColumnRole its) {
    if (role == its || before == its) option = role == its ? InputOptions::Text(name) : std::nullopt;
  };
  list(options.key, role == Key);
  list(options.ignore, role == Untracked);
  if (options.track) list(options.track, role == Tracked);
  one(options.startColumn, Start);
  one(options.endColumn, End);
  one(options.timeColumn, Time);
  one(options.typeColumn, Type);
  one(options.orderBy, Order);
  if (before == Type && role != Type) options.typeColumn = "none";
  if (before == Order && role == Unused) options.orderBy = "input";
  if (before == ColumnRole::Bookkeeping || role == ColumnRole::Bookkeeping) {
    QStringList names;
    for (std::size_t other = 0; other < file.columns.size(); ++other) {
      if ((other == column ? role : file.roles[other]) == ColumnRole::Bookkeeping) names << toText(file.columns[other]);
    }
    options.bookkeeping = names.isEmpty() ? "none" : names.join(u',');
  }
  return options;
}

}  // namespace zl
