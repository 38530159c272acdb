#include "ui/console/console_page.h"

#include <QElapsedTimer>
#include <QJsonObject>
#include <QMenu>
#include <QSettings>
#include <QShortcut>
#include <QShowEvent>
#include <QStyle>
#include <QTableView>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/sql_view.h"

namespace zl {

class ResultModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  const std::shared_ptr<const QueryResult>& result() const { return result_; }
  void setResult(std::shared_ptr<const QueryResult> result) {
    beginResetModel();
    releaseInBackground(std::exchange(result_, std::move(result)));
    endResetModel();
  }

  int rowCount(const QModelIndex& parent) const override {
    return result_ && !parent.isValid() ? static_cast<int>(result_->ends.size()) : 0;
  }
  int columnCount(const QModelIndex& parent) const override {
    return result_ && !parent.isValid() ? static_cast<int>(result_->columns.size()) : 0;
  }
  QVariant data(const QModelIndex& index, int role) const override {
    if (role != Qt::DisplayRole && role != Qt::ForegroundRole) return {};
    const Field field = fieldAt(result_->row(index.row()), index.column());
    return role == Qt::DisplayRole ? QVariant(displayText(field)) : (field == nullField ? theme().muted : theme().text);
  }
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? toText(result_->columns[section]) : QVariant();
  }

 private:
  std::shared_ptr<const QueryResult> result_;
};

namespace {

struct Answer {
  std::shared_ptr<const QueryResult> result;
  std::optional<QueryError> error;
  qint64 milliseconds = 0;
};

/// The key that a result's row names, and its version too if the row has a start.
std::optional<Selection> selectionOf(const Workspace& workspace, StepIndex cursor, const QueryResult& result,
                                     std::size_t row) {
  const Dataset& dataset = *workspace.dataset;
  const auto fieldNamed = [&](const std::string& name) {
    const std::optional<std::size_t> column = findName(result.columns, name);
    return column ? fieldAt(result.row(row), *column) : nullField;
  };
  std::string image;
  for (std::size_t column = 0; column < dataset.schema.size(); ++column)
    image.append(fieldNamed(dataset.schema.names[column])).append(",");
  if (dataset.schema.lacksKey(image)) return std::nullopt;
  const auto found = std::ranges::find_if(
      dataset.keys, [&](const Record* key) { return dataset.schema.sameKey(key->image(), image); });
  if (found == dataset.keys.end()) return std::nullopt;
  Selection selection{static_cast<KeyIndex>(found - dataset.keys.begin())};
  Versions versions;
  workspace.history.tableAt(cursor)(selection.key, versions);
  const Conventions& conventions = dataset.conventions;
  for (const Version& version : versions) {
    if (conventions.spell(version.interval.start) != decode(fieldNamed(conventions.startColumn))) continue;
    if (!selection.row || conventions.spellEnd(version.interval.end) == decode(fieldNamed(conventions.endColumn)))
      selection.row = version;
  }
  return selection;
}

}  // namespace

ConsolePage::ConsolePage(AppState& state)
    : state_(&state),
      runner_(new TaskRunner(this)),
      finding_(new TaskRunner(this)),
      editor_(new SqlView(say("Query"))),
      model_(new ResultModel(this)),
      results_(named(new QTableView, say("Result"))),
      status_(named(new ElidedLabel("muted"), say("Query status"))),
      run_(
          withRole(flatButton(say("Run"), [this] { runner_->progress() ? runner_->cancel() : runTyped(); }), "action")),
      pin_(flatButton(say("Pin"), [this] { invalidate(); })),
      export_(iconButton("export", say("Export the result"), [this] { Q_EMIT exportRequested(model_->result()); })) {
  editor_->setReadOnly(false);
  editor_->setTextInteractionFlags(Qt::TextEditorInteraction);
  editor_->setPlaceholderText(
      say("SELECT … FROM user_link, user_link_tmp, user_binlog, user_dim or findings. Ctrl+Enter runs it."));
  results_->setModel(model_);
  makeCompact(*results_);
  results_->setSelectionMode(QTableView::SingleSelection);
  pin_->setCheckable(true);
  pin_->setToolTip(plainTooltip(say("Run the query again at each step")));
  export_->setEnabled(false);
  status_->setFont(smallFont());
  status_->setContentsMargins(px(10), 0, px(4), px(3));
  QToolButton* queries = menuButton(say("Queries"));
  queries->setText(say("%1 ▾", say("Queries")));
  controls()->setLayout(row({run_, pin_, queries, nullptr, export_}, {}, 0));

  auto* left = withRole(new QWidget, "side");
  QVBoxLayout* typing = column(left, {0, 0, 1, 0});
  typing->addWidget(editor_, 1);
  typing->addWidget(status_);
  QHBoxLayout* layout = row({left, results_});
  layout->setStretch(0, 1);
  layout->setStretch(1, 1);
  for (QWidget* half : std::initializer_list<QWidget*>{left, results_})
    half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setLayout(layout);

  for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) new QShortcut(Qt::CTRL | key, this, [this] { runTyped(); });
  connect(queries->menu(), &QMenu::aboutToShow, this, [this, queries] { fillQueryMenu(*queries->menu()); });
  connect(runner_, &TaskRunner::busyChanged, this, [this](bool busy) {
    run_->setText(busy ? say("Cancel") : say("Run"));
    tell(busy ? say("Working…") : QString());
  });
  connect(runner_, &TaskRunner::failed, this, [this](const QString& message) { tell(message, "problem"); });
  connect(results_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          [this](const QModelIndex& index) { revealRow(index.row()); });
  connect(editor_, &QPlainTextEdit::textChanged, this, [this] { editor_->setExtraSelections({}); });
  connect(&state, &AppState::cursorChanged, this, [this] {
    runner_->cancel();
    if (model_->result()) tell(say("This result is of another step. Pin the query to follow the cursor."), "asOf");
    if (pin_->isChecked()) invalidate();
  });
  connect(&state, &AppState::workspaceChanged, this, [this] {
    runner_->cancel();
    finding_->cancel();
    model_->setResult(nullptr);
    export_->setEnabled(false);
    tell({});
    invalidate();
  });
}

