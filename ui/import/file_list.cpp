#include "ui/import/file_list.h"

#include <QComboBox>
#include <QDir>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

FileList::FileList() : lines_(column(this, {10, 0, 6, 4}, 3)) {
  withRole(this, "pane");
  lines_->setAlignment(Qt::AlignTop);
  connect(&names_, &QButtonGroup::idClicked, this, [this](int number) {
    current_ = static_cast<std::size_t>(number);
    Q_EMIT currentChanged();
  });
}

void FileList::setFiles(NamedFiles files, std::size_t current) {
  files_ = std::move(files);
  current_ = std::min(current, files_.size() - 1);
  while (const std::unique_ptr<QLayoutItem> item{lines_->takeAt(0)}) {
    item->widget()->hide();
    item->widget()->deleteLater();
  }
  for (QAbstractButton* name : names_.buttons()) names_.removeButton(name);
  for (std::size_t number = 0; number < files_.size(); ++number) lines_->addWidget(lineFor(number));
}

QWidget* FileList::lineFor(std::size_t number) {
  const QString& path = files_[number].path;
  const QString shown = QFileInfo(QDir::cleanPath(path)).fileName();
  auto* name = named(
      withRole(new QPushButton(withoutShortcut(fontMetrics().elidedText(shown, Qt::ElideMiddle, px(150)))), "file"),
      shown);
  name->setToolTip(plainTooltip(QDir::toNativeSeparators(path)));
  name->setCheckable(true);
  name->setChecked(number == current_);
  name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  names_.addButton(name, static_cast<int>(number));

  QStringList roles;
  for (int role = 0; role <= static_cast<int>(FileRole::Schema); ++role) roles << toText(static_cast<FileRole>(role));
  QComboBox* role = choiceBox(say("Role of %1", shown), roles);
  role->setCurrentIndex(static_cast<int>(files_[number].role));
  connect(role, &QComboBox::activated, this, [this, number, name](int chosen) {
    files_[current_ = number].role = static_cast<FileRole>(chosen);
    name->setChecked(true);
    Q_EMIT edited();
  });

  QToolButton* remove = flatButton(QStringLiteral("✕"), [this, number] {
    NamedFiles rest = files_;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(number));
    setFiles(rest, current_ - (number < current_ ? 1 : 0));
    Q_EMIT edited();
  });
  auto* line = new QWidget;
  QHBoxLayout* layout = row({name, role, named(remove, say("Remove %1", shown))}, {}, 4);
  layout->setStretch(0, 1);
  line->setLayout(layout);
  return line;
}

}  // namespace zl
