#include "core/sql/source_tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace zl {

void Inserter::add(const std::vector<std::string>& literals) {
  constexpr std::size_t rowsPerStatement = 500;
  rows_.push_back(fmt::format("({})", fmt::join(literals, ", ")));
  if (rows_.size() == rowsPerStatement) flush();
}

void Inserter::flush() {
  if (!rows_.empty()) write_(fmt::format("INSERT INTO {} VALUES\n{};\n", table_, fmt::join(rows_, ",\n")));
  rows_.clear();
}

std::vector<const Record*> keylessChanges(const Dataset& dataset, std::size_t edition) {
  std::vector<const Record*> changes;
  for (const auto& file : dataset.files) {
    std::ranges::copy_if(file->keyless, std::back_inserter(changes), [&](const Record* change) {
      return std::ranges::count(dataset.logsOn(change->day(), edition), file.get()) > 0;
    });
  }
  return changes;
}

void writeSourceRows(const Dataset& dataset, const JobSql& sql, std::span<const JobRun> jobs, const SqlSink& write) {
  Inserter dimension(sql.dimensionName(), write);
  Inserter log(sql.logName(), write);
  const KeyedRecords& changes = dataset.latest().changes;
  const std::vector<const Record*> keyless = keylessChanges(dataset, dataset.latestEdition());
  const auto early = [&](const Record* change) {
    return std::ranges::any_of(
        jobs, [&](const Job& job) { return job.arrived && std::ranges::binary_search(*job.arrived, change); });
  };
  const bool anyRanEarly = std::ranges::any_of(jobs, [](const Job& job) { return job.arrived != nullptr; });
  std::size_t count = 0;
  const auto add = [&](const Record* record) {
    if (record->day() < jobs.front().day) return;
    // What a job saw by running too early comes before the rest.
    const std::size_t position =
        ++count + (anyRanEarly && !early(record) ? changes.records.size() + keyless.size() : 0);
    std::vector<std::string> literals;
    for (const Value& value : decodeAll(record->image(), dataset.schema.size()))
      literals.push_back(sql.dialect().literal(value));
    if (record->type == RecordType::Loaded) return dimension.add(literals);
    for (const Value& value : sql.logValues(*record, position)) literals.push_back(sql.dialect().literal(value));
    log.add(literals);
  };
  for (std::size_t key = 0; key < changes.keyCount(); ++key) std::ranges::for_each(changes.visit(key), add);
  std::ranges::for_each(keyless, add);
  dimension.flush();
  log.flush();
  write("\n");
}

}  // namespace zl
