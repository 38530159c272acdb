#include "ui/partitions/partitions_pane.h"

#include <QStackedWidget>

#include "core/base/words.h"
#include "ui/partitions/folder_tree.h"
#include "ui/partitions/matrix_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

QString describeQuery(const AppState& state) {
  std::size_t existing = 0;
  std::size_t read = 0;
  std::size_t rows = 0;
  const Day day = state.asOf();
  for (PartitionId partition = 0; partition < state.partitionSizes().size(); ++partition) {
    const std::uint32_t size = state.partitionSizes()[partition];
    existing += size > 0 ? 1 : 0;
    if (size == 0 || !state.history().partitions[partition].serves(day)) continue;
    ++read;
    rows += size;
  }
  if (const auto& queried = state.queried())
    return say("Your query read %1 of %2, outlined in orange.", queried->size(), partitionsText(existing));
  const PartitionBy by = state.dataset().conventions.partitionBy;
  if (by == PartitionBy::None)
    return say("The table has no partitions, so a query for any day reads all %1.", rowsText(rows));
  if (by != PartitionBy::StartAndEnd)
    return say("As of %1 reads %2 of %3, and has to filter their %4.", shortText(day), read, partitionsText(existing),
               rowsText(rows));
  const JobRun& job = state.job();
  const bool midway =
      state.cursor() >= job.writeStep && state.cursor() < job.lastStep && state.history().steps[job.lastStep].rows > 0;
  return midway ? say("As of %1 reads %2 of %3 and returns %4, some still to be dropped.", shortText(day), read,
                      partitionsText(existing), rowsText(rows))
                : say("As of %1 reads %2 of %3 and returns %4.", shortText(day), read, partitionsText(existing),
                      rowsText(rows));
}

}  // namespace

PartitionsPane::PartitionsPane(AppState& state) {
  withRole(this, "pane");
  auto* views = new QStackedWidget;
  views->addWidget(new MatrixView(state));
  views->addWidget(new FolderTree(state));
  const auto viewButton = [&](const QString& text, int page) {
    QToolButton* button = flatButton(text, [views, page] { views->setCurrentIndex(page); });
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(page == 0);
    return button;
  };
  auto* axes = new ElidedLabel("muted");
  axes->setFont(smallFont());
  auto* query = named(paragraph({}, "asOf"), say("As-of query"));

  query->setFont(smallFont());
  query->setFixedHeight(2 * query->fontMetrics().height());
  query->setAlignment(Qt::AlignBottom);

  axes->setContentsMargins(px(6), 0, 0, 0);
  QVBoxLayout* layout = column(this);
  layout->addLayout(row({paneTitle(say("Partitions")), axes, nullptr, matrix_ = viewButton(say("Matrix"), 0),
                         folders_ = viewButton(say("Folders"), 1)},
                        {12, 0, 2, 0}, 2));
  layout->addWidget(views, 1);
  layout->addLayout(row({query}, {12, 0, 8, 4}));

  const auto refresh = [&state, query] { query->setText(describeQuery(state)); };
  connect(&state, &AppState::cursorChanged, this, refresh);
  connect(&state, &AppState::asOfChanged, this, refresh);
  connect(&state, &AppState::queriedChanged, this, refresh);
  connect(&state, &AppState::workspaceChanged, this, [&state, refresh, axes] {
    const QStringList texts{say("start ↓  end →"), say("end →"), QString(), QString()};
    axes->setText(texts[static_cast<int>(state.dataset().conventions.partitionBy)]);
    refresh();
  });
}

}  // namespace zl
