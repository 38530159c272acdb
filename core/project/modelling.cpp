#include "core/project/modelling.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/write/writers.h"
#include "core/modelling/coarsen.h"
#include "core/modelling/conformance.h"
#include "core/modelling/keyed_tables.h"
#include "core/modelling/row_index.h"
#include "core/modelling/totals.h"
#include "core/project/column_roles.h"
#include "core/project/exports.h"

namespace zl {
namespace {

using Kind = ModelTask::Kind;

const std::vector<SpecialMember> usualSpecials{
    {"unknown", unknownKey}, {"not-applicable", -1}, {"not-on-promotion", -2}, {"date-to-be-decided", -3}};

SpecialMember parseSpecial(const QString& text) {
  const QString name = text.section(u'=', 0, 0).trimmed();
  const auto usual =
      std::ranges::find(usualSpecials, name.toLower().replace(u' ', u'-').toStdString(), &SpecialMember::name);
  if (usual != usualSpecials.end() && !text.contains(u'=')) return *usual;
  const std::int64_t key = text.section(u'=', 1).toLongLong();
  if (name.isEmpty() || usual != usualSpecials.end() || key >= usualSpecials.back().key) {
    throw UserError(
        say("--special: %1 is not understood. Give not-applicable, not-on-promotion, date-to-be-decided, or NAME=KEY "
            "with a key below -3.",
            cited(text.toStdString())));
  }
  return {name.toStdString(), key};
}

std::vector<SpecialMember> specialsOf(const ModelTask& task) {
  QStringList texts = task.all("special");
  if (texts.removeAll(u"none") == 0) texts.prepend("unknown");
  std::vector<SpecialMember> members;
  for (const QString& text : texts) {
    const SpecialMember member = parseSpecial(text);
    const auto earlier = std::ranges::find_if(
        members, [&](const SpecialMember& other) { return other.name == member.name || other.key == member.key; });
    if (earlier == members.end()) {
      members.push_back(member);
    } else if (earlier->name != member.name || earlier->key != member.key) {
      throw UserError(say("--special: %1 repeats the name or the key of another.", cited(text.toStdString())));
    }
  }
  return members;
}

/// The member for facts with no key, which it adds if it is one of the usual ones.
std::int64_t keyForNoKey(const ModelTask& task, std::vector<SpecialMember>& specials) {
  const std::optional<QString> name = task.one("no-key");
  if (!name) return unknownKey;
  const auto listed = std::ranges::find(specials, name->toStdString(), &SpecialMember::name);
  return listed != specials.end() ? listed->key : specials.emplace_back(parseSpecial(*name)).key;
}

std::vector<Part> partsOf(const ModelTask& task) {
  static const QRegularExpression fileName(QStringLiteral(R"(\A\w[\w -]*\z)"),
                                           QRegularExpression::UseUnicodePropertiesOption);
  std::vector<Part> parts;
  Names taken{"main"};
  for (const QString& text : task.required("into")) {
    const QString name = text.section(u'=', 0, 0).trimmed();
    const Part& part = parts.emplace_back(Part{name.toStdString(), namesIn(text.section(u'=', 1))});
    if (part.columns.size() < 2 || !fileName.match(name).hasMatch() || findName(taken, part.name)) {
      throw UserError(
          say("--into: %1 is not understood. Give a new name of letters and digits, its key and its columns, like "
              "category=category_id,category_name.",
              cited(text.toStdString())));
    }
    taken.push_back(part.name);
  }
  return parts;
}

QString levelKeyOf(const ModelTask& task) { return task.all("to").value(0).section(u',', 0, 0).trimmed(); }

class Runner {
 public:
  Runner(const ModelTask& task, Progress& progress)
      : task_(&task),
        progress_(&progress),
        tables_(loadRelations(requestsOf(task), task.reading, outcome_.notices, progress)) {}

