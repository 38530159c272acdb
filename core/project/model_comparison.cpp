#include "core/project/model_comparison.h"

#include <fmt/format.h>

#include <QLocale>
#include <QTemporaryDir>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/modelling/coarsen.h"
#include "core/modelling/query_bench.h"

namespace zl {
namespace {

using Figure = Comparison::Figure;

Figure counts(const char* name, const QString& label, std::size_t first, std::size_t second) {
  return {name, label, {toText(first), toText(second)}, first};
}

Figure sizes(const QString& label, std::size_t first, std::size_t second) {
  const auto text = [](std::size_t bytes) {
    return QLocale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
  };
  return {"bytes", label, {text(first), text(second)}, first};
}

Figure times(const QString& label, const QueryBench& bench, const std::string& first, const std::string& second) {
  const auto text = [&](const std::string& sql) {
    const double milliseconds = bench.millisecondsOf(sql);
    return say("%1 ms", QString::number(milliseconds, 'f', milliseconds < 1 ? 3 : 1));
  };
  return {"time", label, {text(first), text(second)}};
}

std::size_t bytesOf(const RowStream& rows, Progress& progress) {
  std::size_t bytes = 0;
  pumpRows(
      rows, progress, [](RenderedRows&, std::size_t) {},
      [&](RenderedRows& some, std::size_t) { bytes += some.lines().size(); });
  return bytes;
}

/// The rows as they are stored, cut by month or not.
std::size_t bytesOf(const SharedRelation& table) {
  const ResultDates dates({table});
  ByteSink line;
  std::size_t bytes = 0;
  for (const Version& row : table->rows()) {
    line.clear();
    dates.append(line, row.interval);
    bytes += row.image().size() + line.size() + 1;
  }
  return bytes;
}

SharedRelation reread(const ModelTable& table, const QTemporaryDir& folder, Progress& progress) {
  const InputOptions options = saveForTimeline(table, folder.filePath(toText(table.rows.name) + ".csv"), progress);
  QStringList notices;
  return loadRelations({{options.table.value_or(QString())}}, options, notices, progress).front();
}

Comparison compareShapes(const std::vector<SharedRelation>& tables, bool bridge, const QTemporaryDir& folder,
                         Progress& progress) {
  const Lookups lookups(tables.begin() + 1, tables.end());
  QStringList notices;
  const Flattened flat = flatten(tables.front(), lookups, bridge, notices, progress);
  const SharedRelation wide = reread(flat.table, folder, progress);

  QueryBench bench(folder.filePath("bench.sqlite"), progress);
  bench.load("wide", *wide);
  std::size_t splitBytes = 0;
  std::string joins = "FROM t0";
  for (std::size_t at = 0; at < tables.size(); ++at) {
    splitBytes += bytesOf(tables[at]);
    bench.load(fmt::format("t{}", at), *tables[at]);
    if (at == 0) continue;
    const JoinSource source = flat.sources[at - 1];
    joins += fmt::format(" LEFT JOIN t{0} ON t{0}.c{1} = t{2}.c{3} AND t{0}.finish = {4}", at,
                         tables[at]->schema().key.front(), source.lookup ? *source.lookup + 1 : 0, source.column,
                         QueryBench::openEnd);
    bench.index(fmt::format("t{}", at), fmt::format("c{}", tables[at]->schema().key.front()));
  }

  const Schema& last = lookups.back()->schema();
  const std::size_t shown = last.tracked.empty() ? last.key.front() : last.tracked.front();
  const std::string& grouped = last.tracked.empty() ? last.names[shown] : flat.names.back()[shown];
  const std::string renamed = lookups.front()->schema().keyName().toStdString();
  const std::int64_t rewritten = bench.numberFrom(fmt::format(
      "SELECT max(n) FROM (SELECT count(*) AS n FROM wide WHERE finish = {0} AND c{1} IS NOT NULL GROUP BY c{1})",
      QueryBench::openEnd, wide->column(renamed, "--join")));
  return {{say("Star"), say("Snowflake")},
          {sizes(say("Size as CSV"), bytesOf(wide), splitBytes),
           counts("rewritten", say("Rows rewritten by one rename"), rewritten, std::min<std::size_t>(rewritten, 1)),
           times(say("One query in SQLite"), bench,
                 fmt::format("SELECT c{}, count(*) FROM wide WHERE finish = {} GROUP BY 1",
                             wide->column(grouped, "--join"), QueryBench::openEnd),
                 fmt::format("SELECT t{}.c{}, count(*) {} WHERE t0.finish = {} GROUP BY 1", lookups.size(), shown,
                             joins, QueryBench::openEnd))},
          {say("The rename is of the %1 with most open rows. The query counts the open rows by %2, with the lookups "
               "indexed.",
               renamed, grouped)}};
}

/// The first row of each version, in order: what ROW_NUMBER() counts.
struct Numbering {
  std::vector<const Version*> versions;
  Buffer<std::uint32_t> numberOfRow;

