#include "core/model/dataset.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

namespace {

TableView viewOf(const KeyedRecords& table) {
  return [&table](KeyIndex key, Versions& rows) {
    rows.clear();
    for (const Record* record : table.visit(key)) rows.push_back({record, record->interval()});
    if (!std::is_sorted(rows.begin(), rows.end())) std::sort(rows.begin(), rows.end());
  };
}

}  // namespace

bool Inputs::has(Role role) const {
  return std::ranges::any_of(files, [&](const auto& file) { return file->role == role; });
}

QString Inputs::placeOf(const Record& record) const { return files[record.file]->placeOf(record).text(); }

QString Inputs::zone() const {
  const auto found = std::ranges::find_if(files, [](const auto& file) { return !file->zone.isEmpty(); });
  return found == files.end() ? QString() : (*found)->zone;
}

QString Dataset::zoneSummary() const {
  if (zone().isEmpty()) return {};
  return say("Days are cut in %1. In UTC, %2 would fall on another day.", zone(),
             changesText(latest().changesOffUtcDay));
}

void Inputs::requireReadableDates() const {
  if (!has(Role::Table) || conventions.markers.size() == 1) return;
  for (const KeyedEntry& entry : files.front()->entries) {
    const Interval interval = entry.record->interval();
    if (interval.isReadable()) continue;
    const bool inStart = interval.start.isUnreadable();
    const Value text = conventions.spell((inStart ? interval.start : interval.end).day());
    files.front()->refuse(*entry.record,
                          say("in column %1, %2", inStart ? conventions.startColumn : conventions.endColumn,
                              explainBadDate(text.value_or("NULL"))));
  }
}

std::vector<const InputFile*> Inputs::logsOn(Day day, std::size_t edition) const {
  std::vector<const InputFile*> logs;
  for (const auto& file : files) {
    if (file->edition > edition || !file->days.contains(day)) continue;
    if (!logs.empty() && logs.back()->edition < file->edition) logs.clear();
    logs.push_back(file.get());
  }
  return logs;
}

TableView Dataset::storedTable() const { return viewOf(stored); }

TableView Dataset::otherTable() const { return viewOf(other); }

}  // namespace zl
