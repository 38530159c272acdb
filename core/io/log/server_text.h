#pragma once

#include "core/io/column_definition.h"
#include "core/model/day.h"

// Values as the server's own SELECT prints them. Each `append` adds one Field.
namespace zl {

/// Pads with zeros what has been appended since `begin`, if the column says ZEROFILL.
void fillWithZeros(ByteSink& out, std::size_t begin, const ColumnDefinition& column);
void appendFloating(ByteSink& out, double value, const ColumnDefinition& column);
/// The bytes themselves where they are UTF-8, and otherwise 0x and their hex digits, as the mysql client shows them.
void appendBytes(ByteSink& out, std::string_view bytes);
/// An ENUM's number or a SET's bits. False if the column lacks such a label.
bool appendLabels(ByteSink& out, std::uint64_t value, const ColumnDefinition& column);
/// A TIME, which may be negative or over a day.
void appendDuration(ByteSink& out, std::int64_t micros, int scale);
void appendDateTime(ByteSink& out, Moment moment, int scale);

/// What storing this text in the column would make of it. False, with nothing appended, if that cannot be told.
bool appendAs(ByteSink& out, std::string_view text, const ColumnDefinition& column);
/// The same for the value that a row gets when none is given.
bool appendDefault(ByteSink& out, const ColumnDefinition& column, Moment now);

/// The type that other files' values are compared in, and that a typed file is written with.
ColumnType columnTypeOf(const ColumnDefinition& column);

}  // namespace zl
