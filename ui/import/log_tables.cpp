#include "ui/import/log_tables.h"

#include <QHeaderView>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

LogTables::LogTables() : QTableWidget(0, 3) {
  named(this, say("Tables in the log"));
  makeCompact(*this);
  setSelectionMode(NoSelection);
  setHorizontalHeaderLabels({say("Table: click one, or tick its shards"), say("Rows logged"), say("Days")});
  horizontalHeader()->setStretchLastSection(true);
  setColumnWidth(0, px(300));
  setColumnWidth(1, px(110));
  hide();
  connect(this, &QTableWidget::itemChanged, this, &LogTables::announce);
  connect(this, &QTableWidget::cellPressed, this, [this] { wasTicked_ = false; });
  connect(this, &QTableWidget::cellClicked, this, [this](int line) {
    if (!wasTicked_) Q_EMIT chosen(item(line, 0)->text());
  });
}

void LogTables::list(const std::vector<LoggedTable>& tables) {
  constexpr int mostInView = 6;
  const QSignalBlocker quiet(this);
  setRowCount(static_cast<int>(std::min(tables.size(), mostListed)));
  for (int line = 0; line < rowCount(); ++line) {
    const LoggedTable& table = tables[line];
    for (int column = 0; const QString& text : {table.name, toText(table.changes), toText(table.days)})
      setItem(line, column++, new QTableWidgetItem(text));
    item(line, 0)->setCheckState(table.isChosen ? Qt::Checked : Qt::Unchecked);
  }
  setFixedHeight(horizontalHeader()->sizeHint().height() +
                 verticalHeader()->defaultSectionSize() * std::min(rowCount(), mostInView) + px(14));
  setVisible(!tables.empty());
}

void LogTables::announce() {
  wasTicked_ = true;
  QStringList names;
  for (int line = 0; line < rowCount(); ++line) {
    if (item(line, 0)->checkState() == Qt::Checked) names << item(line, 0)->text();
  }
  Q_EMIT chosen(names.join(u','));
}

}  // namespace zl
