#pragma once

#include <QString>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/record.h"

namespace zl {

using Names = std::vector<std::string>;

/// What a column is for, where its name is one of the usual ones.
enum class Purpose : std::uint8_t {
  Key,
  Type,
  Day,
  Position,
  LogFile,
  Origin,
  ModifyTime,
  Start,
  End,
  Partition,
  DeletedFlag,
  EventTime,
  Current,
  VersionNumber,
  /// Just as likely a source's own counter.
  Version,
  RowHash,
  LoadStamp
};

/// The form in which names are compared: any letter case, and a space or dash for an underscore.
QString foldedName(std::string_view name);
std::optional<std::size_t> findName(const Names& names, std::string_view name);
std::vector<std::size_t> columnsFor(Purpose purpose, const Names& names);
/// `name`, with underscores before it while it is one of `taken`.
std::string unusedName(std::string name, const Names& taken);

/// "id, name, city"
QString listed(const Names& names);

/// insert, INSERT, I, c, +I and their like.
std::optional<RecordType> parseChangeType(std::string_view text);

}  // namespace zl
