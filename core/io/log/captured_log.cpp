#include "core/io/log/captured_log.h"

#include <QDirIterator>
#include <QRegularExpression>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/log/binlog/binlog_source.h"
#include "core/io/log/follow_table.h"
#include "core/io/log/json/json_source.h"
#include "core/io/read/folder_listing.h"
#include "core/io/read/text_stream.h"
#include "core/model/date_text.h"

namespace zl {
namespace {

enum class LogKind : std::uint8_t { None, Binary, Json };

LogKind kindOf(const QString& path) {
  constexpr std::size_t enough = 1 << 18;
  if (!QFileInfo(path).isFile() || !QFileInfo(path).isReadable()) return LogKind::None;
  TextStream stream(openInput(path), {});
  Buffer<char> head;
  stream.readInto(head, 16);
  if (looksLikeBinlog({head.data(), head.size()})) return LogKind::Binary;
  const std::string_view start = trimmed({head.data(), head.size()});
  if (!start.empty() && !start.starts_with('{') && !start.starts_with("null")) return LogKind::None;
  stream.readInto(head, enough);
  stream.readFirstLine(head);
  return looksLikeJsonLog({head.data(), head.size()}) ? LogKind::Json : LogKind::None;
}

/// A server's own folder has much else in it, so where there are binary logs, nothing else counts.
QStringList binlogsIn(const QString& folder) {
  static const QRegularExpression numbered(QStringLiteral(R"(\.\d{6,}(\.gz)?$)"));
  QStringList paths;
  for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
    if (numbered.match(entry.fileName()).hasMatch() && kindOf(entry.filePath()) == LogKind::Binary)
      paths << entry.filePath();
  }
  return paths;
}

QStringList filesOf(const QString& path) {
  if (!QFileInfo(path).isDir()) return {path};
  QStringList paths = binlogsIn(path);
  if (!paths.isEmpty()) return paths;
  std::vector<FolderFile> empty;
  for (const FolderFile& file : listFolder(path, {}, empty)) {
    if (!file.path.endsWith(u".index") && !file.path.endsWith(u".idx")) paths << file.path;
  }
  return paths;
}

QString listedTables(const LogContents& log) {
  Names names;
  for (const auto& [name, tally] : log.tables) names.push_back(name.text().toStdString());
  return listed(names);
}

/// Takes the first table that it is asked about, which is right if the log has no other.
TableFilter firstTable() {
  struct Latch {
    std::mutex mutex;
    std::optional<TableName> name;
  };
  return [latch = std::make_shared<Latch>()](const TableName& name) {
    const std::lock_guard lock(latch->mutex);
    if (!latch->name) latch->name = name;
    return latch->name == name;
  };
}

TableName onlyTable(const LogContents& log, const LogOptions& options) {
  std::vector<TableName> candidates;
  for (const auto& [name, tally] : log.tables) {
    if (log.tables.size() == 1 || options.declarationOf(name, false)) candidates.push_back(name);
  }
  if (candidates.size() == 1) return candidates.front();
  if (!log.tables.empty()) {
    throw UserError(log.files.paths.front(), 0,
                    say("the log has several tables: %1. Choose one with --source-table.", listedTables(log)));
  }
  const auto unlogged = std::ranges::find(log.statements, Statement::Kind::ChangesRows, &Statement::kind);
  if (unlogged != log.statements.end()) return unlogged->table;
  throw UserError(log.files.paths.front(), 0, say("the log has no row changes. Check that these are the right files."));
}

class LogReader {
 public:
  LogReader(const QStringList& paths, const LogOptions& options, Progress& progress)
      : options_(&options), progress_(&progress) {
    for (const QString& path : paths) files_.paths += filesOf(path);
    files_.isBinary = kindOf(files_.paths.front()) == LogKind::Binary;
  }

  std::unique_ptr<CapturedLog> read(const std::optional<QString>& pattern, std::map<TableName, TableTally>* tables) {
    const TableFilter first = pattern ? tablesMatching(*pattern) : firstTable();
    scan(first);
    if (tables) *tables = log_->tables;
    const TableName only = pattern ? TableName() : onlyTable(*log_, *options_);
    const TableFilter isWanted = pattern ? first : [&](const TableName& name) { return name == only; };

    // Which other tables become ours is known only at the end, and then they are read too.
    std::set<TableName> needed;
    for (const TableHistory found(*log_, isWanted, *options_); const TableHistory::Life& life : found.lives()) {
      if (life.isEverOurs()) needed.insert(life.names.begin(), life.names.end());
    }
    if (needed.empty()) {
      throw UserError(say("--source-table: the log has no changes to %1. Its tables are: %2.",
                          cited(pattern.value_or(QString()).toStdString()), listedTables(*log_)));
    }
    if (std::ranges::any_of(needed, [&](const TableName& name) { return log_->tables.contains(name) && !first(name); }))
      scan([&](const TableName& name) { return needed.contains(name); });

    const TableHistory history(*log_, isWanted, *options_);
    if (pattern) checkUnambiguous(*pattern, isWanted);
    log_->table = pattern.value_or(only.text());
    source_->decode(history, *log_, *progress_);
    followTable(history, *options_, *log_);
    return std::move(log_);
  }

