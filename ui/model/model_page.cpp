#include "ui/model/model_page.h"

#include <QHideEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QStyle>
#include <QTableWidget>

#include "core/base/words.h"
#include "ui/model/comparison_view.h"
#include "ui/model/model_diagram.h"
#include "ui/model/task_form.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/view_switch.h"

namespace zl {
namespace {

ModelTask exampleOf(std::size_t kind) {
  constexpr std::array commands{
      "keys --table products.csv --facts sales.csv --fact-key product_id --fact-date sold_on",
      "flatten --table products.csv --join category_id=categories.csv --join industry_id=industries.csv",
      "split --table products-wide.csv --into category=category_id,category_name,industry_id --into "
      "industry=industry_id,industry_name",
      "rollup --table products-wide.csv --to category_id,category_name --facts sales.csv --fact-key product_id "
      "--fact-date sold_on --sum amount"};
  return parseModelTask(commands.at(kind), QStringLiteral(":/samples/catalog"));
}

bool isExample(const ModelTask& task) { return task.all("table").value(0).startsWith(u":/"); }

}  // namespace

ModelPage::ModelPage(ModelDrafts& drafts)
    : drafts_(&drafts),
      runner_(new TaskRunner(this)),
      measuring_(new TaskRunner(this)),
      kinds_(new ViewSwitch(say("Task"), {say("Keys"), say("Flatten"), say("Split"), say("Roll up")})),
      form_(new TaskForm),
      diagram_(new ModelDiagram),
      shownTitle_(named(new ElidedLabel("muted"), say("Table shown"))),
      rows_(named(new QTableWidget, say("Model rows"))),
      report_(named(paragraph(), say("Model report"))),
      command_(named(new QLineEdit, say("Command line"))),
      timeline_(new QPushButton(say("Open in the timeline"))),
      export_(withRole(new QPushButton(say("Export…")), "primary")),
      close_(new QPushButton(say("Close"))) {
  withRole(this, "pane");
  auto* panes = new QSplitter(Qt::Vertical);
  panes->setHandleWidth(1);
  panes->setChildrenCollapsible(false);
  panes->addWidget(diagram_);
  panes->addWidget(lowerPanel());
  panes->setSizes({4200, 5800});
  command_->setReadOnly(true);
  command_->setFont(codeFont());
  auto* footer = withRole(new QWidget, "footer");
  footer->setLayout(row({command_, timeline_, export_, close_}, {12, 7, 12, 7}));
  QHBoxLayout* upper = row({side_ = sidePanel(), panes}, {}, 0);
  upper->setStretch(1, 1);
  QVBoxLayout* layout = column(this);
  layout->addLayout(upper, 1);
  layout->addWidget(footer);

  typing_.setSingleShot(true);
  typing_.setInterval(250);
  connect(&typing_, &QTimer::timeout, this, &ModelPage::sketch);
  connect(form_, &TaskForm::edited, this, [this] {
    drafts_->tasks.at(drafts_->current) = form_->task();
    runner_->cancel();
    export_->setEnabled(false);
    typing_.start();
  });
  connect(kinds_, &ViewSwitch::chosen, this, [this](int kind) {
    const ModelTask& before = drafts_->tasks.at(std::exchange(drafts_->current, kind));
    ModelTask& next = drafts_->tasks.at(kind);
    if (before.has("table") && !isExample(before) && (isExample(next) || !next.has("table")))
      next = {allModelTasks.at(kind), {{"table", {NamedPath::of(before.all("table").front()).path}}}, before.reading};
    edit();
  });
  connect(runner_, &TaskRunner::failed, this, [this](const QString& message) { report(message, "problem"); });
  connect(measuring_, &TaskRunner::failed, this,
          [this](const QString& message) { showComparison(paragraph(message, "problem")); });
  connect(diagram_, &ModelDiagram::boxChosen, this, &ModelPage::showRowsOf);
  connect(timeline_, &QPushButton::clicked, this, &ModelPage::openChosen);
  connect(export_, &QPushButton::clicked, this, [this] { Q_EMIT exportRequested(sketch_.task); });
  connect(close_, &QPushButton::clicked, this, &ModelPage::closed);
}

QWidget* ModelPage::sidePanel() {
  const auto action = [](const QString& text, const std::function<void()>& act) {
    return withRole(flatButton(text, act), "action");
  };
  auto* side = withRole(new QWidget, "side");
  side->setFixedWidth(px(310));
  QVBoxLayout* layout = column(side, {0, 0, 1, 0});
  layout->addLayout(row({kinds_, nullptr}, {10, 8, 6, 0}));
  layout->addLayout(row({action(say("Example"), [this] { setTask(exampleOf(drafts_->current)); }),
                         action(say("Clear"), [this] { setTask({allModelTasks.at(drafts_->current)}); }),
                         action(say("Use the open table"), [this] { Q_EMIT openTableWanted(); }), nullptr},
                        {6, 2, 0, 0}, 0));
  layout->addWidget(form_, 1);
  return side;
}

QWidget* ModelPage::lowerPanel() {
  makeCompact(*rows_);
  shownTitle_->setFont(boldFont(smallFont()));
  shownTitle_->setMinimumHeight(px(26));
  auto* table = new QWidget;
  QVBoxLayout* left = column(table, {12, 0, 0, 0});
  left->addWidget(shownTitle_);
  left->addWidget(rows_, 1);

  report_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  report_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* notes = withRole(new QWidget, "pane");
  QVBoxLayout* right = column(notes, {12, 8, 10, 8}, 10);
  right->addLayout(comparison_ = new QVBoxLayout);
  right->addWidget(report_);
  right->addStretch();
  auto* area = new QScrollArea;
  area->setWidget(notes);
  area->setWidgetResizable(true);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setMinimumWidth(px(250));

  auto* both = new QSplitter;
  both->setHandleWidth(1);
  both->setChildrenCollapsible(false);
  both->addWidget(table);
  both->addWidget(area);
  both->setSizes({6800, 3200});
  return both;
}

void ModelPage::edit() {
  isInLesson_ = hidesResults_ = false;
  wantedBox_.clear();
  const ModelTask& draft = drafts_->tasks.at(drafts_->current);
  setTask(draft.arguments.empty() ? exampleOf(drafts_->current) : draft);
}

void ModelPage::present(const ModelTask& task, const QString& box, bool hidesResults) {
  isInLesson_ = true;
  hidesResults_ = hidesResults;
  wantedBox_ = box;
  setTask(task);
}

void ModelPage::useTable(const InputOptions& table) {
  ModelTask task{allModelTasks.at(drafts_->current), {{"table", {table.table.value_or(QString())}}}, table};
  task.reading.table.reset();
  setTask(task);
}

void ModelPage::addFiles(const QStringList& paths) {
  ModelTask task = isExample(form_->task()) ? ModelTask{form_->task().kind} : form_->task();
  const std::vector<ModelOption> options = optionsOf(task.kind);
  for (const QString& path : paths) {
    const auto free = std::ranges::find_if(options, [&](const ModelOption& option) {
      return option.takesPath() && (!task.has(option.name) || option.name == std::string_view("join"));
    });
    task.arguments[free == options.end() ? "table" : free->name] << path;
  }
  setTask(task);
}

void ModelPage::setTask(const ModelTask& task) {
  if (!isInLesson_) drafts_->tasks.at(drafts_->current) = task;
  for (QWidget* control : std::initializer_list<QWidget*>{side_, timeline_, export_, close_})
    control->setVisible(!isInLesson_);
  kinds_->setCurrent(static_cast<int>(task.kind));
  form_->setTask(task);
  sketch();
}

void ModelPage::hideEvent(QHideEvent* event) {
  if (event->spontaneous()) return;
  typing_.stop();
  runner_->cancel();
  measuring_->cancel();
  releaseInBackground(std::exchange(outcome_, nullptr));
}

void ModelPage::sketch() {
  measuring_->cancel();
  releaseInBackground(std::exchange(outcome_, nullptr));
  export_->setEnabled(false);
  showComparison(nullptr);
  report(say("Working…"));
  runner_->run([task = form_->task()](Progress&) { return sketchInputs(task); },
               [this](ModelSketch found) {
                 sketch_ = std::move(found);
                 if (sketch_.task.arguments != form_->task().arguments) return setTask(ModelTask(sketch_.task));
                 form_->offerColumnsOf(sketch_.boxes);
                 command_->setText(sketch_.task.commandLine().remove(QStringLiteral(":/samples/catalog/")));
                 command_->setCursorPosition(0);
                 showBoxes();
                 if (hidesResults_) return report(say("The result appears once you have answered."));
                 run();
               });
}

void ModelPage::run() {
  runner_->run(
      [sketch = sketch_](Progress& progress) {
        auto outcome =
            std::make_shared<const ModelOutcome>(runModelTask(sketch.task, {}, KeyRegistry::Use::Preview, progress));
        ModelSketch whole = sketch;
        addResults(whole, *outcome, progress);
        return std::pair(whole, outcome);
      },
      [this](std::pair<ModelSketch, std::shared_ptr<const ModelOutcome>> result) {
        std::tie(sketch_, outcome_) = std::move(result);
        export_->setEnabled(true);
        showBoxes();
        report(outcome_->notices.join(QStringLiteral("\n\n")).remove(QStringLiteral(":/samples/catalog/")),
               outcome_->isFaulty ? "problem" : "");
        if (!canCompare(sketch_.task)) return;
        constexpr std::size_t manyRows = 200'000;
        if (std::ranges::all_of(sketch_.boxes, [&](const ModelBox& box) { return box.rowCount < manyRows; }))
          return compare();
        auto* button = new QPushButton(say("Measure both designs"));
        connect(button, &QPushButton::clicked, this, &ModelPage::compare);
        showComparison(button);
      });
}

void ModelPage::compare() {
  showComparison(plainLabel(say("Measuring…"), "muted"));
  measuring_->run(
      [task = sketch_.task, outcome = outcome_](Progress& progress) {
        return compareDesigns(task, *outcome, progress);
      },
      [this](const std::optional<Comparison>& found) { showComparison(found ? comparisonView(*found) : nullptr); });
}

void ModelPage::showComparison(QWidget* view) {
  while (const std::unique_ptr<QLayoutItem> item{comparison_->takeAt(0)}) {
    item->widget()->hide();
    item->widget()->deleteLater();
  }
  if (view) comparison_->addWidget(view);
}

void ModelPage::report(const QString& text, const char* role) {
  report_->setText(text);
  report_->setProperty("role", QLatin1String(role));
  report_->style()->polish(report_);
}

void ModelPage::showBoxes() {
  const std::vector<ModelBox>& boxes = sketch_.boxes;
  auto first = std::ranges::find(boxes, wantedBox_, &ModelBox::name);
  if (first == boxes.end() || (outcome_ && first->role != ModelBox::Role::Result))
    first = std::ranges::find(boxes, ModelBox::Role::Result, &ModelBox::role);
  const std::size_t number = first == boxes.end() ? 0 : first - boxes.begin();
  diagram_->setBoxes(boxes, number);
  showRowsOf(number);
}

void ModelPage::showRowsOf(std::size_t number) {
  chosen_ = number;
  const ModelBox box = number < sketch_.boxes.size() ? sketch_.boxes[number] : ModelBox();
  timeline_->setEnabled(box.hasHistory);
  const bool isPart = box.rowCount ? box.firstRows.size() < *box.rowCount : box.firstRows.size() >= ModelBox::rowsShown;
  shownTitle_->setText(isPart ? say("%1: the first %2", box.name, rowsText(box.firstRows.size())) : box.name);
  rows_->setRowCount(0);
  rows_->setColumnCount(static_cast<int>(std::min<std::size_t>(box.columns.size(), 200)));
  rows_->setRowCount(static_cast<int>(box.firstRows.size()));
  for (int column = 0; column < rows_->columnCount(); ++column)
    rows_->setHorizontalHeaderItem(column, new QTableWidgetItem(toText(box.columns[column])));
  for (int line = 0; line < rows_->rowCount(); ++line) {
    FieldReader fields(box.firstRows[line]);
    for (int column = 0; column < rows_->columnCount(); ++column) {
      const Field field = fields.next();
      auto* item = new QTableWidgetItem(displayText(field));
      if (field == nullField) item->setForeground(theme().muted);
      rows_->setItem(line, column, item);
    }
  }
  fitColumns(*rows_);
}

void ModelPage::openChosen() {
  const ModelBox& box = sketch_.boxes.at(chosen_);
  if (box.role != ModelBox::Role::Result) return Q_EMIT inputChosen(box.options);
  if (outcome_) Q_EMIT resultChosen(outcome_->tables[box.table]);
}

}  // namespace zl
