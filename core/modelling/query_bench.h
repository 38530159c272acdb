#pragma once

#include "core/io/sqlite.h"
#include "core/modelling/facts.h"

namespace zl {

/// A scratch database to time queries in. Its tables have made-up names for their columns, so no user's text gets
/// into SQL. Everything here throws UserError and Cancelled.
class QueryBench {
 public:
  static constexpr std::int64_t openEnd = Moment(Day::open()).micros();

  QueryBench(const QString& path, Progress& progress);

  /// As c0, c1…, `begin` and `finish`.
  void load(const std::string& name, const Relation& table);

  struct KeyBytes {
    std::size_t natural = 0;
    std::size_t surrogate = 0;
  };
  /// Of facts that end with their sk: k0, k1…, `moment` and `sk`. Returns what the two keys take of them as CSV.
  KeyBytes loadFacts(const std::string& name, const RowStream& rows, const Facts& facts);

  void index(const std::string& table, const std::string& columns) const;
  void run(const std::string& sql) const { file_.run(sql); }
  std::int64_t numberFrom(const std::string& sql) const { return file_.numberFrom(sql); }
  /// The least of several runs.
  double millisecondsOf(const std::string& sql) const;

 private:
  SqliteFile::Statement create(const std::string& name, char letter, std::size_t count, const char* lastTwo);
  void insert(const SqliteFile::Statement& statement, std::span<const Field> fields, std::int64_t first,
              std::int64_t second) const;

  SqliteFile file_;
  Progress* progress_;
};

}  // namespace zl
