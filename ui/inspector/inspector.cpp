#include "ui/inspector/inspector.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QTimer>

#include "core/base/words.h"
#include "core/engine/lost_changes.h"
#include "core/engine/narration.h"
#include "ui/theme/theme.h"
#include "ui/widgets/describe.h"

namespace zl {
namespace {

QTableWidgetItem* cell(const QString& text, bool muted, bool changed) {
  auto* item = new QTableWidgetItem(text);
  item->setToolTip(plainTooltip(text));
  if (muted) item->setForeground(theme().muted);
  if (changed) item->setBackground(theme().changedSoft);
  return item;
}

QTableWidgetItem* valueCell(Field field, bool changed) {
  QTableWidgetItem* item = cell(displayText(field), field == nullField, changed);
  QFont font;
  font.setItalic(field == nullField);
  item->setFont(font);
  return item;
}

}  // namespace

Inspector::Inspector(AppState& state)
    : state_(&state),
      title_(paneTitle(say("Inspector"))),
      subject_(named(new ElidedLabel, say("Selected"))),
      pages_(new QStackedWidget),
      values_(named(new QTableWidget(0, 3), say("Values"))) {
  withRole(this, "pane");
  subject_->setFont(boldFont());
  makeCompact(*values_);
  values_->setSelectionMode(QTableWidget::SingleSelection);
  values_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  values_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
  values_->setColumnWidth(0, px(96));
  values_->setMinimumHeight(px(44));

  auto* details = new QWidget;
  auto* facts = new QGridLayout;
  facts->setContentsMargins(px(3), px(4), 0, 0);
  facts->setVerticalSpacing(0);
  facts->setHorizontalSpacing(px(8));
  facts->setColumnMinimumWidth(0, px(64));
  facts->setColumnStretch(1, 1);
  for (int line = 0; auto& [name, link] : facts_) {
    facts->addWidget(name = plainLabel({}, "muted"), line, 0);
    facts->addWidget(link = new Link, line++, 1);
  }
  QVBoxLayout* detailsLayout = column(details, {9, 0, 6, 6});
  detailsLayout->addWidget(values_, 1);
  detailsLayout->addLayout(facts);
  QLabel* hint = paragraph(
      say("Click a bar or a mark in the timeline to see its values, and the change and job behind it."), "muted");
  hint->setAlignment(Qt::AlignCenter);
  hint->setMargin(px(24));
  pages_->addWidget(hint);
  pages_->addWidget(details);

  QVBoxLayout* layout = column(this);
  layout->addLayout(row({title_, subject_, nullptr}, {12, 0, 8, 0}, 10));
  layout->addWidget(pages_, 1);
  connect(&state, &AppState::workspaceChanged, this, &Inspector::refresh);
  connect(&state, &AppState::cursorChanged, this, &Inspector::refresh);
  connect(&state, &AppState::selectionChanged, this, &Inspector::refresh);
  connect(&state, &AppState::asOfChanged, this, &Inspector::refresh);
}

void Inspector::refresh() {
  const std::optional<Selection> selection = state_->selection();
  pages_->setCurrentIndex(selection ? 1 : 0);
  for (std::size_t line = 0; line < facts_.size(); ++line) setFact(line, {}, {});
  if (!selection) {
    title_->setText(say("Inspector").toUpper());
    subject_->clear();
  } else if (selection->finding && (selection->finding->kind >= FindingKind::MissingRow &&
                                    selection->finding->kind <= FindingKind::LogIncomplete)) {
    showFinding(*selection->finding);
  } else if (selection->change) {
    showChange(selection->key, *selection->change);
  } else if (const std::optional<RowId> row = state_->selectedRow()) {
    showRow(selection->key, *row);
  } else if (selection->row) {
    showAbsentRow(selection->key, *selection->row);
  } else {
    showKey(selection->key);
  }
}

void Inspector::showKey(KeyIndex key) {
  std::vector<RowId> rows;
  state_->history().tableRows(key, state_->cursor(), rows);
  const auto valid = std::ranges::find_if(
      rows, [&](RowId row) { return state_->history().version(row).interval.contains(state_->asOf()); });
  if (!rows.empty()) return showRow(key, valid != rows.end() ? *valid : rows.back());
  showValues(say("Id"), key, say("no rows at this step"), nullptr, *state_->dataset().keys[key]);
  setFact(0, say("Seen in"), changeText(state_->dataset(), *state_->dataset().keys[key]));
}

void Inspector::showRow(KeyIndex key, RowId row) {
  const History& history = state_->history();
  const Dataset& dataset = state_->dataset();
  const Version version = history.version(row);
  std::vector<RowId> rows;
  history.tableRows(key, state_->cursor(), rows);
  std::optional<Version> before;
  for (const RowId other : rows) {
    if (history.version(other).interval.start < version.interval.start) before = history.version(other);
  }
  showValues(say("Version"), key, datesText(dataset, version.interval), before ? before->record : nullptr,
             *version.record);
  showBookkeeping(before, version);
  const Record* source = version.record;
  const Day start = version.interval.start.day();
  const JobRun* carrier =
      source->day() < start && source->type != RecordType::Stored ? history.findJob(start) : nullptr;
  if (carrier) {
    setFact(0, say("Opened by"), say("%1, carried over", jobTitle(*carrier)),
            [this, step = carrier->lastStep] { state_->seek(step); });
  } else if (source->type == RecordType::Stored || source->type == RecordType::Loaded) {
    setFact(0, say("Read from"), changeText(dataset, *source));
  } else {
    setFact(0, say("Opened by"), changeText(dataset, *source),
            [this, key, source] { state_->select(Selection{key, {}, source}); });
  }
  if (version.interval.isOpen()) {
    setFact(1, say("Closed by"), say("nothing yet"));
  } else {
    setJobFact(1, say("Closed by"), history.writtenAt(row));
  }
  const Partition partition = history.partitions[history.partitionOf(row)];
  setFact(2, say("Stored in"), dataset.conventions.folder(partition),
          [this, partition] { state_->filterPartitions(PartitionBlock::of(partition)); });
}

void Inspector::showAbsentRow(KeyIndex key, const Version& row) {
  const History& history = state_->history();
  showValues(say("Version"), key, datesText(state_->dataset(), row.interval), nullptr, *row.record);
  setFact(0, say("Now"), say("not in the table at this step"));
  RowId nearest = noRow;
  history.forEachRow(key, [&](RowId id) {
    if (history.version(id) == row && (nearest == noRow || history.writtenAt(nearest) > state_->cursor())) nearest = id;
  });
  if (nearest == noRow) return;
  setJobFact(1, say("Written by"), history.writtenAt(nearest));
  if (history.rows[nearest].removed != never) setJobFact(2, say("Removed by"), history.rows[nearest].removed);
}

/// A finding against the source, with the source's values beside the table's.
void Inspector::showFinding(const Finding& finding) {
  const Dataset& dataset = state_->dataset();
  if (finding.row.record->type == RecordType::Before) {
    showValues(say("Before image"), finding.key, shortText(finding.day), finding.other, *finding.row.record,
               say("as the log left it"));
    setFact(0, say("Finding"), say("%1, from %2", nameOf(finding.kind), finding.day));
    setFact(1, say("Logged at"), placeText(dataset, *finding.row.record));
    if (finding.other) setFact(2, say("Lost since"), changeText(dataset, *finding.other));
    return;
  }
  const QString kind = finding.isInTable() ? say("Bad row") : say("Expected row");
  const QString otherName = finding.kind == FindingKind::LogIncomplete ? say("in the dump") : say("in the source");
  showValues(kind, finding.key, datesText(dataset, finding.row.interval), finding.other, *finding.row.record,
             otherName);
  setFact(0, say("Finding"), say("%1, from %2", nameOf(finding.kind), finding.day));
  setFact(1, say("Read from"), changeText(dataset, *finding.row.record));
  const Partition partition = dataset.conventions.partitionOf(finding.row);
  setFact(2, finding.isInTable() ? say("Stored in") : say("Belongs in"), dataset.conventions.folder(partition),
          [this, partition] { state_->filterPartitions(PartitionBlock::of(partition)); });
}

void Inspector::showChange(KeyIndex key, const Record& change) {
  Records all = state_->workspace()->editionAt(state_->cursor()).changes.of(key);
  if (std::ranges::count(changesOn(all, change.day()), &change) == 0) all = state_->dataset().latest().changes.of(key);
  const Records sameDay =
      std::ranges::equal_range(all, change.start, {}, [](const Record* some) { return some->start; });
  const auto place = static_cast<std::size_t>(std::ranges::find(sameDay, &change) - sameDay.begin());
  const bool known = place < sameDay.size();
  const Record* before = known && &sameDay[place] != all.data() ? *(&sameDay[place] - 1) : nullptr;
  const Dataset& dataset = state_->dataset();
  const std::optional<LogOrigin> origin = dataset.files[change.file]->originOf(change);
  if (origin && (change.type == RecordType::Insert || (before && before->isDelete()))) before = nullptr;
  if (const Record* stated = beforeImageOf(dataset, key, change)) before = stated;
  showValues(say("Change"), key, say("%1 on %2", toText(change.type), shortText(change.start)), before, change);
  std::size_t line = 0;
  if (origin) {
    setFact(line++, say("Logged at"), placeText(dataset, change));
    setFact(line++, say("Time"), say("%1 (%2)", origin->time, dataset.files[change.file]->zone));
    if (!origin->transaction.empty()) setFact(line++, say("Transaction"), toText(origin->transaction));
  } else {
    setFact(line++, say("Logged as"), changeText(dataset, change));
  }
  if (const JobRun* job = state_->history().findJob(change.day())) setJobFact(line++, say("Read by"), job->lastStep);
  if (known && sameDay.size() > 1) {
    const Record* other = sameDay[(place + sameDay.size() - 1) % sameDay.size()];
    setFact(line, dataset.conventions.isInstant() ? say("That instant") : say("That day"),
            say("change %1 of %2; the last decides", place + 1, sameDay.size()),
            [this, key, other] { state_->select(Selection{key, {}, other}); });
  }
}

void Inspector::showValues(const QString& kind, KeyIndex key, const QString& detail, const Record* before,
                           const Record& now, const QString& beforeName) {
  const Schema& schema = state_->dataset().schema;
  title_->setText(kind.toUpper());
  subject_->setText(say("%1 %2  ·  %3", schema.keyName(), state_->dataset().keyText(key), detail));
  values_->setHorizontalHeaderLabels(
      {QString(), beforeName.isEmpty() ? say("before") : beforeName, say("this %1", kind.toLower())});
  values_->setRowCount(static_cast<int>(schema.size() - schema.key.size()));
  values_->setColumnHidden(1, !before);
  FieldReader old(before ? before->image() : now.image());
  FieldReader current(now.image());
  int line = 0;
  std::optional<int> firstChanged;
  for (std::size_t column = 0; column < schema.size(); ++column) {
    const Field was = old.next();
    const Field is = current.next();
    if (schema.isKey(column)) continue;
    if (was != is && !firstChanged) firstChanged = line;
    values_->setItem(line, 0, cell(toText(schema.names[column]), true, was != is));
    values_->setItem(line, 1, valueCell(was, was != is));
    values_->setItem(line++, 2, valueCell(is, was != is));
  }
  // Later, since the facts below decide how many lines there is room for.
  QTimer::singleShot(0, this,
                     [this, firstChanged] { values_->scrollToItem(values_->item(firstChanged.value_or(0), 0)); });
}

void Inspector::showBookkeeping(const std::optional<Version>& before, const Version& row) {
  const Conventions& conventions = state_->dataset().conventions;
  for (const Bookkeeping& column : conventions.bookkeeping) {
    if (!column.isStored) continue;
    const int line = values_->rowCount();
    values_->insertRow(line);
    values_->setItem(line, 0, cell(toText(column.name), true, false));
    for (int side = 1; const Version& version : {before.value_or(row), row})
      values_->setItem(line, side++, cell(toText(conventions.valueIn(column, version).value_or("NULL")), true, false));
  }
}

void Inspector::setFact(std::size_t line, const QString& name, const QString& text, std::function<void()> action) {
  // Three lines keep their room, so that the values do not jump from one selection to the next.
  for (QWidget* part : std::array<QWidget*, 2>{facts_[line].first, facts_[line].second})
    part->setVisible(line < 3 || !name.isEmpty());
  facts_[line].first->setText(name);
  facts_[line].second->set(text, std::move(action));
  facts_[line].second->setAccessibleName(name);
}

void Inspector::setJobFact(std::size_t line, const QString& name, StepIndex step) {
  const JobRun& job = state_->history().jobAt(step);
  if (job.kind == JobKind::Open) return setFact(line, name, say("a job before the export"));
  setFact(line, name, jobTitle(job), [this, step] { state_->seek(step); });
}

}  // namespace zl
