#include "core/audit/repair.h"

#include "core/audit/bookkeeper.h"
#include "core/audit/diff.h"
#include "core/base/words.h"
#include "core/engine/relayout.h"

namespace zl {
namespace {

/// Mends one key at a time. Any thread may use it.
class Mender {
 public:
  Mender(const AuditedTable& table, const Audit& audit, std::vector<Choice> choices)
      : table_(&table),
        dataset_(table.dataset),
        audit_(&audit),
        choices_(std::move(choices)),
        shape_(*dataset_, table.through),
        source_(*dataset_, table.through) {
    std::ranges::stable_sort(choices_, {}, &Choice::key);
  }

  void operator()(KeyIndex key, Versions& rows) const {
    table_->rows(key, rows);
    const std::span findings = audit_->findingsOf(key);
    if (findings.empty()) return;
    const Versions stored = dataset_->conventions.bookkeeping.empty() ? Versions() : rows;
    for (const bool usesSource : {true, false}) {
      if (findings.front().kind != FindingKind::MissingKey) removeProvenSurplus(rows);
      if (usesSource && std::ranges::count(findings, FindingKind::LogIncomplete, &Finding::kind) == 0)
        rebuildFromSource(key, rows);
      for (const Choice& choice : std::ranges::equal_range(choices_, key, {}, &Choice::key)) {
        apply(choice, rows);
        if (choice.remedy != Remedy::Remove) removeProvenSurplus(rows);
      }
      if (!keepBooks(dataset_->conventions, stored, rows, *dataset_->remade)) return;
      rows = stored;
    }
  }

 private:
  void rebuildFromSource(KeyIndex key, Versions& rows) const {
    Versions expected;
    if (!source_.expect(key, rows, expected)) return;
    const Interval window = source_.window(rows);
    const auto isPlaced = [&](const Version& row) {
      return dataset_->hasPossibleDates(row.interval) || liesInJudgedDays(row, window, expected);
    };
    if (!std::ranges::all_of(rows, isPlaced)) return;
    if (!dataset_->pairing.sourceGivesWholeRows() && !takeValuesFromTable(rows, window, expected)) return;
    if (table_->through >= window.end && !expected.empty())
      expected.back().interval.end = std::min(expected.back().interval.end, window.end);

    Versions rebuilt = expected;
    for (const Version& row : rows) {
      if (dataset_->hasPossibleDates(row.interval)) keepUnjudgedParts(row, window, expected, rebuilt);
    }
    std::sort(rebuilt.begin(), rebuilt.end());
    for (const Moment seam : {window.start, window.end}) rejoin(seam, window, rows, rebuilt);
    rows = std::move(rebuilt);
  }

  /// For a row with an impossible date: whether all that it could stand for is known from the source.
  bool liesInJudgedDays(const Version& row, Interval window, const Versions& expected) const {
    if (table_->through >= window.end) return false;
    if (dataset_->tableDays.first >= source_.judgedDays().first) return true;
    if (dataset_->isPossible(row.interval.start.day())) return row.interval.start >= window.start;
    return std::ranges::any_of(expected, [&](const Version& right) {
      return right.interval.start > window.start && right.interval.end == row.interval.end &&
             dataset_->pairing.sameValues(right.image(), row.image());
    });
  }

  /// History outside the judged days stays, and so do rows that only record a delete.
  void keepUnjudgedParts(const Version& row, Interval window, const Versions& expected, Versions& rebuilt) const {
    const auto keep = [&](Moment start, Moment end) {
      if (start < end) rebuilt.push_back({row.record, {start, end}});
    };
    const bool isBefore = row.interval.start < window.start && row.interval.end <= window.start;
    const bool isAfter = row.interval.start >= window.end && row.interval.end >= window.end;
    if (isBefore || isAfter) return rebuilt.push_back(row);
    keep(row.interval.start, std::min(row.interval.end, window.start));
    const Moment judgedEnd = table_->through >= window.end ? std::min(row.interval.end, window.end) : row.interval.end;
    keep(std::max(row.interval.start, judgedEnd), row.interval.end);
    if (!dataset_->pairing.marksDeleted(row.image())) return;
    const Moment start = std::max(row.interval.start, window.start);
    const auto next =
        std::ranges::upper_bound(expected, start, {}, [](const Version& some) { return some.interval.end; });
    keep(start, next == expected.end() ? judgedEnd : std::min(judgedEnd, next->interval.start));
  }

  /// Makes one row again of one that was cut only because the judged days begin or end inside it.
  void rejoin(Moment seam, Interval window, const Versions& original, Versions& rebuilt) const {
    if (shape_.cuts().isAt(seam.day())) return;
    const auto before = std::ranges::find(rebuilt, seam, [](const Version& row) { return row.interval.end; });
    const auto after = std::ranges::find(rebuilt, seam, [](const Version& row) { return row.interval.start; });
    if (before == rebuilt.end() || after == rebuilt.end() || before == after ||
        !dataset_->pairing.sameValues(before->image(), after->image()))
      return;
    if (std::ranges::none_of(original,
                             [&](const Version& row) { return row.interval.start < seam && seam < row.interval.end; }))
      return;
    if (seam != window.start) before->record = after->record;
    before->interval.end = after->interval.end;
    rebuilt.erase(after);
  }