  explicit Numbering(const Relation& table) {
    for (std::size_t key = 0; key < table.keyCount(); ++key) {
      for (const Version* before = nullptr; const Version& row : table.rowsOf(key)) {
        if (!before || !continues(row, *before, table.schema())) versions.push_back(&row);
        numberOfRow.push_back(static_cast<std::uint32_t>(versions.size() - 1));
        before = &row;
      }
    }
  }
};

/// Facts were keyed against `earlier`. After the rerun, how many point at a version that they did not mean?
Figure misledFacts(const SharedRelation& earlier, const Relation& now, const Facts& facts, Progress& progress) {
  earlier->requireOneRowAtATime();
  const Numbering before(*earlier);
  const Numbering after(now);
  std::atomic<std::size_t> misled = 0;
  const auto count = [&](RowBlock&, std::span<const Match> matches, std::size_t) {
    misled += std::ranges::count_if(matches, [&](Match match) {
      if (match.row == Match::none || before.numberOfRow[match.row] >= after.versions.size()) return false;
      const Version& meant = *before.versions[before.numberOfRow[match.row]];
      const Version& found = *after.versions[before.numberOfRow[match.row]];
      return meant.interval.start != found.interval.start || meant.image() != found.image();
    });
  };
  matchFacts(facts, {{{}, earlier}}, progress, count, [](std::size_t) {});
  return {"misled",
          say("Facts misled by keys that shift"),
          {say("none"), say("%1 with row numbers, none with stable keys", misled.load())},
          misled};
}

Comparison compareKeys(const ModelTask& task, const ModelTable& keyed, const QTemporaryDir& folder,
                       Progress& progress) {
  std::vector<RelationRequest> requests = requestsOf(task);
  if (const std::optional<QString> earlier = task.one("earlier"))
    requests.push_back({*earlier, {}, requests.front().likelyKey});
  QStringList notices;
  const std::vector<SharedRelation> tables = loadRelations(requests, task.reading, notices, progress);
  const Relation& table = *tables.front();
  const auto open = [&] {
    return openFacts(task.all("facts").front(), task.all("fact-key").front(), task.one("fact-date"), task.reading);
  };

  const Facts facts = open();
  QueryBench bench(folder.filePath("bench.sqlite"), progress);
  bench.load("versions", table);
  const QueryBench::KeyBytes bytes = bench.loadFacts("facts", keyed.rows, facts);
  std::string sameKey;
  std::string keyColumns;
  for (std::size_t part = 0; part < facts.key.size(); ++part) {
    sameKey += fmt::format("d.c{} = f.k{} AND ", table.schema().key[part], part);
    keyColumns += fmt::format("c{}, ", table.schema().key[part]);
  }
  bench.index("versions", keyColumns + "begin");
  const std::size_t shown = table.schema().tracked.empty() ? 0 : table.schema().tracked.front();
  const std::string rangeJoin =
      fmt::format("FROM facts f CROSS JOIN versions d ON {}d.begin <= f.moment AND f.moment < d.finish", sameKey);
  bench.run(fmt::format(
      "CREATE TABLE surrogate (sk INTEGER PRIMARY KEY, value); INSERT OR IGNORE INTO surrogate SELECT f.sk, d.c{} {}",
      shown, rangeJoin));

  const std::size_t both = bytesOf(keyed.rows, progress);
  Comparison comparison{
      {say("Natural key"), say("Surrogate key")},
      {sizes(say("Facts as CSV"), both - bytes.surrogate, both - bytes.natural),
       times(say("Join in SQLite"), bench, fmt::format("SELECT count(d.c{}) {}", shown, rangeJoin),
             "SELECT count(d.value) FROM facts f CROSS JOIN surrogate d ON d.sk = f.sk")},
      {say("The facts hold one key or the other. Both joins use an index: on the key and its start, or on sk.")}};
  if (tables.size() == 1) return comparison;
  comparison.figures.push_back(misledFacts(tables[1], table, open(), progress));
  comparison.remarks << say("Facts of the very days that a rerun corrects must be keyed again in any case.");
  return comparison;
}

}  // namespace

QString Comparison::describe(const Figure& figure) const {
  return say("%1. %2: %3. %4: %5.", figure.label, ways[0], figure.texts[0], ways[1], figure.texts[1]);
}

bool canCompare(const ModelTask& task) {
  return task.kind == ModelTask::Kind::Keys ? task.has("facts") && task.all("table").size() == 1
                                            : task.kind != ModelTask::Kind::Rollup;
}

std::optional<Comparison> compareDesigns(const ModelTask& task, const ModelOutcome& outcome, Progress& progress) {
  if (!canCompare(task)) return std::nullopt;
  const QTemporaryDir folder;
  if (!folder.isValid()) throw UserError(QDir::tempPath(), 0, cannotBeWritten(folder.errorString()));
  if (task.kind == ModelTask::Kind::Keys) return compareKeys(task, outcome.tables.front(), folder, progress);
  QStringList notices;
  std::vector<SharedRelation> tables;
  if (task.kind == ModelTask::Kind::Flatten) {
    tables = loadRelations(requestsOf(task), task.reading, notices, progress);
  } else {
    for (const ModelTable& table : outcome.tables) tables.push_back(reread(table, folder, progress));
  }
  return compareShapes(tables, task.has("bridge"), folder, progress);
}

}  // namespace zl
