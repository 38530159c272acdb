#include "core/io/read/file_layout.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// Hive prints every name as table.column.
void dropTablePrefix(Names& names) {
  const std::string prefix = names.front().substr(0, names.front().find('.') + 1);
  if (!std::ranges::all_of(names, [&](const std::string& name) { return name.starts_with(prefix); })) return;
  for (std::string& name : names) name.erase(0, prefix.size());
}

}  // namespace

void FileLayout::name(Names names) {
  constexpr std::size_t mostColumns = 10'000;
  if (names.size() > mostColumns) refuse(headerLine, say("there are over %1 columns. Export fewer.", mostColumns));
  fieldCount = names.size();
  while (!names.empty() && names.back().empty()) names.pop_back();
  if (names.empty()) refuse(headerLine, say("there are no columns."));
  dropTablePrefix(names);

  std::set<QString> seen;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (names[column].empty()) names[column] = "column_" + std::to_string(column + 1);
    if (seen.insert(foldedName(names[column])).second) continue;
    refuse(headerLine,
           say("two columns are named %1. Rename one, or add a header row if there is none.", cited(names[column])));
  }
  columns = std::move(names);
  types.resize(columns.size());
}

void FileLayout::refuse(std::uint32_t line, const QString& why) const { throw UserError(path, line, why); }

}  // namespace zl
