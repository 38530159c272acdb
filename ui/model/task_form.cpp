#include "ui/model/task_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

#include "core/base/words.h"
#include "ui/dialogs/file_choice.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

using Holds = ModelOption::Value;

QLabel* fieldLabel(const QString& text) {
  QLabel* label = plainLabel(text, "muted");
  label->setFont(smallFont());
  label->setContentsMargins(0, px(5), 0, 0);
  return label;
}

QString tooltipOf(const char* name, const char* help) {
  return plainTooltip(say("--%1: %2", std::string_view(name), say(help)));
}

}  // namespace

TaskForm::TaskForm() {
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFocusPolicy(Qt::NoFocus);
}

void TaskForm::setTask(const ModelTask& task) {
  task_ = task;
  fields_.clear();
  auto* content = withRole(new QWidget, "pane");
  QVBoxLayout* layout = column(content, {14, 0, 8, 8}, 2);
  for (const ModelOption& option : optionsOf(task.kind)) addOption(option, *layout);
  addReading(*layout);
  layout->addStretch();
  if (QWidget* old = takeWidget()) old->deleteLater();
  setWidget(content);
}

void TaskForm::addOption(const ModelOption& option, QBoxLayout& layout) {
  const QString name = QLatin1String(option.name);
  if (option.value == Holds::Flag) {
    auto* box = named(new QCheckBox(say(option.label)), "--" + name);
    box->setChecked(task_.has(name));
    box->setToolTip(tooltipOf(option.name, option.help));
    connect(box, &QCheckBox::toggled, this, [this, name](bool isSet) {
      task_.arguments[name] = isSet ? QStringList(QString()) : QStringList();
      Q_EMIT edited();
    });
    layout.addSpacing(px(5));
    return layout.addWidget(box);
  }
  layout.addWidget(fieldLabel(say(option.label)));
  if (const QStringList choices = QString::fromLatin1(option.valueName).split(u'|'); choices.size() > 1) {
    QComboBox* box = choiceBox("--" + name, choices);
    box->setCurrentText(task_.all(name).value(0));
    connect(box, &QComboBox::textActivated, this, [this, name](const QString& text) {
      task_.arguments[name] = QStringList(text);
      Q_EMIT edited();
    });
    return layout.addWidget(box);
  }
  auto* fields = new QVBoxLayout;
  layout.addLayout(fields);
  for (const QString& text : task_.all(name)) addField(option, text, *fields);
  if (option.repeats || !task_.has(name)) addField(option, {}, *fields);
}

void TaskForm::addField(const ModelOption& option, const QString& text, QBoxLayout& fields) {
  const QString name = QLatin1String(option.name);
  std::vector<QLineEdit*>& all = fields_[name];
  QLineEdit* field = all.emplace_back(
      named(new QLineEdit(text), all.empty() ? "--" + name : QStringLiteral("--%1 %2").arg(name).arg(all.size() + 1)));
  field->setPlaceholderText(all.size() > 1 ? say("another") : QLatin1String(option.valueName));
  field->setToolTip(tooltipOf(option.name, option.help));
  field->setAcceptDrops(false);
  field->setCursorPosition(0);
  QHBoxLayout* line = row({field}, {}, 0);
  fields.addLayout(line);
  if (option.takesPath()) {
    line->addWidget(iconButton("folder", say("Browse…"), [field, label = say(option.label)] {
      chooseInputs(field, label, false, [field](const QStringList& paths) { field->setText(paths.front()); });
    }));
  } else if (option.value != Holds::Text) {
    QToolButton* button = menuButton(say("Columns"));
    button->setText(QStringLiteral("▾"));
    connect(button->menu(), &QMenu::aboutToShow, field,
            [this, button, option, field] { fillColumnMenu(*button->menu(), option, *field); });
    line->addWidget(button);
  }
  connect(field, &QLineEdit::textChanged, this, [this, option, name, &fields] {
    QStringList& values = task_.arguments[name] = {};
    for (const QLineEdit* some : fields_[name]) values << some->text().trimmed();
    if (option.repeats && !values.back().isEmpty()) addField(option, {}, fields);
    values.removeAll(QString());
    Q_EMIT edited();
  });
}

void TaskForm::fillColumnMenu(QMenu& menu, const ModelOption& option, QLineEdit& field) {
  menu.clear();
  const ModelBox::Role role = option.value == Holds::FactColumns ? ModelBox::Role::Facts : ModelBox::Role::Table;
  QStringList names;
  for (const ModelBox& box : boxes_) {
    for (const std::string& name : box.role == role ? box.columns : Names()) names << toText(name);
  }
  names.removeDuplicates();
  const QString usage = QLatin1String(option.valueName);
  for (const QString& name : names.mid(0, 200)) {
    menu.addAction(withoutShortcut(name), &field, [&field, name, usage] {
      const QString sofar = field.text().trimmed();
      if (sofar.isEmpty())
        return field.setText(usage.startsWith(u"NAME=") ? name.section(u'_', 0, 0) + u'=' + name : name);
      field.setText(usage.endsWith(u"...") ? sofar + (sofar.endsWith(u'=') ? "" : ",") + name : name);
    });
  }
  if (names.isEmpty()) menu.addAction(say("Choose the file first"))->setEnabled(false);
}

void TaskForm::addReading(QBoxLayout& layout) {
  layout.addWidget(paneTitle(say("Reading")));
  const QStringList wanted{"key", "end-date", "time-zone", "encoding", "date-format", "null"};
  for (const OptionSpec& spec : optionSpecs()) {
    if (!wanted.contains(spec.name)) continue;
    auto* field =
        named(new QLineEdit((task_.reading.*spec.field).value_or(QString())), QStringLiteral("--") + spec.name);
    field->setToolTip(tooltipOf(spec.name, spec.help));
    field->setPlaceholderText(say(*spec.example == '\0' ? "automatic" : spec.example));
    connect(field, &QLineEdit::textEdited, this, [this, &spec](const QString& text) {
      task_.reading.*spec.field = text.trimmed().isEmpty() ? std::nullopt : std::optional(text.trimmed());
      Q_EMIT edited();
    });
    QLabel* label = plainLabel(say(spec.label), "muted");
    label->setFixedWidth(px(84));
    layout.addLayout(row({label, field}));
  }
}

}  // namespace zl
