#pragma once

#include <QString>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/column_type.h"
#include "core/model/image.h"

namespace zl {

/// A table and its partition columns, if it has any, already quoted.
struct SqlTable {
  std::string name;
  std::vector<std::string> partitionColumns;
};

using PartitionValues = std::vector<Value>;

/// All that differs between SQL engines. The SELECTs are written once, in JobSql.
class Dialect {
 public:
  virtual ~Dialect() = default;

  virtual std::string name(std::string_view identifier) const = 0;
  virtual std::string text(std::string_view value) const = 0;
  /// The operator under which NULL equals NULL.
  virtual std::string_view sameAs() const = 0;

  virtual std::string clear(const std::string& table) const = 0;
  /// Replaces the partitions that `select` has rows for. Its last columns are named as the partition columns.
  virtual std::string overwrite(const SqlTable& table, const std::string& select) const = 0;
  virtual std::string drop(const SqlTable& table, const std::vector<PartitionValues>& partitions) const = 0;

  /// Replaces the whole table.
  virtual std::string overwriteAll(const SqlTable& table, const std::string& select) const = 0;
  /// Replaces one partition, even with no rows. `select` lists the other columns of `from`.
  virtual std::string overwriteOne(const SqlTable& table, const PartitionValues& partition, const std::string& select,
                                   const std::string& from) const = 0;
  virtual bool keepsEmptyPartitions() const = 0;
  /// What a script must set first.
  virtual std::string settings(bool withVariables) const = 0;

  virtual std::string typeName(ColumnType type) const = 0;
  /// The last of the definitions are those of the partition columns.
  virtual std::string create(const std::string& table, const std::vector<std::string>& definitions,
                             std::size_t partitionColumns) const = 0;
  /// Stops the script unless `test` holds. Empty if the engine has no way to.
  virtual std::string require(const std::string& test, const std::string& from) const = 0;
  /// Holds for the same keys in any table.
  virtual std::string isSampled(const std::string& key, int oneIn) const = 0;

  /// With its database, if there is a point in it. Throws UserError.
  std::string tableName(std::string_view text) const;

  std::string literal(const Value& value) const { return value ? text(*value) : "NULL"; }
};

const Dialect& hiveDialect();
const Dialect& sqliteDialect();
/// hive, which is the default, spark or sqlite. Throws UserError.
const Dialect& dialectNamed(const std::optional<QString>& name);

/// A translatable sentence as lines of comment.
std::string comment(const char* sentence);

}  // namespace zl
