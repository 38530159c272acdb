#include "core/project/load_model.h"

#include <QRegularExpression>
#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/assemble.h"
#include "core/project/column_roles.h"
#include "core/project/file/project_file.h"
#include "core/project/load.h"

namespace zl {
namespace {

struct PlainParser {
  void parse(RowBlock& block, RecordBuilder& builder) const {
    for (auto key = builder.keysOf(block).begin(); const RowBlock::Row row : block.rows())
      builder.keep(builder.add(block, row, RecordType::Stored, {beginningOfTime}), *key++);
  }
};

Dataset loadPlain(InputOpener& opener, const QString& path, Progress& progress) {
  const std::unique_ptr<TableReader> reader = opener.open(path, Role::Table);
  Inputs inputs;
  inputs.schema = makeSchema(reader->layout().columns, reader->layout(), opener.options());
  const auto file = std::make_shared<InputFile>();
  file->role = Role::Table;
  readRecords(*reader, locateColumns(inputs.schema, reader->layout()), 0, PlainParser(), *file, progress);
  inputs.files = {file};
  return assemble(std::move(inputs), progress);
}

SharedRelation load(const RelationRequest& request, InputOptions options, Progress& progress) {
  if (isProjectName(request.path) && !request.key)
    return std::make_shared<const Relation>(projectDataset({.table = request.path, .project = request.path}, progress),
                                            true);
  options.table = request.path;
  InputOpener opener(options, progress);
  const FileLayout& file = opener.require(request.path, Role::Table);
  const bool hasHistory = holdsHistory(file, options);
  options = optionsFor(request, file, options);
  return std::make_shared<const Relation>(
      hasHistory ? datasetOf(loadTable(opener, request.path, {}, progress), options, progress)
                 : loadPlain(opener, request.path, progress),
      hasHistory);
}

/// Whether some row ends and none starts right there, as far as a reading of exclusive ends can tell.
bool leavesEndsInDoubt(const Relation& table) {
  if (!table.hasHistory() || table.dataset().conventions.endDate == EndDate::Inclusive) return false;
  for (std::size_t key = 0; key < table.keyCount(); ++key) {
    const std::span rows = table.rowsOf(key);
    const auto joins = [](const Version& a, const Version& b) { return a.interval.end == b.interval.start; };
    if (std::ranges::adjacent_find(rows, joins) != rows.end()) return false;
  }
  return true;
}

/// Only the true key shows which rows follow each other, and so whether a row is valid on its end date.
void refuseGuessedEnds(const Relation& table) {
  static const QRegularExpression likeAKey(QStringLiteral("(id|key|code|no|编号|主键)$"));
  const QString key = foldedName(table.schema().keyName().toStdString());
  const auto isClosed = [](const Version& row) { return !row.interval.isOpen(); };
  if (key.contains(likeAKey) || !leavesEndsInDoubt(table) || std::ranges::none_of(table.rows(), isClosed)) return;
  throw UserError(table.path(), 0,
                  say("by column %1, no row follows another, so its ends could be read either way. Give its key with "
                      "--key, or give --end-date.",
                      key));
}

bool hasAll(const FileLayout& file, const std::optional<QString>& names) {
  return names && std::ranges::all_of(namesIn(names), [&](const std::string& name) {
           return findName(file.columns, name).has_value();
         });
}

/// Reads the rows of a --same file, in any of its forms.
class SameReader {
 public:
  SameReader(const FileLayout& file, const std::vector<NamedRelation>& sources)
      : file_(&file), sources_(&sources), keySize_(sources.front().relation->schema().key.size()) {
    const std::size_t width = file.columns.size();
    const auto isSource = [&](const std::string& name) { return sourceNamed(name) != nullptr; };
    const bool isNamed = !sources.front().name.empty();
    if (keySize_ == 1 && width > 1 && std::ranges::all_of(file.columns, isSource)) {
      for (std::size_t column = 0; column < width; ++column)
        records_.push_back({{}, sourceNamed(file.columns[column])->name, {column}});
    } else if (const std::optional<std::size_t> source = findName(file.columns, "source");
               width == keySize_ + (isNamed ? 2 : 1) && (source || !isNamed) && findGroupColumn(source)) {
      records_.push_back({source, sources.front().name, {}});
      for (std::size_t column = 0; column < width; ++column) {
        if (column != source && column != group_) records_.back().key.push_back(column);
      }
    } else if (const std::size_t size = keySize_ + (isNamed ? 1 : 0); width == 2 * size) {
      for (const std::size_t first : {std::size_t{0}, size}) {
        Columns key(keySize_);
        std::iota(key.begin(), key.end(), first + size - keySize_);
        records_.push_back({isNamed ? std::optional(first) : std::nullopt, {}, key});
      }
    } else {
      refuseColumns(
          file,
          say("give a column for each source, with an entity to a row; or the columns entity, source and the key."));
    }
  }

  SameEntities read(const std::vector<std::string>& rows) const {
    std::map<std::string, std::vector<SourceKey>> entities;
    for (std::size_t number = 0; const std::string& row : rows) {
      const std::string label = std::to_string(number++);
      const Field group = group_ ? fieldAt(row, *group_) : Field();
      std::vector<SourceKey>& entity =
          entities[group.empty() || group == nullField ? '\n' + label : std::string(group)];
      for (const Place& place : records_) {
        ByteSink key;
        appendColumns(key, row, place.key);
        if (key.view().empty() || key.view() == nullField) continue;
        entity.push_back(
            {place.source ? requireSource(fieldAt(row, *place.source)) : place.name, std::string(key.view())});
      }
    }
    SameEntities same;
    for (auto& [label, entity] : entities) same.push_back(std::move(entity));
    return same;
  }