  ModelOutcome keys(const QString& output, KeyRegistry::Use use) && {
    const auto dimension = std::make_shared<KeyedDimension>(KeyedDimension{sources(), {}, specialsOf(*task_)});
    const std::int64_t noKey = keyForNoKey(*task_, dimension->specials);
    const std::optional<QString> factsPath = task_->one("facts");
    const std::optional<Facts> facts =
        factsPath
            ? std::optional(openFacts(*factsPath, task_->required("fact-key").front(), factDate(0, 1), task_->reading))
            : std::nullopt;
    if (facts && tables_.size() == 1 && findName(table()->schema().names, "sk")) {
      dimension->keys = {storedKeys(*table())};
    } else {
      // This refuses a table that has such columns already, before any key is spent on it.
      outcome_.tables.push_back(keyedTable(dimension));
      dimension->keys = assign(dimension->sources, output, use);
    }
    if (facts)
      outcome_.tables.insert(outcome_.tables.begin(),
                             keyedFacts(*dimension, *facts, noKey, outcome_.notices, *progress_));
    if (tables_.size() > 1) noteBookkeeping();
    return std::move(outcome_);
  }

  ModelOutcome flattened() && {
    outcome_.tables = {
        flatten(table(), {tables_.begin() + 1, tables_.end()}, task_->has("bridge"), outcome_.notices, *progress_)
            .table};
    noteBookkeeping();
    return std::move(outcome_);
  }

  ModelOutcome parts() && {
    outcome_.tables = split(table(), partsOf(*task_), *progress_);
    noteBookkeeping();
    return std::move(outcome_);
  }

  ModelOutcome rolledUp() && {
    const Names names = namesIn(task_->required("to").front());
    const auto levelOf = [&](const Relation& relation) {
      Columns columns;
      for (const std::string& name : names) {
        const std::size_t column = relation.column(name, "--to");
        if (std::ranges::count(columns, column) == 0) columns.push_back(column);
      }
      return coarsen(relation, columns, *progress_);
    };
    SharedRelation members = levelOf(*table());
    outcome_.tables = {tableOf(members, "rollup", ResultDates({table()}))};
    if (task_->has("against")) {
      const SharedRelation shared = levelOf(*tables_[1]);
      outcome_.tables.insert(outcome_.tables.begin(), findNonconformance(members, shared));
      const std::size_t count = countRows(outcome_.tables.front().rows, *progress_);
      outcome_.isFaulty = count > 0;
      outcome_.notices << (count > 0
                               ? say("The roll-up does not conform to %1. Differences: %2.", shared->path(), count)
                               : say("The roll-up conforms to %1.", shared->path()));
      members = shared;
    }
    if (task_->has("facts") && !outcome_.isFaulty)
      outcome_.tables.insert(outcome_.tables.begin(),
                             totalByMember(table(), members, summedFacts(*members), outcome_.notices, *progress_));
    return std::move(outcome_);
  }

 private:
  const SharedRelation& table() const { return tables_.front(); }

  std::vector<NamedRelation> sources() const {
    std::vector<NamedRelation> named;
    Names taken;
    for (const QString& text : task_->all("table")) {
      const NamedPath file = NamedPath::of(text);
      const std::string name = (tables_.size() > 1 ? file.title() : file.name).toStdString();
      if (findName(taken, name))
        throw UserError(say("Two sources are called %1. Name each as --table NAME=PATH.", cited(name)));
      taken.push_back(name);
      named.push_back({name, tables_[named.size()]});
      named.back().relation->requireOneRowAtATime();
    }
    return named;
  }