 private:
  void scan(const TableFilter& isWanted) {
    log_ = std::make_unique<CapturedLog>();
    log_->files = files_;
    source_ = files_.isBinary ? binlogSource(*options_) : jsonSource(*options_);
    source_->scan(isWanted, *log_, *progress_);
  }

  /// Two databases can have a table of one name, and then only a * says that they are shards.
  void checkUnambiguous(const QString& pattern, const TableFilter& isWanted) const {
    Names found;
    for (const auto& [name, tally] : log_->tables) {
      if (isWanted(name)) found.push_back(name.text().toStdString());
    }
    if (found.size() > 1 && !pattern.contains(u'*') && !pattern.contains(u','))
      throw UserError(say("--source-table: %1 could be any of %2. Give its database too.", pattern, listed(found)));
  }

  const LogOptions* options_;
  Progress* progress_;
  LogFiles files_;
  std::unique_ptr<CapturedLog> log_;
  std::unique_ptr<LogSource> source_;
};

}  // namespace

std::optional<std::size_t> CapturedLog::findColumn(std::string_view name) const {
  const auto found =
      std::ranges::find_if(columns, [&](const LogColumn& some) { return findName(some.names, name).has_value(); });
  return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

FileLayout withColumnsOf(const CapturedLog& log, const FileLayout& copy, const Names& names) {
  FileLayout all{copy.path};
  all.headerLine = copy.headerLine;
  for (const std::string& name : names) {
    const std::optional<std::size_t> column = log.findColumn(name);
    const bool isTyped = column && log.columns[*column].definition.kind != ColumnDefinition::Kind::Unknown;
    all.columns.push_back(column && log.columns[*column].isAltered ? log.layout.columns[*column] : name);
    all.types.push_back(isTyped ? log.layout.types[*column] : copy.types[findName(copy.columns, name).value_or(0)]);
  }
  std::ptrdiff_t next = 0;
  for (std::size_t column = 0; column < log.columns.size(); ++column) {
    if (const std::optional<std::size_t> known = findName(all.columns, log.layout.columns[column])) {
      next = static_cast<std::ptrdiff_t>(*known) + 1;
    } else if (log.columns[column].isAdded) {
      all.columns.insert(all.columns.begin() + next, log.layout.columns[column]);
      all.types.insert(all.types.begin() + next++, log.layout.types[column]);
    }
  }
  return all;
}

TableFilter tablesMatching(const QString& pattern) {
  QStringList choices;
  for (const QString& choice : QString(pattern).remove(u'`').split(u',', Qt::SkipEmptyParts)) {
    choices << (choice.contains(u'.') ? "" : R"((.*\.)?)") +
                   QRegularExpression::escape(choice.trimmed()).replace(QStringLiteral("\\*"), QStringLiteral("[^.]*"));
  }
  return [form = QRegularExpression(QRegularExpression::anchoredPattern(choices.join(u'|')),
                                    QRegularExpression::CaseInsensitiveOption)](const TableName& name) {
    return form.match(name.text()).hasMatch();
  };
}

bool isCapturedLog(const QString& path) {
  if (!QFileInfo(path).isDir()) return kindOf(path) != LogKind::None;
  if (!binlogsIn(path).isEmpty()) return true;
  for (QDirIterator files(path, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
    const QFileInfo file = files.nextFileInfo();
    if (file.size() > 0 && !file.fileName().startsWith(u'_') && !file.fileName().endsWith(u".index"))
      return kindOf(file.filePath()) != LogKind::None;
  }
  return false;
}

std::unique_ptr<CapturedLog> readCapturedLog(const QStringList& paths, const std::optional<QString>& pattern,
                                             const LogOptions& options, Progress& progress,
                                             std::map<TableName, TableTally>* tables) {
  return LogReader(paths, options, progress).read(pattern, tables);
}

}  // namespace zl
