#pragma once

#include "core/io/log/captured_log.h"
#include "core/io/read/source_reader.h"
#include "core/model/dataset.h"

namespace zl {

/// Puts a captured log's values in the schema's columns and spelling. It borrows both.
class LogProjection {
 public:
  /// Throws UserError if the log lacks a column that the schema needs.
  LogProjection(const CapturedLog& log, const Inputs& inputs, std::optional<SoftDelete> flag);

  /// The schema's place for a column of the log, by any of its names.
  std::optional<std::size_t> placeOf(std::string_view name) const;
  /// Appends one field in the spelling that its column is compared in.
  void appendCompared(ByteSink& out, Field field, std::size_t column) const;

  /// Rewrites the row's images, with new text in `text`. Returns whether its flag says deleted, if it has the flag.
  std::optional<bool> apply(LoggedRow& row, ByteSink& scratch, TextStore& text) const;

 private:
  struct Plan {
    /// For each of the schema's columns, its place in the shape.
    std::vector<std::optional<std::size_t>> sources;
    std::vector<bool> respells;
    std::optional<std::size_t> flag;
    bool changesNothing = true;
  };

  Plan planFor(const RowShape& shape) const;
  Image project(Image image, const RowShape& shape, const Plan& plan, ByteSink& out, TextStore& text) const;

  const CapturedLog* log_;
  const Schema* schema_;
  std::optional<SoftDelete> flag_;
  /// For each of the schema's columns, the log's.
  std::vector<std::optional<std::size_t>> logColumns_;
  std::map<const RowShape*, Plan> plans_;
};

/// Appends `image`, with `under`'s value wherever its own is absent, or NULL if `under` is empty.
void appendOverlaid(ByteSink& out, Image image, Image under, std::size_t columns);

}  // namespace zl