void ConsolePage::remember(QJsonObject& view) const { view["query"] = editor_->toPlainText(); }

// Someone else's query waits until the user runs it.
void ConsolePage::recall(const QJsonObject& view) {
  query_.clear();
  editor_->setPlainText(view["query"].toString());
}

void ConsolePage::showEvent(QShowEvent* event) {
  DrawerPage::showEvent(event);
  if (!event->spontaneous()) editor_->setFocus();
}

void ConsolePage::hideEvent(QHideEvent* /*event*/) { state_->setQueried(std::nullopt); }

void ConsolePage::refresh() {
  if (pin_->isChecked() && !query_.isEmpty()) run();
}

void ConsolePage::fillQueryMenu(QMenu& menu) {
  menu.clear();
  const auto offer = [&](const QString& title, const QString& sql) {
    menu.addAction(withoutShortcut(fontMetrics().elidedText(title.simplified(), Qt::ElideRight, px(420))), [this, sql] {
      editor_->selectAll();
      editor_->insertPlainText(sql);
      runTyped();
    });
  };
  for (const ReadyQuery& ready : readyQueries(state_->dataset(), state_->asOf())) offer(ready.title, ready.sql);
  menu.addSeparator();
  for (const QString& sql : QSettings().value("queries").toStringList()) offer(sql, sql);
}

void ConsolePage::runTyped() {
  constexpr qsizetype remembered = 12;
  query_ = editor_->toPlainText();
  QStringList history = QSettings().value("queries").toStringList();
  if (!query_.trimmed().isEmpty()) history.prepend(query_);
  history.removeDuplicates();
  QSettings().setValue("queries", history.mid(0, remembered));
  run();
}

void ConsolePage::run() {
  runner_->run(
      [workspace = state_->workspace(), cursor = state_->cursor(), sql = query_](Progress& progress) -> Answer {
        QElapsedTimer clock;
        clock.start();
        try {
          return {std::make_shared<const QueryResult>(runQuery(*workspace, cursor, sql, progress)), std::nullopt,
                  clock.elapsed()};
        } catch (const QueryError& error) {
          return {nullptr, error};
        }
      },
      [this](const Answer& answer) {
        model_->setResult(answer.result);
        export_->setEnabled(answer.result != nullptr);
        state_->setQueried(answer.result && isVisible() ? answer.result->partitions : std::nullopt);
        if (answer.error) {
          if (answer.error->position() >= 0 && editor_->toPlainText() == query_)
            editor_->markFault(static_cast<int>(answer.error->position()));
          return tell(answer.error->message(), "problem");
        }
        fitColumns(*results_);
        tell(say("%1 · %2", rowsText(answer.result->ends.size()), say("%1 ms", answer.milliseconds)));
      });
}

void ConsolePage::tell(const QString& text, const char* role) {
  status_->setText(text);
  status_->setProperty("role", QLatin1String(role));
  status_->style()->polish(status_);
}

void ConsolePage::revealRow(int row) {
  if (row < 0) return;
  finding_->run([workspace = state_->workspace(), cursor = state_->cursor(), result = model_->result(),
                 row](Progress&) { return selectionOf(*workspace, cursor, *result, row); },
                [this](const std::optional<Selection>& selection) {
                  if (!selection) return;
                  state_->setFilter({});
                  state_->select(selection);
                });
}

}  // namespace zl
