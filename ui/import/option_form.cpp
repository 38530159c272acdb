#include "ui/import/option_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QStyle>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

/// An empty field means no option, so the empty text needs a spelling of its own.
constexpr QStringView emptyText = u"\"\"";

InputOptions foundIn(const Dataset& dataset) {
  const Conventions& conventions = dataset.conventions;
  InputOptions found;
  found.layout = conventions.layout == Layout::Monthly ? "monthly" : "continuous";
  found.endDate = conventions.endDate == EndDate::Exclusive ? "exclusive" : "inclusive";
  found.openEnd = toText(conventions.markers.front().value_or("null"));
  found.partitionBy = QStringList{"start,end", "end", "status", "none"}[static_cast<int>(conventions.partitionBy)];
  found.grain = conventions.isInstant() ? "instant" : "day";
  found.key = dataset.schema.keyName();
  found.startColumn = toText(conventions.startColumn);
  found.endColumn = toText(conventions.endColumn);
  if (dataset.hasSource()) found.loadedOn = toText(dataset.loadedOn);
  found.until = toText(dataset.latest().until);
  return found;
}

/// What a captured log cannot be read without comes first.
std::string_view groupOf(const OptionSpec& spec) {
  if (spec.field == &InputOptions::sourceTable || spec.field == &InputOptions::timeZone) return "Log";
  return spec.group == std::string_view("Inputs") ? "Columns" : spec.group;
}

}  // namespace

OptionForm::OptionForm() {
  auto* content = withRole(new QWidget, "pane");
  auto* grid = new QGridLayout(content);
  grid->setContentsMargins(px(14), 0, px(10), px(8));
  grid->setVerticalSpacing(px(3));
  grid->setColumnStretch(1, 1);
  for (const std::string_view group : {QT_TRID_NOOP("Log"), QT_TRID_NOOP("Conventions"), QT_TRID_NOOP("Days"),
                                       QT_TRID_NOOP("Text"), QT_TRID_NOOP("Columns")}) {
    grid->addWidget(paneTitle(say(group.data())), grid->rowCount(), 0, 1, 2);
    for (const OptionSpec& spec : optionSpecs()) {
      if (spec.takesPath() || groupOf(spec) != group) continue;
      const int line = grid->rowCount();
      grid->addWidget(plainLabel(say(spec.label), "muted"), line, 0);
      grid->addWidget(fields_[&spec] = makeField(spec), line, 1);
    }
  }
  grid->setRowStretch(grid->rowCount(), 1);
  setWidget(content);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  showFound(nullptr);
}

QWidget* OptionForm::makeField(const OptionSpec& spec) {
  QWidget* field = nullptr;
  if (const QStringList choices = QString::fromUtf8(spec.valueName).split(u'|'); choices.size() > 1) {
    QComboBox* box = choiceBox({}, QStringList(QString()) + choices);
    connect(box, &QComboBox::activated, this, &OptionForm::edited);
    field = box;
  } else {
    auto* edit = new QLineEdit;
    connect(edit, &QLineEdit::textEdited, this, &OptionForm::edited);
    field = edit;
  }
  field->setToolTip(plainTooltip(say("--%1: %2", std::string_view(spec.name), say(spec.help))));
  return named(field, QStringLiteral("--") + spec.name);
}

void OptionForm::setOptions(const InputOptions& options) {
  for (const auto& [spec, field] : fields_) {
    const InputOptions::Text& value = options.*spec->field;
    if (auto* box = qobject_cast<QComboBox*>(field))
      box->setCurrentIndex(value ? std::max(0, box->findText(value->toLower())) : 0);
    if (auto* edit = qobject_cast<QLineEdit*>(field))
      edit->setText(value && value->isEmpty() ? emptyText.toString() : value.value_or(QString()));
  }
}

InputOptions OptionForm::options() const {
  InputOptions options;
  for (const auto& [spec, field] : fields_) {
    const auto* box = qobject_cast<QComboBox*>(field);
    const QString text = box ? (box->currentIndex() > 0 ? box->currentText() : QString())
                             : static_cast<QLineEdit*>(field)->text().trimmed();
    if (!text.isEmpty()) options.*spec->field = text == emptyText ? QString() : text;
  }
  return options;
}

void OptionForm::showFound(const Dataset* dataset) {
  const InputOptions found = dataset ? foundIn(*dataset) : InputOptions();
  for (const auto& [spec, field] : fields_) {
    const InputOptions::Text& value = found.*spec->field;
    auto* box = qobject_cast<QComboBox*>(field);
    if (box) box->setItemText(0, value && box->currentIndex() == 0 ? say("automatic: %1", *value) : say("automatic"));
    if (auto* edit = qobject_cast<QLineEdit*>(field)) edit->setPlaceholderText(value.value_or(say(spec->example)));
  }
}

QString OptionForm::pointAt(const QString& message) {
  qsizetype first = message.size();
  QStringList names;
  for (const auto& [spec, field] : fields_) {
    const qsizetype place = message.indexOf(QStringLiteral("--") + spec->name);
    if (place >= 0) names << say("--%1 is \"%2\"", std::string_view(spec->name), say(spec->label));
    field->setProperty("tone", place >= 0 ? "wanted" : "");
    field->style()->polish(field);
    if (place < 0 || place >= first) continue;
    first = place;
    if (!isAncestorOf(focusWidget()) || !focusWidget()->hasFocus()) ensureWidgetVisible(field);
  }
  return names.isEmpty() ? QString() : say("On the left, %1.", names.join(", "));
}

}  // namespace zl
