#include "ui/dialogs/generate_dialog.h"

#include <QDir>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/words.h"
#include "ui/dialogs/file_choice.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

QDoubleSpinBox* numberBox(const QString& name, double least, double most, double value, int decimals = 0) {
  auto* box = named(new QDoubleSpinBox, name);
  box->setDecimals(decimals);
  box->setRange(least, most);
  box->setValue(value);
  box->setButtonSymbols(QAbstractSpinBox::NoButtons);
  box->setFixedWidth(px(120));
  if (decimals > 0) box->setSuffix(QStringLiteral(" %"));
  return box;
}

}  // namespace

GenerateDialog::GenerateDialog(QWidget* parent)
    : QDialog(parent),
      ids_(numberBox(say("Ids"), 1, Recipe::mostIds, static_cast<double>(Recipe().ids))),
      days_(numberBox(say("Days"), 1, Recipe::mostDays, Recipe().days)),
      changeRate_(numberBox(say("Updated each day"), 0, 1000, Recipe().changeRate, 2)),
      deleteRate_(numberBox(say("Deleted each day"), 0, 100, Recipe().deleteRate, 2)),
      seed_(numberBox(say("Seed"), 0, 1e15, static_cast<double>(Recipe().seed))),
      folder_(named(new QLineEdit(QDir::toNativeSeparators(QDir::current().filePath("generated"))), say("Folder"))) {
  setWindowTitle(say("Generate data"));
  auto* browse = new QPushButton(say("Browse…"));
  browse->setAutoDefault(false);
  folder_->setMinimumWidth(px(300));
  QLabel* plan = named(paragraph({}, "muted"), say("What will be written"));

  auto* form = new QFormLayout;
  for (QDoubleSpinBox* box : {ids_, days_, changeRate_, deleteRate_, seed_})
    form->addRow(plainLabel(box->accessibleName()), box);
  form->addRow(plainLabel(say("Folder")), row({folder_, browse}));
  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 10);
  layout->addLayout(form);
  layout->addWidget(plan);
  QPushButton* accept = addDialogButtons(*this, *layout, say("Generate and open"));

  const auto describe = [this, plan, accept] {
    plan->setText(say("Writes dimension.csv with %1, and binlog.csv with about %2.", rowsText(recipe().ids),
                      changesText(recipe().expectedChanges())));
    accept->setEnabled(!folder_->text().trimmed().isEmpty());
  };
  for (const QDoubleSpinBox* box : {ids_, days_, changeRate_, deleteRate_})
    connect(box, &QDoubleSpinBox::valueChanged, this, describe);
  connect(folder_, &QLineEdit::textChanged, this, describe);
  connect(browse, &QPushButton::clicked, this, [this] {
    chooseFolder(this, say("Folder"),
                 [this](const QStringList& paths) { folder_->setText(QDir::toNativeSeparators(paths.front())); });
  });
  describe();
}

Recipe GenerateDialog::recipe() const {
  return {static_cast<std::size_t>(ids_->value()), static_cast<int>(days_->value()),
          static_cast<std::uint64_t>(seed_->value()), changeRate_->value(), deleteRate_->value()};
}

QString GenerateDialog::folder() const { return QDir(folder_->text().trimmed()).absolutePath(); }

}  // namespace zl
