#include "ui/dialogs/open_dialog.h"

#include <QDir>
#include <QPushButton>

#include "core/base/words.h"
#include "ui/dialogs/file_choice.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

/// Between several paths in one field.
constexpr QStringView pathSeparator = u" | ";

InputOptions::Text textOf(const QLineEdit& field) {
  const QString text = field.text().trimmed();
  if (text.isEmpty()) return std::nullopt;
  return text == u"\"\"" ? QString() : text;
}

}  // namespace

OpenDialog::OpenDialog(const InputOptions& options, const QString& problem, QWidget* parent)
    : QDialog(parent), given_(options) {
  setWindowTitle(say("Open files"));

  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 10);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addStrut(px(800));
  if (!problem.isEmpty()) layout->addWidget(paragraph(problem, "problem"));

  auto* files = new QFormLayout;
  const auto listOf = [](const InputOptions::Text& path) { return path ? QStringList(*path) : QStringList(); };
  dimension_ = addPath(*files, say("Dimension"), say("The source table before the log begins (optional)"),
                       listOf(options.dimension), false);
  changes_ = addPath(*files, say("Binlog"), say("Its changes, each with a type and a day"), options.changes, true);
  table_ = addPath(*files, say("Zipper table"), say("An existing table to audit, repair or rerun (optional)"),
                   listOf(options.table), false);
  verify_ = addPath(*files, say("Later dump"), say("To check that the log lost nothing (optional; needs --verify-on)"),
                    listOf(options.verify), false);
  layout->addLayout(files);

  QWidget* panel = optionsPanel(options);
  QToolButton* more = flatButton(say("Options ▾"), [panel] { panel->setVisible(!panel->isVisible()); });
  layout->addLayout(row({more, plainLabel(say("Left empty, they are recognised from the files."), "muted"), nullptr}));
  layout->addWidget(panel);
  panel->setVisible(problem.contains(u"--") ||
                    std::ranges::any_of(fields_, [](const auto& field) { return !field.second->text().isEmpty(); }));
  for (const auto& [spec, field] : fields_) {
    if (problem.contains(QStringLiteral("--") + spec->name)) field->setFocus();
  }

  QPushButton* open = addDialogButtons(*this, *layout, say("Open"));
  const auto enable = [this, open] { open->setEnabled(!this->options().paths().isEmpty()); };
  for (const QLineEdit* field : {dimension_, changes_, table_}) connect(field, &QLineEdit::textChanged, this, enable);
  enable();
}

QLineEdit* OpenDialog::addPath(QFormLayout& form, const QString& label, const QString& hint, const QStringList& paths,
                               bool several) {
  auto* field = named(new QLineEdit(paths.join(pathSeparator)), label);
  field->setPlaceholderText(hint);
  auto* browse = named(new QPushButton(say("Browse…")), say("Browse for the %1", label.toLower()));
  browse->setAutoDefault(false);
  connect(browse, &QPushButton::clicked, this, [this, field, label, several] {
    chooseInputs(this, label, several,
                 [field](const QStringList& chosen) { field->setText(chosen.join(pathSeparator)); });
  });
  form.addRow(label, row({field, browse}));
  return field;
}

QWidget* OpenDialog::optionsPanel(const InputOptions& options) {
  auto* panel = new QWidget;
  auto* grid = new QGridLayout(panel);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(px(4));
  for (const OptionSpec& spec : optionSpecs()) {
    if (QLatin1String(spec.valueName) == u"PATH") continue;
    const InputOptions::Text& value = options.*spec.field;
    const QString name = QStringLiteral("--") + spec.name;
    auto* field =
        named(new QLineEdit(value && value->isEmpty() ? QStringLiteral("\"\"") : value.value_or(QString())), name);
    field->setPlaceholderText(QString::fromUtf8(spec.valueName).toLower().replace(u'|', QStringLiteral(" or ")));
    field->setToolTip(plainTooltip(say(spec.help)));
    constexpr int perColumn = 7;
    const int place = static_cast<int>(fields_.size());
    grid->addWidget(plainLabel(name, "muted"), place % perColumn, place / perColumn * 2);
    grid->addWidget(field, place % perColumn, place / perColumn * 2 + 1);
    fields_[&spec] = field;
  }
  return panel;
}

InputOptions OpenDialog::options() const {
  InputOptions options;
  options.dimension = textOf(*dimension_);
  options.table = textOf(*table_);
  options.verify = textOf(*verify_);
  options.changes = changes_->text().trimmed().split(pathSeparator.toString(), Qt::SkipEmptyParts);
  if (options.changes == given_.changes) options.corrected = given_.corrected;
  for (const auto& [spec, field] : fields_) options.*spec->field = textOf(*field);
  return options;
}

}  // namespace zl
