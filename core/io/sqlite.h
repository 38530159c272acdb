#pragma once

#include <QString>
#include <memory>
#include <string>

#include "core/base/progress.h"

struct sqlite3;
struct sqlite3_stmt;

namespace zl {

/// One connection. Everything here throws UserError, naming `shownPath`.
class SqliteFile {
 public:
  enum class Mode : std::uint8_t { Read, Create };
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  SqliteFile(const QString& path, Mode mode, QString shownPath);

  void run(const std::string& sql) const;
  Statement prepare(const std::string& sql) const;
  /// Whether there is a row.
  bool step(const Statement& statement) const;
  /// The first value of the first row, or 0.
  std::int64_t numberFrom(const std::string& sql) const;
  /// From now on a long statement throws Cancelled. It borrows `progress`.
  void stopWhenCancelled(Progress& progress);
  QStringList tables() const;

  static std::string name(std::string_view identifier);

 private:
  void check(int status) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  Mode mode_;
  QString shownPath_;
};

}  // namespace zl