  /// Columns that the source cannot give must come from a stored row that was made from the same source values.
  /// False if some version has none.
  bool takeValuesFromTable(const Versions& rows, Interval window, Versions& expected) const {
    const Versions source = expected;
    for (Version& version : expected) {
      const Version* donor = nullptr;
      for (const Version& row : rows) {
        const Moment start = std::max(row.interval.start, window.start);
        const auto then =
            std::ranges::upper_bound(source, start, {}, [](const Version& some) { return some.interval.end; });
        const bool fits = then != source.end() && then->interval.contains(start) && start < row.interval.end &&
                          then->image() == version.image() &&
                          dataset_->pairing.sameValues(row.image(), version.image()) &&
                          !dataset_->pairing.marksDeleted(row.image());
        if (fits && (!donor || start <= version.interval.start)) donor = &row;
      }
      if (!donor) return false;
      version.record = donor->record;
    }
    return true;
  }

  /// False if no row overlaps it from a later start, and so it is the later of the two itself.
  static bool endWhereALaterRowStarts(Version& row, const Versions& rows) {
    const auto overlapsEarlier = [&](const Version& other) {
      return other.interval.start < row.interval.start && other.interval.end > row.interval.start;
    };
    const auto later = std::ranges::upper_bound(rows, row.interval.start, {},
                                                [](const Version& other) { return other.interval.start; });
    if (std::ranges::any_of(rows, overlapsEarlier) || later == rows.end() || later->interval.start >= row.interval.end)
      return false;
    row.interval.end = later->interval.start;
    return true;
  }

  void apply(const Choice& choice, Versions& rows) const {
    auto row = std::ranges::find_if(rows, [&](const Version& some) {
      return some.image() == choice.row.image() && some.interval == choice.row.interval;
    });
    if (row == rows.end()) return;
    switch (choice.remedy) {
      case Remedy::Remove: rows.erase(row); break;
      case Remedy::UseUsualOpenEnd: row->interval.end = Day::open(); break;
      case Remedy::EndAtNextRow:
        if (endWhereALaterRowStarts(*row, rows)) break;
        for (Version& earlier : rows) {
          if (earlier.interval.start < row->interval.start)
            earlier.interval.end = std::min(earlier.interval.end, row->interval.start);
        }
        break;
      case Remedy::CutAtMonthStarts:
        cutAtCloseOuts(static_cast<std::size_t>(row - rows.begin()), dataset_->conventions, table_->through, rows);
        break;
    }
    std::sort(rows.begin(), rows.end());
  }

  const AuditedTable* table_;
  const Dataset* dataset_;
  const Audit* audit_;
  std::vector<Choice> choices_;
  ShapeCheck shape_;
  SourceCheck source_;
};

}  // namespace

std::vector<Remedy> remediesFor(FindingKind kind) {
  switch (kind) {
    case FindingKind::OpenTwice:
    case FindingKind::Overlap: return {Remedy::EndAtNextRow, Remedy::Remove};
    case FindingKind::StaleOpen:
    case FindingKind::CrossesMonth: return {Remedy::CutAtMonthStarts, Remedy::Remove};
    case FindingKind::MixedOpenEnds: return {Remedy::UseUsualOpenEnd, Remedy::Remove};
    case FindingKind::MissingRow:
    case FindingKind::LogIncomplete: return {};
    default: return {Remedy::Remove};
  }
}

QString toText(Remedy remedy) {
  switch (remedy) {
    case Remedy::Remove: return say("Remove the row");
    case Remedy::EndAtNextRow: return say("End the earlier row where the later starts");
    case Remedy::CutAtMonthStarts: return say("Cut it at each 1st, keeping its values");
    case Remedy::UseUsualOpenEnd: return say("Give it the table's usual open end");
  }
  return {};
}

Findings faultsBeyondSource(const AuditedTable& table, const Audit& audit, const TableView& repaired) {
  const Day last = table.dataset->latest().until;
  Findings left;
  if (!table.dataset->hasSource() || table.through <= last) return left;
  Versions before;
  Versions after;
  const auto changesAtTheSeam = [&](const TableView& rows, KeyIndex key) {
    validOn(rows, last)(key, before);
    validOn(rows, last + 1)(key, after);
    return !std::ranges::equal(before, after, [&](const Version& a, const Version& b) {
      return table.dataset->pairing.sameValues(a.image(), b.image());
    });
  };
  for (std::size_t at = 0; at < audit.findings.size(); at += audit.findingsOf(audit.findings[at].key).size()) {
    const KeyIndex key = audit.findings[at].key;
    if (changesAtTheSeam(repaired, key) && !changesAtTheSeam(table.rows, key))
      left.push_back(audit.findingsOf(key).back());
  }
  return left;
}

ListedRows planRepair(const AuditedTable& table, const Audit& audit, std::vector<Choice> choices, Progress& progress) {
  progress.begin(say("Planning the repair"));
  const Mender mender(table, audit, std::move(choices));
  return diffTables(table.rows, std::cref(mender), *table.dataset, progress).rows;
}

}  // namespace zl
