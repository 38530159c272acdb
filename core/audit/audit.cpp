#include "core/audit/audit.h"

#include <map>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/engine/job.h"
#include "core/engine/rules.h"

namespace zl {
namespace {

void addCoverageRemarks(const AuditedTable& table, DayRange judged, QStringList& remarks) {
  const Dataset& dataset = *table.dataset;
  if (!dataset.hasSource()) {
    remarks << say(
        "With no source, only the table's own shape was checked. Give its log to check values and name causes.");
    return;
  }
  remarks << (judged.empty() ? say("The table and its source have no day in common, so they were not compared.")
                             : say("Compared with the source for %1.", judged));
  const Day until = dataset.latest().until;
  if (until > table.through && dataset.has(Role::Table)) {
    remarks << say("The log goes on to %1, after the table's last day. If those jobs should have run, give --until %1.",
                   until);
  }
}

void addCloseOutRemarks(const Findings& notes, const std::map<Day, std::size_t>& closedOut, QStringList& remarks) {
  std::map<Day, std::size_t> lost;
  for (const Finding& note : notes) {
    if (note.kind == FindingKind::NotCarried) ++lost[note.day];
  }
  for (const auto& [day, count] : lost) {
    if (count > 1 && count * 2 > closedOut.at(day))
      remarks << say("The close-out of %1 lost most ids: %2 of %3 were not carried over.", day, count,
                     closedOut.at(day));
  }
}

/// What Rewind leaves of one key's rows.
void rewind(Day day, Versions& rows) {
  for (Version& row : rows) {
    if (reopensOnRewind(row.interval, day)) row.interval.end = Day::open();
  }
  std::erase_if(rows, [&](const Version& row) { return row.interval.start >= day; });
  std::sort(rows.begin(), rows.end());
  rows.erase(std::unique(rows.begin(), rows.end(),
                         [](const Version& a, const Version& b) { return a.interval.isOpen() && a == b; }),
             rows.end());
}

// Jobs that start from a sound table leave one, so a rerun mends a key exactly if the rewind leaves it sound. If one
// day does, so does any earlier day.
Day latestDayThatMends(const AuditedTable& table, std::span<const Finding> findings, Day day) {
  const Dataset& dataset = *table.dataset;
  std::optional<std::pair<ShapeCheck, SourceCheck>> checks;
  Versions rows;
  Findings left;
  const auto isMended = [&](KeyIndex key) {
    if (!checks) checks.emplace(ShapeCheck(dataset, day - 1), SourceCheck(dataset, day - 1));
    table.rows(key, rows);
    if (std::ranges::any_of(rows, [](const Version& row) { return !row.interval.isReadable(); })) return false;
    rewind(day, rows);
    left.clear();
    KeyAuditor(checks->first, checks->second).audit(key, rows, left);
    return left.empty();
  };
  for (std::size_t at = 0; at < findings.size() && day > dataset.loadedOn; ++at) {
    const KeyIndex key = findings[at].key;
    if (at > 0 && findings[at - 1].key == key) continue;
    for (; day > dataset.loadedOn && !isMended(key); day = day - 1) checks.reset();
  }
  return day;
}

}  // namespace

AuditedTable storedTableOf(const Dataset& dataset) { return {&dataset, dataset.storedTable(), dataset.tableThrough()}; }

void KeyAuditor::audit(KeyIndex key, const Versions& rows, Findings& found) {
  const std::size_t before = found.size();
  shape_->check(key, rows, found);
  if (source_->judgedDays().empty()) return;
  const bool isSound = found.size() == before;
  if (!isSound) removeProvenSurplus(mended_ = rows);
  const Versions& sound = isSound ? rows : mended_;
  if (source_->verify(key, sound, found) && source_->expect(key, sound, expected_))
    source_->compare(key, sound, expected_, found);
}

std::span<const Finding> Audit::findingsOf(KeyIndex key) const {
  return std::ranges::equal_range(findings, key, {}, &Finding::key);
}

Audit auditTable(const AuditedTable& table, bool withSplits, Progress& progress) {
  struct Share {
    Findings findings;
    Notes notes;
    std::size_t faultyKeys = 0;
  };
  const ShapeCheck shape(*table.dataset, table.through);
  const SourceCheck source(*table.dataset, table.through);
  const std::size_t keyCount = table.dataset->keyCount();
  progress.begin(say("Auditing"));
  std::vector<Share> shares = mapPieces<Share>(keyCount, keysPerPiece, [&](Piece piece, Share& share) {
    progress.report(piece.begin, keyCount);
    KeyAuditor auditor(shape, source);
    Versions rows;
    for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
      table.rows(key, rows);
      const std::size_t before = share.findings.size();
      auditor.audit(key, rows, share.findings);
      share.faultyKeys += share.findings.size() > before ? 1 : 0;
      shape.note(key, rows, withSplits, share.notes);
    }
  });

  Audit audit;
  std::vector<Findings> findings;
  std::vector<Findings> notes;
  std::map<Day, std::size_t> closedOut;
  for (Share& share : shares) {
    findings.push_back(std::move(share.findings));
    notes.push_back(std::move(share.notes.list));
    audit.faultyKeys += share.faultyKeys;
    for (const auto& [day, count] : share.notes.closedOut) closedOut[day] += count;
  }
  audit.findings = concatenated(std::move(findings));
  audit.notes = concatenated(std::move(notes));
  addCoverageRemarks(table, source.judgedDays(), audit.remarks);
  addCloseOutRemarks(audit.notes, closedOut, audit.remarks);
  return audit;
}

std::optional<Day> findRerunDay(const AuditedTable& table, const Audit& audit, Progress& progress) {
  const Dataset& dataset = *table.dataset;
  const auto isBeyondTheLog = [](const Finding& finding) { return finding.kind == FindingKind::LogIncomplete; };
  if (audit.findings.empty() || !dataset.hasSource() || std::ranges::any_of(audit.findings, isBeyondTheLog))
    return std::nullopt;

  progress.begin(say("Finding the day to rerun from"));
  std::atomic<Day> earliest = std::min(table.through + 1, dataset.latest().until);
  forEachPiece(audit.findings.size(), 1 << 16, [&](Piece piece) {
    progress.report(piece.begin, audit.findings.size());
    const Day found =
        latestDayThatMends(table, std::span(audit.findings).subspan(piece.begin, piece.end - piece.begin), earliest);
    for (Day known = earliest; found < known && !earliest.compare_exchange_weak(known, found);) continue;
  });
  const Day day = earliest;
  if (dataset.has(Role::Table) && whyHistoryWouldBeLost(dataset, day)) return std::nullopt;
  return day;
}

}  // namespace zl