  std::vector<SourceKeys> assign(const std::vector<NamedRelation>& named, const QString& output, KeyRegistry::Use use) {
    const std::optional<QString> samePath = task_->one("same");
    const SameEntities same = samePath ? readSameEntities(*samePath, named, task_->reading) : SameEntities();
    noteAbsent(same, named);
    const QString method = task_->one("method").value_or("sequence").toLower();
    if (method == u"hash") {
      if (task_->has("registry")) outcome_.notices << say("Hashes need no registry, so it is not used.");
      return assignKeys(named, same, nullptr, *progress_);
    }
    if (method != u"sequence") throw UserError(say("--method: give sequence or hash."));
    // One for the whole folder, so that a dimension and its facts agree.
    const QString beside = use == KeyRegistry::Use::Update
                               ? QFileInfo(QDir::cleanPath(output)).dir().filePath("zipperlab-keys.sqlite")
                               : QString();
    const QString path = task_->one("registry").value_or(beside);
    if (!path.isEmpty() && QFileInfo(path).absoluteFilePath() == QFileInfo(output).absoluteFilePath())
      throw UserError(path, 0, say("two outputs have this name. Give each its own."));
    if (use == KeyRegistry::Use::Update && !QFileInfo::exists(path))
      outcome_.notices << (task_->has("facts")
                               ? say("Started the registry %1, so these keys fit no dimension that was written before. "
                                     "If there is one, give its registry with --registry.",
                                     path)
                               : say("Started the registry %1. Keep it: keys stay the same only with it.", path));
    KeyRegistry registry(path, use);
    std::vector<SourceKeys> numbers = assignKeys(named, same, &registry, *progress_);
    registry.save();
    return numbers;
  }

  /// Of an option that is given once for all facts, or once for each.
  QString forFacts(const QString& name, qsizetype number, qsizetype count) const {
    const QStringList values = task_->required(name);
    if (count == 1 && name == u"sum") return values.join(u',');
    if (values.size() != 1 && values.size() != count)
      throw UserError(say("Give --%1 once, or once for each --facts.", name));
    return values[values.size() == 1 ? 0 : number];
  }

  std::optional<QString> factDate(qsizetype number, qsizetype count) const {
    const bool isNeeded = std::ranges::any_of(tables_, &Relation::hasHistory) && !task_->has("as-is");
    return isNeeded ? std::optional(forFacts("fact-date", number, count)) : std::nullopt;
  }

  std::vector<SummedFacts> summedFacts(const Relation& members) const {
    const QStringList files = task_->all("facts");
    std::vector<SummedFacts> all;
    for (qsizetype number = 0; number < files.size(); ++number) {
      const NamedPath file = NamedPath::of(files[number]);
      const QString key = forFacts("fact-key", number, files.size());
      const bool isAtLevel = findName(keyNamesOf(members.schema()), key.toStdString()).has_value();
      if (!isAtLevel) table()->requireOneRowAtATime();
      const Facts facts =
          openFacts(file.path, key, isAtLevel || !table()->hasHistory() ? std::nullopt : factDate(number, files.size()),
                    task_->reading);
      const FileLayout& layout = facts.layout();
      all.push_back({file.title().toStdString(), facts,
                     namedColumns(layout.columns, forFacts("sum", number, files.size()), layout, "--sum"), isAtLevel});
    }
    return all;
  }

  void noteAbsent(const SameEntities& same, const std::vector<NamedRelation>& named) {
    for (const auto& [source, relation] : same.empty() ? std::vector<NamedRelation>() : named) {
      const RowIndex index(relation);
      Names absent;
      for (const SourceKey& record : same | std::views::join) {
        if (record.source == source && index.rowsOf(record.key).empty()) absent.push_back(record.key);
      }
      if (!absent.empty())
        outcome_.notices << say("--same lists keys that %1 does not have: %2", relation->path(), listed(absent));
    }
  }

  void noteBookkeeping() {
    for (const SharedRelation& relation : tables_) {
      Names names;
      for (const Bookkeeping& column : relation->dataset().conventions.bookkeeping) {
        if (column.isStored) names.push_back(column.name);
      }
      if (!names.empty())
        outcome_.notices << say("%1: left out its bookkeeping columns, which would no longer be true: %2",
                                relation->path(), listed(names));
    }
  }

