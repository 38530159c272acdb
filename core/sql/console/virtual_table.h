#pragma once

#include <map>

#include "core/io/column_names.h"
#include "core/project/workspace.h"

struct sqlite3;

namespace zl {

/// What a query says of one column, which a table may use to skip rows. SQLite still checks every row.
struct Bound {
  enum class Is : std::uint8_t { Equal, Below, AtMost, Above, AtLeast };

  std::size_t column;
  Is is;
  std::string value;

  bool admits(const Value& other) const;
};
using Bounds = std::vector<Bound>;

/// Numbers compare as numbers, and before any other text. Only equal bytes are equal.
int compareValues(std::string_view a, std::string_view b);

/// Whether it is a number as a program would print one, which 007 is not.
bool isPlainNumber(std::string_view text);

/// As numbers, 10 and 10.00 are equal.
enum class Comparison : std::uint8_t { AsNumbers, AsText };

/// One pass over a table.
class ConsoleScan {
 public:
  virtual ~ConsoleScan() = default;
  /// Moves to the first row, or the next. False if there is none.
  virtual bool next() = 0;
  /// The same for a row in every scan.
  virtual std::int64_t identity() const = 0;
  /// Appends the current row as an image.
  virtual void append(ByteSink& out) const = 0;
};

/// A table that SQL can read where it lies.
class ConsoleTable {
 public:
  virtual ~ConsoleTable() = default;
  virtual std::unique_ptr<ConsoleScan> scan(Bounds bounds) = 0;

  std::string name;
  Names columns;
  /// With all of these equal to something, a scan reads one key.
  Columns key;
  /// Others whose bounds it uses.
  Columns dates;
  /// For the columns that do not compare as compareValues does.
  std::map<std::string, Comparison> comparisons;
};

/// They borrow all of these. user_link adds each partition that it reads to `read`.
std::vector<std::unique_ptr<ConsoleTable>> consoleTables(const Workspace& workspace, StepIndex cursor,
                                                         std::optional<std::set<PartitionId>>& read,
                                                         Progress& progress);

/// The database borrows them.
void addTables(sqlite3* database, const std::vector<std::unique_ptr<ConsoleTable>>& tables);

}  // namespace zl
