#pragma once

#include <QString>

#include "core/model/dataset.h"

// Short descriptions of rows and changes, as plain text.
namespace zl {

/// "06-28 until 07-01"
QString datesText(const Dataset& dataset, Interval interval);
/// "binlog.csv line 14"
QString placeText(const Dataset& dataset, const Record& record);
/// "update on 06-28 at 14:02:11, binlog.csv line 14"
QString changeText(const Dataset& dataset, const Record& record);
/// A line for each of the first columns.
QString valuesText(const Dataset& dataset, Image image);

}  // namespace zl
