#pragma once

#include <QTableWidget>

#include "core/project/preview.h"

namespace zl {

/// The tables of a binary or JSON log. The ticked ones are read, several as the shards of one.
class LogTables : public QTableWidget {
  Q_OBJECT

 public:
  LogTables();

  /// It is hidden without any.
  void list(const std::vector<LoggedTable>& tables);

 Q_SIGNALS:
  /// As --source-table takes them.
  void chosen(const QString& names);

 private:
  void announce();

  /// A click on a box is a click on its line too.
  bool wasTicked_ = false;
};

}  // namespace zl