 private:
  /// Where a row has one record.
  struct Place {
    std::optional<std::size_t> source;
    std::string name;
    Columns key;
  };

  const NamedRelation* sourceNamed(std::string_view name) const {
    const auto found = std::ranges::find(*sources_, foldedName(name),
                                         [](const NamedRelation& source) { return foldedName(source.name); });
    return found == sources_->end() ? nullptr : &*found;
  }

  std::string requireSource(Field field) const {
    const std::string name = decode(field).value_or("");
    if (const NamedRelation* source = sourceNamed(name)) return source->name;
    file_->refuse(0, say("%1 is not the name of a source. Name each as --table NAME=PATH.", cited(name)));
  }

  bool findGroupColumn(std::optional<std::size_t> source) {
    for (const char* name : {"entity", "entity_id", "group", "group_id", "same"})
      group_ = group_ ? group_ : findName(file_->columns, name);
    if (group_ || !source) return group_.has_value();
    // Beside the source and the key, there is only one column that it can be.
    const Names key = keyNamesOf(sources_->front().relation->schema());
    Columns others;
    for (std::size_t column = 0; column < file_->columns.size(); ++column) {
      if (column != source && !findName(key, file_->columns[column]) && foldedName(file_->columns[column]) != u"key")
        others.push_back(column);
    }
    if (others.size() == 1) group_ = others.front();
    return group_.has_value();
  }

  const FileLayout* file_;
  const std::vector<NamedRelation>* sources_;
  std::size_t keySize_;
  std::optional<std::size_t> group_;
  std::vector<Place> records_;
};

}  // namespace

bool holdsHistory(const FileLayout& file, const InputOptions& reading) {
  const auto has = [&](const InputOptions::Text& name, Purpose purpose) {
    return hasAll(file, name) || !columnsFor(purpose, file.columns).empty();
  };
  return has(reading.startColumn, Purpose::Start) && has(reading.endColumn, Purpose::End);
}

InputOptions optionsFor(const RelationRequest& request, const FileLayout& file, const InputOptions& reading) {
  InputOptions options = reading;
  options.table = request.path;
  for (const auto field : {&InputOptions::startColumn, &InputOptions::endColumn}) {
    if (!hasAll(file, options.*field)) (options.*field).reset();
  }
  if (request.key) {
    if (!hasAll(file, request.key))
      refuseColumns(file, say("there is no column %1, which would be its key.", cited(request.key->toStdString())));
    options.key = request.key;
    options.track = options.ignore = options.bookkeeping = std::nullopt;
  }
  const Columns usual = columnsFor(Purpose::Key, file.columns);
  if (!options.key && !usual.empty() && hasAll(file, request.likelyKey) &&
      !findName(namesIn(request.likelyKey), file.columns[usual.front()]))
    refuseColumns(file, say("both %1 and %2 could be meant. Choose one with %3.", file.columns[usual.front()],
                            request.likelyKey.value_or(QString()), QStringLiteral("--key")));
  if (request.likelyKey == u"sk" && options.key && options.key != u"sk")
    refuseColumns(file, say("facts that hold an sk need --key sk, and --end-date."));
  if (options.key || !usual.empty()) return options;
  if (hasAll(file, request.likelyKey)) {
    options.key = request.likelyKey;
  } else if (request.needsNoKey) {
    // Surrogate keys stand first, and would hide which rows follow each other.
    const auto natural = std::ranges::find_if_not(
        file.columns, [](const std::string& name) { return name == "sk" || name == "source"; });
    options.key = toText(natural == file.columns.end() ? file.columns.front() : *natural);
  }
  return options;
}

std::vector<SharedRelation> loadRelations(const std::vector<RelationRequest>& requests, const InputOptions& reading,
                                          QStringList& notices, Progress& progress) {
  std::vector<SharedRelation> tables(requests.size());
  std::ranges::transform(requests, tables.begin(),
                         [&](const RelationRequest& request) { return load(request, reading, progress); });
  const bool anyIsInclusive = std::ranges::any_of(
      tables, [](const SharedRelation& table) { return table->dataset().conventions.endDate == EndDate::Inclusive; });
  InputOptions inclusive = reading;
  inclusive.endDate = "inclusive";
  for (std::size_t at = 0; at < tables.size(); ++at) {
    if (anyIsInclusive && leavesEndsInDoubt(*tables[at])) tables[at] = load(requests[at], inclusive, progress);
    if (!reading.endDate && !anyIsInclusive && (!reading.key || reading.key == u"sk") && !requests[at].key)
      refuseGuessedEnds(*tables[at]);
    notices += tables[at]->dataset().notices;
  }
  return tables;
}

std::shared_ptr<TableReader> openPlain(const QString& path, const InputOptions& reading) {
  Progress quiet;
  return InputOpener(reading, quiet).open(path, Role::Table);
}

Facts openFacts(const QString& path, const QString& key, const std::optional<QString>& date,
                const InputOptions& reading) {
  Facts facts{openPlain(path, reading), {}, {}, textOptionsOf(reading).dateOrder, timeZoneOf(reading)};
  const FileLayout& layout = facts.layout();
  facts.key = namedColumns(layout.columns, key, layout, "--fact-key");
  if (date) facts.date = namedColumn(layout.columns, date->toStdString(), layout, "--fact-date");
  return facts;
}

SameEntities readSameEntities(const QString& path, const std::vector<NamedRelation>& sources,
                              const InputOptions& reading) {
  const std::shared_ptr<TableReader> reader = openPlain(path, reading);
  return SameReader(reader->layout(), sources).read(reader->firstRows(std::numeric_limits<std::size_t>::max()));
}

}  // namespace zl
