#include "ui/import/preview_table.h"

#include <QHeaderView>
#include <QMenu>

#include "core/base/words.h"
#include "core/model/typed_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

PreviewTable::PreviewTable() {
  setAccessibleName(say("Preview"));
  makeCompact(*this);
  horizontalHeader()->setStretchLastSection(false);
  setSelectionMode(NoSelection);
}

void PreviewTable::show(FilePreview preview, FileRole role) {
  constexpr std::size_t mostColumns = 300;
  preview_ = std::move(preview);
  const int roleRows = preview_.roles.empty() ? 0 : 1;
  clear();
  setColumnCount(static_cast<int>(std::min(preview_.columns.size(), mostColumns)));
  setRowCount(0);
  setRowCount(roleRows + static_cast<int>(preview_.rows.size()));
  for (int column = 0; column < columnCount(); ++column) {
    auto* heading = new QTableWidgetItem(toText(preview_.columns[column]));
    heading->setFont(boldFont());
    if (roleRows > 0 && !preview_.types[column].isText())
      heading->setText(say("%1 · %2", heading->text(), toText(hiveName(preview_.types[column])).toLower()));
    setHorizontalHeaderItem(column, heading);
    for (int row = roleRows; row < rowCount(); ++row) {
      const Value& value = preview_.rows[row - roleRows][column];
      auto* cell = new QTableWidgetItem(toText(value.value_or("NULL")).left(200));
      QFont font;
      font.setItalic(!value);
      cell->setFont(font);
      if (!value || (roleRows > 0 && preview_.roles[column] == ColumnRole::Unused)) cell->setForeground(theme().muted);
      setItem(row, column, cell);
    }
  }
  fitColumns(*this);
  for (int column = 0; column < columnCount() && roleRows > 0; ++column) {
    QWidget* button = roleButton(column, role);
    setColumnWidth(column, std::max(columnWidth(column), button->sizeHint().width()));
    setCellWidget(0, column, button);
    setRowHeight(0, px(30));
  }
}

QWidget* PreviewTable::roleButton(std::size_t column, FileRole role) {
  const ColumnRole current = preview_.roles[column];
  QToolButton* button = named(flatButton(say("%1 ▾", current)), say("Role of %1", preview_.columns[column]));
  if (current != ColumnRole::Tracked && current != ColumnRole::Unused) withRole(button, "chip");
  // The menu is not the button's, since a new preview may replace the button while it is open.
  connect(button, &QToolButton::clicked, this, [this, button, column, role] {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const ColumnRole choice : columnRolesFor(role)) {
      menu->addAction(toText(choice), [this, column, choice] {
        if (column < preview_.roles.size()) Q_EMIT roleChosen(column, choice);
      });
    }
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
  auto* holder = new QWidget;
  holder->setLayout(zl::row({button, nullptr}, {0, 0, 4, 0}, 0));
  return holder;
}

}  // namespace zl
