#pragma once

#include "core/project/modelling.h"

namespace zl {

/// One table of a model, as a diagram shows it.
struct ModelBox {
  enum class Role : std::uint8_t { Facts, Table, Lookup, Result };

  static constexpr std::size_t rowsShown = 500;

  struct Link {
    std::size_t fromBox;
    std::string fromColumn;
  };

  Role role = Role::Table;
  QString name;
  Names columns;
  Names key;
  /// The columns of other boxes that name its key.
  std::vector<Link> links;
  /// How many joins it is from the left.
  int depth = 0;
  std::vector<std::string> firstRows;
  /// A result's: its place in ModelOutcome::tables, and its size.
  std::size_t table = 0;
  std::optional<std::size_t> rowCount;
  bool hasHistory = false;
  /// An input's, to open it by itself.
  InputOptions options;
};

struct ModelSketch {
  /// With a column for each lookup that was given as a path alone, where one fits.
  ModelTask task;
  std::vector<ModelBox> boxes;
};

/// Looks at the top of each file. A task may be unfinished, and a file that cannot be read is left out.
ModelSketch sketchInputs(const ModelTask& task);
/// Throws UserError and Cancelled.
void addResults(ModelSketch& sketch, const ModelOutcome& outcome, Progress& progress);

/// The first rows of a stream, as images.
std::vector<std::string> firstRowsOf(const RowStream& rows, std::size_t count);

}  // namespace zl
