#include "core/project/model_sketch.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

using BoxRole = ModelBox::Role;

std::optional<ModelBox> boxOf(BoxRole role, const NamedPath& file, const RelationRequest& request,
                              const InputOptions& reading) {
  try {
    const std::shared_ptr<TableReader> reader = openPlain(file.path, reading);
    const FileLayout layout = reader->layout();
    ModelBox box{role, file.title(), layout.columns};
    box.firstRows = reader->firstRows(ModelBox::rowsShown);
    if (role == BoxRole::Facts) return box;
    box.hasHistory = holdsHistory(layout, reading);
    box.options = optionsFor(request, layout, reading);
    box.key = namesIn(box.options.key);
    for (const std::size_t column : box.key.empty() ? columnsFor(Purpose::Key, box.columns) : Columns())
      box.key.push_back(box.columns[column]);
    return box;
  } catch (const UserError&) {
    // Running the task says what is wrong.
    return std::nullopt;
  }
}

/// Links `box` to the first of the others, from `first` on, that has its key.
void linkByKey(ModelBox& box, const std::vector<ModelBox>& others, std::size_t first) {
  for (std::size_t at = first; at < others.size() && !box.key.empty(); ++at) {
    if (others[at].role == BoxRole::Facts || !findName(others[at].columns, box.key.front())) continue;
    box.links.push_back({at, box.key.front()});
    box.depth = others[at].depth + 1;
    return;
  }
}

void addLookup(ModelSketch& sketch, QString& text) {
  const NamedPath join = NamedPath::of(text);
  std::optional<ModelBox> box =
      boxOf(BoxRole::Lookup, {{}, join.path},
            {join.path, join.name.isEmpty() ? std::nullopt : std::optional(join.name)}, sketch.task.reading);
  if (!box) return;
  const auto isKnown = [&](const std::string& name) {
    const bool isDate = !columnsFor(Purpose::Start, {name}).empty() || !columnsFor(Purpose::End, {name}).empty();
    return !isDate && std::ranges::any_of(sketch.boxes, [&](const ModelBox& other) {
      return findName(other.columns, name).has_value();
    });
  };
  if (const auto shared = std::ranges::find_if(box->columns, isKnown);
      join.name.isEmpty() && shared != box->columns.end()) {
    box->key = {*shared};
    box->options.key = toText(*shared);
    text = toText(*shared) + u'=' + text;
  }
  linkByKey(*box, sketch.boxes, 0);
  sketch.boxes.push_back(std::move(*box));
}

}  // namespace

ModelSketch sketchInputs(const ModelTask& task) {
  ModelSketch sketch{task, {}};
  std::vector<ModelBox::Link> fromFacts;
  const QStringList factKeys = task.all("fact-key");
  for (qsizetype number = 0; const QString& text : task.all("facts")) {
    const QString key = factKeys.value(number++, factKeys.value(0)).section(u',', 0, 0);
    if (const std::optional<ModelBox> box = boxOf(BoxRole::Facts, NamedPath::of(text), {}, task.reading)) {
      fromFacts.push_back({sketch.boxes.size(), key.toStdString()});
      sketch.boxes.push_back(*box);
    }
  }
  for (const QString& text : task.all("table")) {
    const NamedPath file = NamedPath::of(text);
    if (std::optional<ModelBox> box = boxOf(BoxRole::Table, file, tableRequestOf(task, file.path), task.reading)) {
      box->links = fromFacts;
      box->depth = fromFacts.empty() ? 0 : 1;
      sketch.boxes.push_back(*box);
    }
  }
  if (task.has("join")) {
    for (QString& text : sketch.task.arguments["join"]) addLookup(sketch, text);
  }
  if (task.has("against")) {
    QString shared = task.all("to").value(0).section(u',', 0, 0).trimmed() + u'=' + task.all("against").front();
    addLookup(sketch, shared);
  }
  return sketch;
}

void addResults(ModelSketch& sketch, const ModelOutcome& outcome, Progress& progress) {
  const std::size_t first = sketch.boxes.size();
  const int depth = first == 0 ? 0 : std::ranges::max(sketch.boxes, {}, &ModelBox::depth).depth + 1;
  for (std::size_t number = 0; const ModelTable& table : outcome.tables) {
    ModelBox box{BoxRole::Result,
                 toText(table.rows.name),
                 table.rows.columns,
                 table.key,
                 {},
                 depth,
                 firstRowsOf(table.rows, ModelBox::rowsShown),
                 number++,
                 countRows(table.rows, progress),
                 table.conventions.has_value()};
    if (sketch.task.kind == ModelTask::Kind::Keys) box.key = {"sk"};
    if (sketch.task.kind != ModelTask::Kind::Rollup) linkByKey(box, sketch.boxes, first);
    sketch.boxes.push_back(std::move(box));
  }
}

std::vector<std::string> firstRowsOf(const RowStream& rows, std::size_t count) {
  std::vector<std::string> images;
  RenderedRows some;
  for (std::size_t unit = 0; unit < rows.units && images.size() < count; unit += 16) {
    some.render(rows, {0, unit, std::min(rows.units, unit + 16)});
    if (some.count() > 0) some.split();
    for (std::size_t row = 0; row < some.count() && images.size() < count; ++row)
      images.emplace_back(some.fields(row, 0, rows.columns.size()));
  }
  return images;
}

}  // namespace zl