  const ModelTask* task_;
  Progress* progress_;
  ModelOutcome outcome_;
  std::vector<SharedRelation> tables_;
};

std::size_t writeParts(const std::vector<ModelTable>& tables, const QString& folder, const QStringList& inputs,
                       const WriteContext& context) {
  if (!QDir().mkpath(folder)) throw UserError(folder, 0, cannotBeWritten(say("no such folder can be made")));
  std::vector<OutputFile> files;
  std::size_t count = 0;
  for (const ModelTable& table : tables)
    count += writeDelimited(
        table.rows, ',', files.emplace_back(QDir(folder).filePath(toText(table.rows.name) + ".csv"), inputs), context);
  for (OutputFile& file : files) file.commit();
  return count;
}

}  // namespace

RelationRequest tableRequestOf(const ModelTask& task, const QString& path) {
  QStringList factKeys = task.all("fact-key");
  factKeys.removeIf([&](const QString& key) { return key.compare(levelKeyOf(task), Qt::CaseInsensitive) == 0; });
  if (factKeys.isEmpty()) return {path, {}, {}, task.kind != Kind::Keys};
  return {path, {}, factKeys.front()};
}

std::vector<RelationRequest> requestsOf(const ModelTask& task) {
  const QString level = levelKeyOf(task);
  std::vector<RelationRequest> requests;
  for (const QString& text : task.required("table"))
    requests.push_back(tableRequestOf(task, task.kind == Kind::Keys ? NamedPath::of(text).path : text));
  for (const QString& text : task.all("join")) {
    const NamedPath join = NamedPath::of(text);
    if (join.name.isEmpty() || join.name.contains(u','))
      throw UserError(say("--join: give one column and a lookup, like category_id=categories.csv."));
    requests.push_back({join.path, join.name});
  }
  if (const std::optional<QString> shared = task.one("against"); shared && !level.isEmpty())
    requests.push_back({*shared, level});
  return requests;
}

ModelOutcome runModelTask(const ModelTask& task, const QString& output, KeyRegistry::Use use, Progress& progress) {
  task.required("table");
  for (const ModelOption& option : optionsOf(task.kind)) {
    if (!option.repeats) task.one(option.name);
  }
  if (task.kind == Kind::Flatten) task.required("join");
  if (task.kind == Kind::Split) partsOf(task);
  if (task.kind == Kind::Rollup && namesIn(task.required("to").front()).empty())
    throw UserError(say("--to: name at least the key."));
  if (task.has("fact-key") || task.has("fact-date") || task.has("sum") || task.has("as-is")) task.required("facts");
  Runner runner(task, progress);
  switch (task.kind) {
    case Kind::Keys: return std::move(runner).keys(output, use);
    case Kind::Flatten: return std::move(runner).flattened();
    case Kind::Split: return std::move(runner).parts();
    case Kind::Rollup: break;
  }
  return std::move(runner).rolledUp();
}

ModelOutcome writeModelTask(const ModelTask& task, const QString& output, Format format, std::size_t& rowCount,
                            Progress& progress) {
  std::optional<TableOutput> target;
  if (task.kind != Kind::Split) target.emplace(output, format, task.paths());
  ModelOutcome outcome = runModelTask(task, output, KeyRegistry::Use::Update, progress);
  const WriteContext context = writeContextOf(task.reading, progress);
  rowCount += target ? target->write(outcome.tables.front().rows, context)
                     : writeParts(outcome.tables, output, task.paths(), context);
  return outcome;
}

InputOptions saveForTimeline(const ModelTable& table, const QString& path, Progress& progress) {
  const Conventions conventions = table.conventions.value_or(Conventions());
  InputOptions options{.table = path};
  TableOutput(path, Format::Csv, {}).write(table.rows, writeContextOf(options, progress));
  QStringList key;
  for (const std::string& name : table.key) key << toText(name);
  options.key = key.join(u',');
  options.startColumn = toText(conventions.startColumn);
  options.endColumn = toText(conventions.endColumn);
  options.endDate = conventions.endDate == EndDate::Inclusive ? "inclusive" : "exclusive";
  if (conventions.dateStyle.order() != DateOrder::YearFirst)
    options.dateFormat = conventions.dateStyle.order() == DateOrder::DayFirst ? "dd/MM/yyyy" : "MM/dd/yyyy";
  return options;
}

}  // namespace zl
