#include "ui/dialogs/change_dialog.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/words.h"
#include "ui/dialogs/day_edit.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

QTime timeOf(Moment moment) {
  return QTime::fromMSecsSinceStartOfDay(static_cast<int>(moment.sinceMidnight() / Moment::perSecond * 1000));
}

QString textOf(const Value& value) { return toText(value.value_or(std::string(nullField))); }

}  // namespace

ChangeDialog::ChangeDialog(const Dataset& dataset, const LogEdit& proposed, QWidget* parent)
    : QDialog(parent),
      removed_(proposed.removed),
      proposed_(proposed.added.value_or(ChangeDraft())),
      type_(choiceBox(say("Change type"),
                      {toText(RecordType::Insert), toText(RecordType::Update), toText(RecordType::Delete)})),
      day_(new DayEdit(say("Day"), proposed_.when.day(), editableDays(dataset))),
      time_(named(new QTimeEdit(timeOf(proposed_.when)), say("Time"))) {
  setWindowTitle(removed_ ? say("Edit a change") : say("Add a change"));
  if (proposed_.type == RecordType::Upsert) type_->addItem(toText(RecordType::Upsert));
  type_->setCurrentIndex(static_cast<int>(proposed_.type));
  time_->setDisplayFormat(QStringLiteral("HH:mm:ss"));

  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 10);
  layout->addLayout(row({type_, day_, time_, nullptr}));
  if (!dataset.conventions.isInstant()) time_->hide();
  layout->addWidget(valueFields(dataset.schema));
  layout->addWidget(paragraph(say("Type \\N for NULL. Your files are not changed."), "muted"));
  QPushButton* accept = addDialogButtons(*this, *layout, removed_ ? say("Apply") : say("Add"));

  const auto requireKey = [this, accept, key = dataset.schema.key] {
    accept->setEnabled(std::ranges::none_of(key, [&](std::size_t column) {
      return values_[column]->text().isEmpty() || values_[column]->text() == textOf({});
    }));
  };
  for (const std::size_t column : dataset.schema.key)
    connect(values_[column], &QLineEdit::textChanged, this, requireKey);
  requireKey();
  QLineEdit* first = values_[accept->isEnabled() && !dataset.schema.tracked.empty() ? dataset.schema.tracked[0]
                                                                                    : dataset.schema.key[0]];
  first->setFocus();
  first->selectAll();
}

QWidget* ChangeDialog::valueFields(const Schema& schema) {
  auto* fields = new QWidget;
  auto* form = new QFormLayout(fields);
  form->setContentsMargins({});
  for (std::size_t column = 0; column < schema.size(); ++column) {
    const QString name = toText(schema.names[column]);
    QLineEdit* field = values_.emplace_back(named(new QLineEdit, name));
    field->setMaxLength(std::numeric_limits<int>::max());
    field->setText(textOf(proposed_.values[column]));
    field->setMinimumWidth(px(260));
    form->addRow(plainLabel(fontMetrics().elidedText(name, Qt::ElideRight, px(160))), field);
  }
  auto* area = new QScrollArea;
  area->setWidget(fields);
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  area->setMinimumSize(fields->sizeHint().width() + px(12), std::min(fields->sizeHint().height(), px(320)));
  return area;
}

LogEdit ChangeDialog::edit() const {
  // What was not touched stays exact, even where a field cannot show it.
  ChangeDraft draft = proposed_;
  draft.type = static_cast<RecordType>(type_->currentIndex());
  draft.when = Moment(day_->day(), time_->time() == timeOf(proposed_.when)
                                       ? proposed_.when.sinceMidnight()
                                       : time_->time().msecsSinceStartOfDay() * std::int64_t{1000});
  for (std::size_t column = 0; column < values_.size(); ++column) {
    const QString text = values_[column]->text();
    if (text != textOf(draft.values[column])) draft.values[column] = text == textOf({}) ? Value() : text.toStdString();
  }
  return {removed_, draft};
}

}  // namespace zl
