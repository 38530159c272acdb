#include "core/project/log/log_projection.h"

#include <absl/container/inlined_vector.h>

#include "core/base/words.h"
#include "core/io/log/server_text.h"
#include "core/model/typed_text.h"
#include "core/project/column_roles.h"

namespace zl {

LogProjection::LogProjection(const CapturedLog& log, const Inputs& inputs, std::optional<SoftDelete> flag)
    : log_(&log), schema_(&inputs.schema), flag_(std::move(flag)) {
  for (std::size_t column = 0; column < schema_->size(); ++column) {
    logColumns_.push_back(log.findColumn(schema_->names[column]));
    const bool mayLack =
        log.hidesNulls || log.columns.empty() || std::ranges::count(inputs.pairing.tableOnly, column) > 0;
    if (logColumns_.back() || (mayLack && (log.rows.empty() || !schema_->isKey(column)))) continue;
    refuseColumns(log.layout, say("column %1 is missing. Add it here, or remove it from the other files.",
                                  cited(schema_->names[column])));
  }
  for (const RowShape& shape : log.shapes) plans_[&shape] = planFor(shape);
}

std::optional<std::size_t> LogProjection::placeOf(std::string_view name) const {
  const std::optional<std::size_t> column = log_->findColumn(name);
  const auto found = std::ranges::find(logColumns_, column);
  return column && found != logColumns_.end() ? std::optional<std::size_t>(found - logColumns_.begin()) : std::nullopt;
}

LogProjection::Plan LogProjection::planFor(const RowShape& shape) const {
  Plan plan{std::vector<std::optional<std::size_t>>(schema_->size()), std::vector<bool>(schema_->size())};
  plan.changesNothing = shape.columns.size() == schema_->size();
  for (std::size_t source = 0; source < shape.columns.size(); ++source) {
    const ColumnDefinition& defined = shape.columns[source];
    if (flag_ && log_->findColumn(defined.name) == flag_->column) plan.flag = source;
    const std::optional<std::size_t> column = placeOf(defined.name);
    plan.changesNothing = plan.changesNothing && column == source;
    if (!column) continue;
    plan.sources[*column] = source;
    const ColumnType wanted = schema_->comparedAs.empty() ? ColumnType() : schema_->comparedAs[*column];
    const bool isReal = wanted.kind == ColumnType::Kind::Float || wanted.kind == ColumnType::Kind::Double;
    plan.respells[*column] = !wanted.isText() && (wanted != columnTypeOf(defined) || (isReal && !log_->files.isBinary));
    plan.changesNothing = plan.changesNothing && !plan.respells[*column];
  }
  return plan;
}

void LogProjection::appendCompared(ByteSink& out, Field field, std::size_t column) const {
  if (schema_->comparedAs.empty() || !appendRespelled(out, field, schema_->comparedAs[column])) out.append(field);
}

Image LogProjection::project(Image image, const RowShape& shape, const Plan& plan, ByteSink& out,
                             TextStore& text) const {
  if (image.data() == nullptr || plan.changesNothing) return image;
  absl::InlinedVector<Field, 64> fields;
  for (FieldReader reader(image); fields.size() < shape.columns.size();) fields.push_back(reader.next());
  out.clear();
  for (std::size_t column = 0; column < plan.sources.size(); ++column) {
    if (column > 0) out.append(',');
    if (const std::optional<std::size_t> source = plan.sources[column]) {
      plan.respells[column] ? appendCompared(out, fields[*source], column) : out.appendShort(fields[*source]);
    } else {
      // A binary log's shape is the whole table of its time, but a message may only have left the column out.
      out.append(log_->files.isBinary || !logColumns_[column] ? nullField : absentField);
    }
  }
  return text.keep(out.view());
}

std::optional<bool> LogProjection::apply(LoggedRow& row, ByteSink& scratch, TextStore& text) const {
  const Plan& plan = plans_.at(row.shape);
  const Field flag = plan.flag && row.type != RecordType::Delete ? fieldAt(row.after, *plan.flag) : absentField;
  row.before = project(row.before, *row.shape, plan, scratch, text);
  row.after = project(row.after, *row.shape, plan, scratch, text);
  if (row.hasBefore() && isPartial(row.after)) {
    scratch.clear();
    appendOverlaid(scratch, row.after, row.before, schema_->size());
    row.after = text.keep(scratch.view());
  }
  return flag == absentField ? std::nullopt : std::optional(decode(flag) == flag_->value);
}

void appendOverlaid(ByteSink& out, Image image, Image under, std::size_t columns) {
  FieldReader upper(image);
  FieldReader lower(under);
  for (std::size_t column = 0; column < columns; ++column) {
    const Field field = upper.next();
    const Field beneath = under.empty() ? nullField : lower.next();
    if (column > 0) out.append(',');
    out.appendShort(field == absentField ? beneath : field);
  }
}

}  // namespace zl
